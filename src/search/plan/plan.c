#include "search/plan/plan.h"

#include <math.h>

#include "pruning/automaton.h"
#include "search/plan/collection.h"
#include "search/plan/tiers.h"

/* A better tier is taken to shrink the tree by this much, until an iteration shows better. */
static const double TIER_GAIN = 10;

enum { FEWEST_SAMPLES = 256, SAMPLE_GROWTH = 4, MOST_SAMPLES = 16384 };

/* What choosing a collection again may cost, beside the iteration that it is for. */
static const double CHOICE_SHARE = 0.03;

/* Without iterations to judge by, a board is taken to be worth tables when its plain estimate is this high. */
enum { DEEP_ESTIMATE = 30 };
static const double DEEP_SECONDS = 0.5;

/* The deepest automaton that pays for an iteration of so many nodes. Past 16, its reads cost what it saves. */
typedef struct {
    uint32_t depth;
    uint32_t least_cells, most_cells;
    double nodes, nodes_with_tables;
} PruningRule;

static const PruningRule PRUNING_RULES[] = {
    {16, 17, MAX_NARROW_CELLS, 1e10, 1e7}, {12, 0, MAX_NARROW_CELLS, 1e8, 0},
    {10, 0, MAX_TABLE_CELLS, 2e6, 2e5},    {8, 0, 16, 0, 0},
    {8, 0, MAX_AUTOMATON_CELLS, 1e5, 0},
};

static bool rule_fits(const PruningRule *rule, Shape shape) {
    return shape_cells(shape) >= rule->least_cells && shape_cells(shape) <= rule->most_cells;
}

static bool uses_tables(const Plan *plan) { return strchr(buffer_text(&plan->tree.heuristic), ':') != NULL; }

static npdb_code have_automaton(Resources *resources, Shape shape, uint32_t depth, bool *had) {
    const Identity identity = automaton_identity(shape, depth);
    *had = depth <= DEEPEST_UNSAVED_AUTOMATON || provider_is_open(resources, &identity);
    if (*had) return NPDB_OK;
    const Needs needs = provider_needs(resources->tables, &identity, 1);
    const uint64_t bytes = (uint64_t)fmax(2 * needs.all_bytes, needs.missing.memory_bytes);
    if ((needs.missing_count && !provider_may_build(resources->tables)) || bytes > resources->runtime->budget.limit ||
        bytes > budget_make_room(&resources->runtime->budget, bytes))
        return NPDB_OK;
    return provide_if_possible(resources, &identity, 1, had);
}

static npdb_code review_pruning(Search *search, const Forecast *forecast, Plan *plan) {
    const Settings *settings = search->settings;
    const Shape shape = search->problem.shape;
    plan->tree.pruning = max_u32(plan->tree.pruning, max_u32(settings->pruning, PRUNING_PARENT));
    if (settings->pruning != PRUNING_AUTO || settings->all) return NPDB_OK;
    for (const PruningRule *rule = PRUNING_RULES;
         rule < PRUNING_RULES + COUNT_OF(PRUNING_RULES) && rule->depth > plan->tree.pruning; rule++) {
        if (!rule_fits(rule, shape) || forecast->next < (uses_tables(plan) ? rule->nodes_with_tables : rule->nodes))
            continue;
        bool had;
        TRY(have_automaton(search->resources, shape, rule->depth, &had));
        if (had) plan->tree.pruning = rule->depth;
    }
    return NPDB_OK;
}

static double seconds_for(const Tiers *tiers, const Plan *plan, double nodes) {
    if (!plan->samples) return nodes * tiers->list[min_u32(plan->tier, tiers->count - 1)].node_seconds;
    uint32_t sums = 0;
    for (const char *at = buffer_text(&plan->tree.heuristic); *at; at++) sums += *at == ':';
    return collection_seconds(sums, nodes);
}

static npdb_code review_tier(Search *search, Tiers *tiers, Forecast *forecast, Plan *plan, bool *changed) {
    uint32_t tier = min_u32(plan->tier, tiers->count - 1);
    TRY(tiers_upgrade(tiers, search->resources, search->goal, seconds_for(tiers, plan, forecast->next), &tier));
    if (tier == plan->tier && plan->tree.heuristic.size) return NPDB_OK;
    *changed = true;
    forecast->next /= TIER_GAIN;
    plan->tier = tier;
    buffer_clear(&plan->tree.heuristic);
    tier_describe(&tiers->list[tier], search->goal, &plan->tree.heuristic);
    return NPDB_OK;
}

/* The catalogue for a goal, if it is paid for and its tables can be had; else NULL. */
static npdb_code have_catalogue(Resources *resources, const Tiers *tiers, const npdb_board *goal, double seconds_ahead,
                                Catalogue **had) {
    Catalogue *catalogue;
    *had = NULL;
    TRY(catalogue_share(resources, goal->shape, goal->blank, &catalogue));
    const Needs needs = provider_needs(resources->tables, catalogue->identities, catalogue->pattern_count);
    if (!catalogue->cover_count || catalogue->refused ||
        (needs.missing_count && !provider_may_build(resources->tables)) ||
        !tiers_affords(tiers, resources, &needs, seconds_ahead))
        return NPDB_OK;
    bool provided;
    TRY(provide_if_possible(resources, catalogue->identities, catalogue->pattern_count, &provided));
    catalogue->refused = !provided;
    if (provided) *had = catalogue;
    return NPDB_OK;
}

