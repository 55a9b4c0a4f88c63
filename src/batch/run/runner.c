/* A checkpoint takes a solver of its own and a visit to the file system, which cost more than an easy board. So while
 * runs are short they go without, and one that turns out long is stopped early and begun again with a checkpoint. */
#include "batch/run/runner.h"

#include <string.h>
#include <unistd.h>

#include "batch/store/files.h"
#include "output/console.h"

static const double LONG_SECONDS = 0.05;

/* A search that these limits cut short is too brief to be worth saving. */
static const double BRIEF_SECONDS = 10;
static const uint64_t BRIEF_NODES = 100000000;

static bool worth_checkpoints(const Options *options) {
    const char *algorithm = options->algorithm;
    const double seconds = options->time_limit;
    const uint64_t nodes = options->node_limit;
    return (strcmp(algorithm, "ida") == 0 || strcmp(algorithm, "auto") == 0) &&
           (seconds == 0 || seconds > BRIEF_SECONDS) && (nodes == 0 || nodes > BRIEF_NODES);
}

Runner *runner_new(const Machine *machine, const Variant *variant, uint64_t memory, GError **error) {
    g_autoptr(npdb_context) context = machine_context(machine, variant_threads(variant), memory, error);
    GPtrArray *resumable = context ? files_list(CHECKPOINTS_FOLDER, "", error) : NULL;
    if (!resumable) return NULL;
    Runner *runner = g_new(Runner, 1);
    *runner = (Runner){machine, variant, g_steal_pointer(&context), .resumable = resumable,
                       .keeps_checkpoints = worth_checkpoints(variant->options)};
    return runner;
}

static void drop_solver(const Runner *runner, npdb_solver **solver) {
    if (*solver) runner->machine->signals.forget(*solver);
    g_clear_pointer(solver, npdb_solver_free);
}

void runner_free(Runner *runner) {
    drop_solver(runner, &runner->plain);
    npdb_context_free(runner->context);
    g_ptr_array_unref(runner->resumable);
    g_free(runner);
}

/* A search reports progress only once it has gone on for a while. A table's build counts no nodes. */
static void stop_long_search(void *solver, const npdb_progress *progress) {
    if (npdb_progress_get(progress, NPDB_PROGRESS_GENERATED) >= 0) npdb_solver_cancel(solver);
}

static npdb_code make_solver(const Runner *runner, const char *checkpoint, npdb_solver **solver) {
    g_autoptr(Options) options = options_copy(runner->variant->options);
    if (!options_set(options, OPTION(checkpoint), checkpoint, NULL)) return NPDB_ERROR_MEMORY;
    const npdb_code code = npdb_solver_new(runner->context, options->library, solver);
    if (code != NPDB_OK) return code;
    npdb_solver_listen(*solver, console_notice, runner->keeps_checkpoints && !checkpoint ? stop_long_search : NULL,
                       *solver);
    npdb_solver_limit_whole_search(*solver, true);
    runner->machine->signals.watch(*solver);
    return NPDB_OK;
}

static npdb_code solve_plainly(Runner *runner, const BoardEntry *entry, npdb_result **result) {
    const npdb_code code = runner->plain ? NPDB_OK : make_solver(runner, NULL, &runner->plain);
    return code == NPDB_OK ? npdb_solve(runner->plain, entry->board, entry->goal, result) : code;
}

static npdb_code solve_saving(const Runner *runner, const BoardEntry *entry, const char *checkpoint,
                              npdb_result **result) {
    npdb_solver *solver = NULL;
    npdb_code code = make_solver(runner, checkpoint, &solver);
    if (code == NPDB_OK) code = npdb_solve(solver, entry->board, entry->goal, result);
    drop_solver(runner, &solver);
    return code;
}

static bool was_stopped(npdb_code code, const npdb_result *result) {
    return code == NPDB_ERROR_CANCELLED || (code == NPDB_OK && npdb_result_status(result) == NPDB_INTERRUPTED);
}

npdb_code runner_solve(Runner *runner, const BoardEntry *entry, const char *checkpoint, npdb_result **result) {
    runner->used_checkpoint = false;
    if (!runner->expects_long && !g_ptr_array_find_with_equal_func(runner->resumable, checkpoint, g_str_equal, NULL)) {
        const npdb_code code = solve_plainly(runner, entry, result);
        if (!was_stopped(code, *result) || runner->machine->signals.caught()) return code;
        g_clear_pointer(result, npdb_result_free);
        drop_solver(runner, &runner->plain);
    }
    runner->used_checkpoint = true;
    npdb_code code = solve_saving(runner, entry, checkpoint, result);
    if (code == NPDB_ERROR_FILE && strstr(npdb_error_message(), checkpoint)) {
        console_say("that run starts again: %s", npdb_error_message());
        unlink(checkpoint);
        code = solve_saving(runner, entry, checkpoint, result);
    }
    runner->expects_long = code == NPDB_OK && npdb_result_seconds(*result) > LONG_SECONDS;
    return code;
}
