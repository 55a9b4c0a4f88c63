#include "search/ida/ida.h"

#include <math.h>
#include <stdio.h>

#include "search/ida/state.h"
#include "search/ida/workspace.h"

/* The growth from one iteration to the next that is believed. */
static const double LEAST_GROWTH = 1.5, MOST_GROWTH = 12;

/* Scouts may spend this share of what the complete pass is expected to. Each costs about so much more than the last. */
static const double SCOUT_SHARE = 0.15, SCOUT_GROWTH = 2.5, LEAST_SCOUTED_NODES = 2000;

/* The first scout leaves this many last moves free, and each further one this many more. */
enum { SCOUT_FREE_MOVES = 24, SCOUT_STEP = 5 };

static const double SECONDS_BEFORE_LENDING = 0.02;

typedef struct {
    Search *search;
    Workspace *workspace;
    IdaState state;
    PassResult pass_result;
    uint64_t most_nodes; /* of a brief try */
    double most_seconds;
    double pass_started;
    bool lending, stopped, gave_up;
} Ida;

static uint64_t generated(const Ida *ida) { return ida->search->result->counters.generated; }

static uint64_t as_count(double nodes) { return (uint64_t)fmin(nodes, 0x1p62); }

static void report_progress(const Ida *ida) {
    const IdaState *state = &ida->state;
    npdb_progress progress = search_progress(ida->search);
    const double forecast = (double)state->forecast, rate = progress.figures[NPDB_PROGRESS_RATE];
    const double done = state->reserve ? 0 : (double)(generated(ida) - state->pass_generated);
    if (done < forecast && rate > 0) {
        progress.figures[NPDB_PROGRESS_FRACTION] = done / forecast;
        progress.figures[NPDB_PROGRESS_SECONDS_LEFT] = (forecast - done) / rate;
    }
    monitor_report(ida->search->resources->monitor, &progress);
}

static bool scout_is_spent(const Ida *ida) {
    const IdaState *state = &ida->state;
    return state->reserve &&
           (double)(generated(ida) - state->iteration_generated) > 2 * SCOUT_SHARE * (double)state->forecast;
}

static uint64_t supervise(void *data, const Counters *done) {
    Ida *ida = data;
    Search *search = ida->search;
    counters_add(&search->result->counters, done);
    const double seconds = search_seconds(search);
    ida->stopped = search_must_stop(search);
    ida->gave_up = generated(ida) > ida->most_nodes || seconds > ida->most_seconds;
    if (ida->stopped || ida->gave_up || scout_is_spent(ida) ||
        checkpoint_is_due(&ida->workspace->checkpoint, search->resources->monitor))
        return 0;
    if (search->resources->monitor->progress) report_progress(ida);
    if (!ida->lending && seconds - ida->pass_started > SECONDS_BEFORE_LENDING) {
        ida->lending = true;
        lending_offer(&ida->workspace->lender, &ida->workspace->pool, search, &ida->state.plan);
    }
    return search_nodes_left(search);
}

/* Brings the result up to date, and copies the pieces that are left if asked. */
static npdb_code collect(Ida *ida, bool with_pieces) {
    npdb_result *result = ida->search->result;
    PassResult *outcome = &ida->pass_result;
    pieces_clear(&outcome->pieces);
    TRY(work_pool_collect(&ida->workspace->pool, with_pieces, outcome));
    counters_add(&result->counters, &outcome->counters);
    result->threads = max_u32(result->threads, ida->workspace->pool.most_workers);
    while (outcome->solutions.count) {
        const Piece path = pieces_pop(&outcome->solutions);
        if (ida->state.plan.tree.backward) path_reverse((uint8_t *)path.moves, path.length);
        if (ida->search->settings->all || !result->solutions.size)
            TRY(search_add_solution(ida->search, path.moves, path.length));
    }
    return NPDB_OK;
}

static npdb_code save(Ida *ida) {
    Buffer saved = {0};
    ida_state_write(&ida->state, &ida->pass_result.pieces, &saved);
    const npdb_code code = checkpoint_save(&ida->workspace->checkpoint, ida->search, &saved);
    buffer_free(&saved);
    return code;
}