static npdb_code try_collection(Search *search, const Tiers *tiers, Plan candidate, Forecast *forecast, Plan *plan,
                                bool *changed) {
    Catalogue *catalogue;
    const double seconds = seconds_for(tiers, plan, forecast->next);
    TRY(have_catalogue(search->resources, tiers, candidate.tree.backward ? search->board : search->goal, seconds,
                       &catalogue));
    if (!catalogue) return NPDB_OK;
    double nodes;
    const npdb_code code =
        collection_choose(search, catalogue, forecast->bound, plan->samples ? seconds : INFINITY, &candidate, &nodes);
    if (code == NPDB_OK && (seconds_for(tiers, &candidate, nodes) < seconds || !plan->samples)) {
        buffer_free(&plan->tree.heuristic);
        *plan = candidate;
        forecast->next = nodes;
        *changed = true;
        return NPDB_OK;
    }
    buffer_free(&candidate.tree.heuristic);
    return code == NPDB_ERROR_MEMORY ? NPDB_OK : code;
}

/* Chooses again, on more samples, whenever the search has grown so much that this is cheap beside it. */
static npdb_code review_collection(Search *search, const Tiers *tiers, Forecast *forecast, Plan *plan, bool *changed) {
    const double seconds = seconds_for(tiers, plan, forecast->next);
    uint32_t samples = 0;
    if (!plan->samples && seconds > collection_choice_seconds(FEWEST_SAMPLES)) samples = FEWEST_SAMPLES;
    for (uint32_t more = max_u32(plan->samples, FEWEST_SAMPLES) * SAMPLE_GROWTH; more <= MOST_SAMPLES;
         more *= SAMPLE_GROWTH)
        if (seconds * CHOICE_SHARE > collection_choice_seconds(more)) samples = more;
    if (!samples) return NPDB_OK;
    Plan candidate = {.tree.pruning = plan->tree.pruning, .tier = plan->tier, .samples = samples};
    TRY(try_collection(search, tiers, candidate, forecast, plan, changed));
    candidate.tree.backward = true;
    if (search->settings->direction == DIRECTION_AUTO)
        TRY(try_collection(search, tiers, candidate, forecast, plan, changed));
    if (plan->samples) plan->samples = samples;
    return NPDB_OK;
}

static npdb_code review_heuristic(Search *search, Forecast *forecast, Plan *plan, bool *changed) {
    Tiers *tiers;
    TRY(tiers_share(search->resources, search->goal, &tiers));
    tiers_credit(tiers, seconds_for(tiers, plan, forecast->last));
    if (!plan->samples) TRY(review_tier(search, tiers, forecast, plan, changed));
    if (*changed || !catalogue_serves(search->problem.shape) || plan->tier + 1 < tiers->count) return NPDB_OK;
    return review_collection(search, tiers, forecast, plan, changed);
}

npdb_code plan_review(Search *search, Forecast *forecast, Plan *plan, bool *changed) {
    const Settings *settings = search->settings;
    const uint32_t pruning = plan->tree.pruning;
    if (!plan->tree.heuristic.size) plan->tree.mirror = settings->mirror;
    if (!settings->heuristic)
        TRY(review_heuristic(search, forecast, plan, changed));
    else if (!plan->tree.heuristic.size)
        buffer_print(&plan->tree.heuristic, "%s", settings->heuristic);
    TRY(review_pruning(search, forecast, plan));
    *changed |= plan->tree.pruning != pruning;
    return buffer_check(&plan->tree.heuristic);
}

void plan_finish(Search *search, Plan *plan, double nodes) {
    Tiers *tiers;
    if (!search->settings->heuristic && search->result->solutions.size &&
        tiers_share(search->resources, search->goal, &tiers) == NPDB_OK)
        tiers_credit(tiers, seconds_for(tiers, plan, nodes));
    buffer_free(&plan->tree.heuristic);
}

static npdb_code plain_estimate(Search *search, const Tiers *tiers, uint32_t *value) {
    Heuristic *plain;
    TRY(heuristic_open(search->resources, tiers->list[0].name, search->goal, false, &plain));
    const npdb_code code = heuristic_value(plain, search->problem.tiles, value);
    heuristic_close(plain);
    return code;
}

npdb_code plan_fixed_heuristic(Search *search, Buffer *description) {
    if (search->settings->heuristic) {
        buffer_print(description, "%s", search->settings->heuristic);
        return buffer_check(description);
    }
    Tiers *tiers;
    uint32_t estimate, tier = 0;
    TRY(tiers_share(search->resources, search->goal, &tiers));
    TRY(plain_estimate(search, tiers, &estimate));
    if (estimate >= DEEP_ESTIMATE) TRY(tiers_upgrade(tiers, search->resources, search->goal, DEEP_SECONDS, &tier));
    tier_describe(&tiers->list[tier], search->goal, description);
    return buffer_check(description);
}

