#include "api/solver.h"

#include <stdlib.h>

#include "api/context.h"
#include "api/options.h"
#include "search/algorithms.h"
#include "search/driver.h"

/* A search that has generated more than this is not begun again for want of memory. */
enum { MOST_REPEATED_NODES = 1000000 };

static void trim_workspace(void *workspace) { workspace_trim(workspace); }

npdb_code npdb_solver_new(npdb_context *context, const npdb_options *options, npdb_solver **solver) {
    *solver = NULL;
    npdb_options *copy;
    TRY(options ? npdb_options_copy(options, &copy) : npdb_options_new(&copy));
    const Settings settings = options_as_settings(copy);
    npdb_code code = driver_check(&settings);
    npdb_solver *made = code == NPDB_OK ? calloc(1, sizeof *made) : NULL;
    if (!made) {
        npdb_options_free(copy);
        return code == NPDB_OK ? FAIL_MEMORY() : code;
    }
    made->options = copy;
    made->settings = settings;
    made->resources = (Resources){.runtime = &context->runtime, .tables = &context->tables, .monitor = &made->monitor};
    workspace_init(&made->workspace, settings.checkpoint);
    made->resources.holder = &made->references;
    made->entry = (SolverEntry){.trim = trim_workspace, .data = &made->workspace};
    *solver = made;
    return NPDB_OK;
}

void npdb_solver_free(npdb_solver *solver) {
    if (!solver) return;
    solvers_remove(&solver->resources.runtime->solvers, &solver->entry);
    workspace_destroy(&solver->workspace);
    references_release(&solver->references);
    npdb_options_free(solver->options);
    free(solver);
}

/* Once for each setting. */
static void notice_ignored(npdb_solver *solver, const char *algorithm_name) {
    const Algorithm *algorithm = algorithm_named(algorithm_name);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!solver->settings.spelled[id].changed || setting_applies(id, algorithm->traits) || solver->noticed[id])
            continue;
        monitor_notice(&solver->monitor, "%s ignores --%s", algorithm->name, SETTING_RULES[id].name);
        solver->noticed[id] = true;
    }
}

static void enter(npdb_solver *solver, bool alone) {
    monitor_begin(&solver->monitor);
    solvers_enter(&solver->resources.runtime->solvers, &solver->entry, alone, &solver->monitor);
    cpus_enter(&solver->resources.runtime->cpus);
}

void solver_enter(npdb_solver *solver) { enter(solver, false); }

void solver_leave(npdb_solver *solver) {
    cpus_leave(&solver->resources.runtime->cpus);
    references_release(&solver->references);
    solvers_leave(&solver->resources.runtime->solvers, &solver->entry);
}

static npdb_code solve(npdb_solver *solver, const npdb_board *board, const npdb_board *goal, bool alone,
                       npdb_result **result) {
    TRY(result_new(result));
    enter(solver, alone);
    const npdb_code code =
        driver_solve(&solver->settings, &solver->resources, &solver->workspace, board, goal, *result);
    solver_leave(solver);
    return code;
}

/* Whether the search may have found no room for its tables only because other solvers were using theirs. */
static bool was_crowded_out(const npdb_solver *solver, const npdb_result *result) {
    return result->status == NPDB_MEMORY_LIMIT && solver->entry.had_company && !solver->settings.checkpoint &&
           result->counters.generated <= MOST_REPEATED_NODES;
}

npdb_code npdb_solve(npdb_solver *solver, const npdb_board *board, const npdb_board *goal, npdb_result **result) {
    notice_ignored(solver, solver->settings.algorithm);
    npdb_code code = solve(solver, board, goal, false, result);
    if (code == NPDB_OK && was_crowded_out(solver, *result)) {
        result_free(*result);
        code = solve(solver, board, goal, true, result);
    }
    if (code == NPDB_OK && (*result)->searched) {
        notice_ignored(solver, (*result)->algorithm);
        settings_record_limits(&solver->settings, *result);
    }
    if (code == NPDB_OK) code = result_check(*result);
    if (code != NPDB_OK) {
        result_free(*result);
        *result = NULL;
    }
    return code;
}

npdb_code npdb_estimate(npdb_solver *solver, const npdb_board *board, const npdb_board *goal, uint32_t *value) {
    TRY(board_check_goal(board, goal));
    const char *description = solver->settings.heuristic ? solver->settings.heuristic : LINEAR_CONFLICT_KIND.name;
    TreeSpec spec = {
        .heuristic.data = (char *)description, .mirror = solver->settings.mirror, .pruning = PRUNING_PARENT};
    solver_enter(solver);
    const npdb_code code = tree_open(&solver->workspace.tree, &solver->resources, &spec, board, goal);
    if (code == NPDB_OK) *value = solver->workspace.tree.start_value;
    solver_leave(solver);
    return code;
}

static npdb_code build(npdb_solver *solver, const npdb_board *goal, const char *partition) {
    if (!partition)
        return plan_provide(&solver->settings, algorithm_named(solver->settings.algorithm), &solver->resources, goal);
    const bool has_kind = strncasecmp(partition, "pdb:", 4) == 0 || strncasecmp(partition, "classic:", 8) == 0;
    Buffer description = {0};
    buffer_print(&description, "%s%s", has_kind ? "" : "pdb:", partition);
    Settings settings = solver->settings;
    settings.algorithm = NULL;
    settings.heuristic = description.data;
    const npdb_code code =
        description.failed ? FAIL_MEMORY() : plan_provide(&settings, algorithm_named(NULL), &solver->resources, goal);
    buffer_free(&description);
    return code;
}

npdb_code npdb_build(npdb_solver *solver, const npdb_board *goal, const char *partition) {
    solver_enter(solver);
    const npdb_code code = build(solver, goal, partition);
    solver_leave(solver);
    return code;
}

void npdb_solver_cancel(npdb_solver *solver) { solver->monitor.cancelled = true; }

void npdb_solver_reset(npdb_solver *solver) { solver->monitor.cancelled = false; }

void npdb_solver_save(npdb_solver *solver) { solver->monitor.save_wanted = true; }

void npdb_solver_listen(npdb_solver *solver, npdb_notice_fn *notice, npdb_progress_fn *progress, void *data) {
    solver->monitor.notice = notice;
    solver->monitor.progress = progress;
    solver->monitor.data = data;
}

static npdb_code hand_over(npdb_code code, Buffer *bytes, void **data, size_t *size) {
    if (code != NPDB_OK) buffer_free(bytes);
    *data = bytes->data;
    *size = bytes->size;
    return code;
}

npdb_code npdb_solver_lend(npdb_solver *solver, void **job, size_t *size) {
    Buffer bytes = {0};
    return hand_over(lending_lend(&solver->workspace.lender, &solver->workspace.pool, &bytes), &bytes, job, size);
}

npdb_code npdb_solver_work(npdb_solver *solver, const void *job, size_t job_size, void **report, size_t *report_size) {
    Buffer bytes = {0};
    solver_enter(solver);
    const npdb_code code =
        lending_work(&solver->workspace, &solver->resources, (Cursor){.at = job, .left = job_size}, &bytes);
    solver_leave(solver);
    return hand_over(code, &bytes, report, report_size);
}

npdb_code npdb_solver_settle(npdb_solver *solver, const void *report, size_t size) {
    return lending_settle(&solver->workspace.pool, (Cursor){.at = report, .left = size});
}