/* A checkpoint that cannot be written is no reason to give up a search that goes on. */
static npdb_code work_through_pass(Ida *ida) {
    for (;;) {
        bool finished = false;
        TRY(work_pool_run(&ida->workspace->pool, supervise, ida, &finished));
        finished |= !ida->stopped && scout_is_spent(ida);
        ida->stopped &= !finished;
        const bool saves = !finished && !ida->gave_up && ida->workspace->checkpoint.path;
        TRY(collect(ida, saves));
        const npdb_code code = saves ? save(ida) : NPDB_OK;
        if (finished || ida->stopped || ida->gave_up) return code;
        if (code != NPDB_OK) monitor_notice(ida->search->resources->monitor, "%s; the search goes on", error_text());
    }
}

static npdb_code set_pass(Ida *ida) {
    const Settings *settings = ida->search->settings;
    Pass *pass = &ida->workspace->pass;
    memcpy(pass->order, settings->order, sizeof pass->order);
    pass->strict_order = settings->strict_order;
    const PassLimits limits = {ida->state.bound,    ida->state.reserve,
                               settings->weight,    settings->all || settings->full_iteration,
                               ida->state.forecast, settings->all};
    return pass_set(pass, limits, &ida->workspace->tree, ida->search->resources);
}

/* Searches the pieces in the outcome. */
static npdb_code run_pass(Ida *ida) {
    Workspace *workspace = ida->workspace;
    checkpoint_end_setup(ida->search);
    work_pool_begin(&workspace->pool, ida->search->resources->runtime, &workspace->tree, &workspace->pass,
                    &ida->pass_result.pieces);
    result_set_option(ida->search->result, "kernel", workspace->pool.kernel->name);
    ida->pass_started = search_seconds(ida->search);
    ida->lending = false;
    const npdb_code code = work_through_pass(ida);
    work_pool_end(&workspace->pool);
    return code;
}

static npdb_code begin_pass(Ida *ida, uint32_t reserve) {
    ida->state.reserve = reserve;
    ida->state.pass_generated = generated(ida);
    pieces_clear(&ida->pass_result.pieces);
    pieces_push(&ida->pass_result.pieces, (Piece){0});
    return set_pass(ida);
}

/* Once the bound is proven, any solution within it is optimal. A scout looks for one among the few paths that stay well
 * within it, and so mostly spares the last iteration, which is the largest. */
static uint32_t first_reserve(const Ida *ida) {
    const Settings *settings = ida->search->settings;
    if (settings->strict_order || settings->all || settings->full_iteration || settings->weight > 1 ||
        (double)ida->state.forecast < LEAST_SCOUTED_NODES)
        return 0;
    const uint32_t bound = ida->state.bound;
    return min_u32((bound - ida->workspace->tree.start_value) / 2 * SCOUT_SPACING,
                   bound - min_u32(bound, SCOUT_FREE_MOVES));
}

static uint32_t next_reserve(const Ida *ida) {
    const IdaState *state = &ida->state;
    const double last = (double)(generated(ida) - state->pass_generated),
                 spent = (double)(generated(ida) - state->iteration_generated);
    return state->reserve > SCOUT_STEP && spent + SCOUT_GROWTH * last < SCOUT_SHARE * (double)state->forecast
               ? state->reserve - SCOUT_STEP
               : 0;
}

static npdb_code open_plan(Ida *ida) {
    Search *search = ida->search;
    const Plan *plan = &ida->state.plan;
    SearchTree *tree = &ida->workspace->tree;
    TRY(tree_open(tree, search->resources, &plan->tree, search->board, search->goal));
    search_use_heuristic(search, tree->heuristic, tree->start_value, plan->tree.mirror);
    char pruning[32] = "parent";
    if (plan->tree.pruning != PRUNING_PARENT) snprintf(pruning, sizeof pruning, "automaton:%u", plan->tree.pruning);
    result_set_option(search->result, "pruning", pruning);
    if (search->settings->direction == DIRECTION_AUTO)
        result_set_option(search->result, "direction", plan->tree.backward ? "backward" : "forward");
    return NPDB_OK;
}

/* The next iteration may want tables that take minutes. A state without pieces says that it has not begun. */
static void keep_finished_iterations(Ida *ida) {
    if (!ida->workspace->checkpoint.path) return;
    Buffer saved = {0};
    ida->state.bound = ida->search->result->lower_bound;
    pieces_clear(&ida->pass_result.pieces);
    ida_state_write(&ida->state, &ida->pass_result.pieces, &saved);
    checkpoint_begin_setup(&ida->workspace->checkpoint, ida->search, &saved);
    buffer_free(&saved);
}