static npdb_code provide_automata(const Settings *settings, uint32_t traits, Resources *resources, Shape shape) {
    if (settings->all || !(traits & TAKES_ITERATIONS)) return NPDB_OK;
    if (settings->pruning != PRUNING_AUTO) return automaton_open(resources, shape, settings->pruning, &(Automaton){0});
    for (const PruningRule *rule = PRUNING_RULES; rule < PRUNING_RULES + COUNT_OF(PRUNING_RULES); rule++) {
        bool had = false;
        if (rule_fits(rule, shape)) TRY(have_automaton(resources, shape, rule->depth, &had));
        if (had) TRY(automaton_open(resources, shape, rule->depth, &(Automaton){0}));
    }
    return NPDB_OK;
}

static npdb_code provide_named(const Settings *settings, uint32_t traits, Resources *resources,
                               const npdb_board *goal) {
    Heuristic *heuristic;
    TRY(heuristic_open(resources, settings->heuristic, goal, settings->mirror, &heuristic));
    const bool has_tables = heuristic->tile_sets != NULL;
    heuristic_close(heuristic);
    return has_tables || settings->pruning != PRUNING_AUTO ? provide_automata(settings, traits, resources, goal->shape)
                                                           : NPDB_OK;
}

/* The context lists the tables that are open. */
static npdb_code open_tables(Resources *resources, const Identity *identities, size_t count) {
    TRY(provider_build(resources, identities, count));
    const Table *table;
    for (size_t i = 0; i < count; i++) TRY(provider_open(resources, &identities[i], &table));
    return NPDB_OK;
}

/* A backward search has the board's blank as its home, which may be anywhere. */
static npdb_code provide_catalogues(const Settings *settings, Resources *resources, const Tiers *tiers,
                                    const npdb_board *goal) {
    Buffer identities = {0};
    npdb_code code = NPDB_OK;
    for (uint32_t home = 0; home < shape_cells(goal->shape) && code == NPDB_OK; home++) {
        if (home != goal->blank && settings->direction == DIRECTION_FORWARD) continue;
        Catalogue *catalogue;
        code = catalogue_share(resources, goal->shape, home, &catalogue);
        if (code == NPDB_OK)
            buffer_add(&identities, catalogue->identities, catalogue->pattern_count * sizeof(Identity));
    }
    if (code == NPDB_OK) code = buffer_check(&identities);
    const Identity *all = (const void *)identities.data;
    const size_t count = identities.size / sizeof *all;
    const Needs needs = provider_needs(resources->tables, all, count);
    if (code == NPDB_OK && tiers_affords(tiers, resources, &needs, INFINITY)) code = open_tables(resources, all, count);
    buffer_free(&identities);
    return code;
}

npdb_code plan_provide(const Settings *settings, const Algorithm *algorithm, Resources *resources,
                       const npdb_board *goal) {
    const uint32_t traits = algorithm->traits;
    if (!(traits & (WANTS_HEURISTIC | TAKES_ITERATIONS))) return NPDB_OK;
    if (settings->heuristic) return provide_named(settings, traits, resources, goal);
    Tiers *tiers;
    TRY(tiers_share(resources, goal, &tiers));
    uint32_t top = tiers->count - 1;
    while (top > 0 && !tiers_affords(tiers, resources, &tiers->list[top].needs, INFINITY)) top--;
    const Partition *partition = &tiers->list[top].partition;
    if (!partition->count) return NPDB_OK;
    Identity identities[MAX_TABLE_CELLS];
    partition_identities(partition, &PDB_TABLE, goal->shape, goal->blank, identities);
    TRY(open_tables(resources, identities, partition->count));
    if (traits & TAKES_ITERATIONS && catalogue_serves(goal->shape))
        TRY(provide_catalogues(settings, resources, tiers, goal));
    return provide_automata(settings, traits, resources, goal->shape);
}

void plan_write(const Plan *plan, Buffer *out) {
    buffer_add_buffer(out, &plan->tree.heuristic);
    buffer_add_u32(out, plan->tree.mirror);
    buffer_add_u32(out, plan->tree.backward);
    buffer_add_u32(out, plan->tree.pruning);
    buffer_add_u32(out, plan->tier);
    buffer_add_u32(out, plan->samples);
}

void plan_read(Plan *plan, Cursor *in) {
    buffer_print(&plan->tree.heuristic, "%s", cursor_block(in).at);
    plan->tree.mirror = cursor_u32(in);
    plan->tree.backward = cursor_u32(in);
    plan->tree.pruning = cursor_u32(in);
    plan->tier = cursor_u32(in);
    plan->samples = cursor_u32(in);
    in->failed |=
        !plan->tree.heuristic.size || plan->tree.pruning < PRUNING_PARENT || plan->tree.pruning > MAX_AUTOMATON_DEPTH;
}
