#include "search/ida/thresholds.h"

static const double WANTED_GROWTH = 3, MOST_STEP_CHANGE = 2;

bool thresholds_are_needed(const Search *search) {
    return problem_has(&search->problem, ANY_COST) || (search->settings->strict_order && search->settings->weight > 1);
}

void thresholds_begin(Ida *ida) {
    const Search *search = ida->search;
    const double weight = search->settings->weight;
    const Cost known = weight == 1 ? search->result->cost_bound : ida->workspace->tree.start_value;
    IdaState *state = &ida->state;
    state->threshold = fmin(fmax(state->threshold, weight * (double)known), weight * (double)search->most_cost);
    if (state->step == 0) state->step = (double)search->tile_costs.cheapest;
}

Cost thresholds_enough(const Search *search) {
    return problem_has(&search->problem, TILE_COSTS)
               ? (Cost)(search->settings->weight * (double)search->result->cost_bound)
               : NO_COST;
}

double thresholds_raise(Ida *ida, double growth) {
    IdaState *state = &ida->state;
    const double least_over = ida->pass_result.bounds.least_over;
    search_prove_weighted(ida->search, least_over, ida->search->settings->weight);
    if (!problem_has(&ida->search->problem, TILE_COSTS)) {
        state->threshold = least_over;
        return 0;
    }
    const double change = growth == 0 ? 1 : log(WANTED_GROWTH) / log(fmax(growth, 1.01));
    state->step *= fmin(fmax(change, 1 / MOST_STEP_CHANGE), MOST_STEP_CHANGE);
    state->step = fmax(state->step, least_over - state->threshold);
    state->threshold = fmax(least_over, state->threshold + state->step);
    return WANTED_GROWTH;
}