static npdb_code begin_iteration(Ida *ida) {
    Search *search = ida->search;
    IdaState *state = &ida->state;
    Forecast forecast = {search->result->lower_bound, (double)state->last_nodes, (double)state->forecast};
    bool changed = false;
    TRY(plan_review(search, &forecast, &state->plan, &changed));
    if (changed) {
        TRY(open_plan(ida));
        state->last_nodes = 0;
    }
    state->forecast = as_count(forecast.next);
    state->bound = search->result->lower_bound;
    state->iteration_expanded = search->result->counters.expanded;
    state->iteration_generated = generated(ida);
    return begin_pass(ida, first_reserve(ida));
}

static void note_iteration(Ida *ida) {
    const IdaState *state = &ida->state;
    npdb_result *result = ida->search->result;
    const Iteration iteration = {state->bound * ida->search->settings->weight,
                                 result->counters.expanded - state->iteration_expanded,
                                 result->counters.generated - state->iteration_generated};
    buffer_add(&result->iterations, &iteration, sizeof iteration);
}

static void end_iteration(Ida *ida) {
    IdaState *state = &ida->state;
    const uint64_t nodes = generated(ida) - state->pass_generated;
    const double growth = state->last_nodes ? (double)nodes / (double)state->last_nodes : USUAL_GROWTH;
    note_iteration(ida);
    state->last_nodes = nodes;
    state->forecast = as_count((double)nodes * fmin(fmax(growth, LEAST_GROWTH), MOST_GROWTH));
    search_prove_bound(ida->search, state->bound + 1);
    ida->gave_up = generated(ida) + state->forecast / 8 > ida->most_nodes;
}

static npdb_code resume(Ida *ida, Cursor saved) {
    ida_state_read(&ida->state, &ida->pass_result.pieces, &saved);
    const Checkpoint *checkpoint = &ida->workspace->checkpoint;
    if (saved.failed || saved.left || ida->state.bound != ida->search->result->lower_bound)
        return checkpoint_damaged(checkpoint);
    TRY(open_plan(ida));
    if (!ida->pass_result.pieces.count) return begin_iteration(ida);
    TRY(set_pass(ida));
    return pass_admits(&ida->workspace->tree, &ida->workspace->pass, ida->pass_result.pieces)
               ? NPDB_OK
               : checkpoint_damaged(checkpoint);
}

static npdb_code deepen(Ida *ida) {
    npdb_result *result = ida->search->result;
    const Cursor saved = ida->workspace->checkpoint.state;
    if (!saved.left) result->counters.generated++;
    TRY(saved.left ? resume(ida, saved) : begin_iteration(ida));
    for (;;) {
        TRY(run_pass(ida));
        if (result->solutions.size || ida->stopped || ida->gave_up) break;
        if (ida->state.reserve) {
            TRY(begin_pass(ida, next_reserve(ida)));
            continue;
        }
        end_iteration(ida);
        if (ida->gave_up) return NPDB_OK;
        keep_finished_iterations(ida);
        TRY(begin_iteration(ida));
    }
    note_iteration(ida);
    /* The last iteration was asked for whole, and is not. */
    if (ida->stopped) buffer_clear(&result->solutions);
    return NPDB_OK;
}

npdb_code ida_try(Search *search, uint64_t nodes, double seconds) {
    Ida ida = {.search = search, .workspace = search->workspace, .most_nodes = nodes, .most_seconds = seconds};
    ida.workspace->pool.most_workers = 1;
    const npdb_code code = deepen(&ida);
    if (code != NPDB_OK) buffer_clear(&search->result->solutions);
    plan_finish(search, &ida.state.plan, (double)(generated(&ida) - ida.state.iteration_generated));
    pass_result_free(&ida.pass_result);
    return code;
}

static npdb_code run_ida(Search *search) { return ida_try(search, UINT64_MAX, INFINITY); }

const Algorithm IDA_ALGORITHM = {"ida", OPENS_HEURISTIC | TAKES_ORDER | TAKES_WEIGHT | TAKES_ITERATIONS | FINDS_OPTIMUM,
                                 "Korf, 1985", run_ida};
