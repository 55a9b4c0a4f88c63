#include "batch/run/schedule.h"

#include <string.h>

#include "batch/run/prepare.h"
#include "batch/run/supervisor.h"
#include "batch/store/files.h"
#include "output/console.h"

/* With less memory than this for each, there are fewer workers. */
static const uint64_t LEAST_PRIVATE_BYTES = 64 << 20;

Shard shard_of(const Options *options) {
    return options->given.shard ? (Shard){options->shard.index, options->shard.count} : WHOLE_EXPERIMENT;
}

/* Runs are dealt like cards. Each variant starts at another board, so that no shard gets all runs of a hard one. */
static bool in_shard(Run run, uint64_t boards, Shard shard) {
    return (run.variant * boards + (run.board + run.variant) % boards) % shard.count == shard.index;
}

/* A context's limit is in whole kibibytes. */
static bool is_due(const Results *results, Run run, uint64_t memory_limit) {
    const Outcome *outcome = results_outcome(results, run);
    return outcome->kind == OUTCOME_MISSING ||
           (outcome->kind == OUTCOME_MEMORY_LIMIT && (double)(memory_limit >> 10 << 10) > outcome->memory_limit &&
            !variant_memory(experiment_variant(results->experiment, run.variant)));
}

GArray *schedule_missing(const Results *results, Shard shard, uint64_t memory_limit) {
    const uint32_t boards = board_list_count(results->experiment->boards);
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(Run));
    for (Run run = {0}; run.variant < results->experiment->variants->len; run.variant++)
        for (run.board = 0; run.board < boards; run.board++)
            if (is_due(results, run, memory_limit) && in_shard(run, boards, shard)) g_array_append_val(runs, run);
    return runs;
}

static const Variant *variant_at(const Machine *machine, const GArray *runs, guint place) {
    return experiment_variant(machine->experiment, g_array_index(runs, Run, place).variant);
}

/* Moves out the runs that need the same threads and memory as the first. */
static GArray *take_alike(const Machine *machine, GArray *runs) {
    const Variant *first = variant_at(machine, runs, 0), *latest = first;
    GArray *alike = g_array_new(FALSE, FALSE, sizeof(Run));
    bool same = true;
    guint left = 0;
    for (guint i = 0; i < runs->len; i++) {
        const Variant *variant = variant_at(machine, runs, i);
        if (variant != latest)
            same =
                variant_threads(variant) == variant_threads(first) && variant_memory(variant) == variant_memory(first);
        latest = variant;
        if (same)
            g_array_append_val(alike, g_array_index(runs, Run, i));
        else
            g_array_index(runs, Run, left++) = g_array_index(runs, Run, i);
    }
    g_array_set_size(runs, left);
    return alike;
}

static void divide_machine(RunSet *set) {
    const Machine *machine = set->machine;
    const Variant *variant = variant_at(machine, set->runs, 0);
    uint64_t tables = 0;
    for (guint i = 0; i < machine->experiment->variants->len; i++) tables = MAX(tables, machine->shared_bytes[i]);
    const uint64_t spare = machine->memory - MIN(tables + machine->list_bytes, machine->memory),
                   own = variant_memory(variant);
    const uint64_t by_memory = own ? machine->memory / own : spare / LEAST_PRIVATE_BYTES;
    const uint32_t by_cpus = MIN(machine->cpus / variant_threads(variant), set->runs->len);
    set->workers = (uint32_t)CLAMP(by_memory, 1, MAX(by_cpus, 1));
    set->private_bytes = set->workers > 1 ? spare / set->workers : machine->memory;
}

static bool run_alone(const Machine *machine, Journal *journal, const GArray *runs, GError **error) {
    console_say("runs that lacked memory or were killed are made again, one at a time: %u", runs->len);
    const RunSet set = {machine, journal, NULL, runs, .workers = 1, .private_bytes = machine->memory, .is_retry = true};
    return supervisor_run(&set, NULL, error);
}

bool schedule_run(Machine *machine, GArray *runs, Claims *claims, GError **error) {
    if (runs->len == 0) return true;
    g_autoptr(Journal) journal = journal_open(machine->experiment, JOURNAL_SUFFIX, error);
    if (!journal || !files_make_directory(CHECKPOINTS_FOLDER, error) || !prepare_tables(machine, runs, error))
        return false;
    if (claims) claims_sort(claims, runs);
    g_autoptr(GArray) deferred = g_array_new(FALSE, FALSE, sizeof(Run));
    while (runs->len > 0 && !machine->signals.caught()) {
        g_autoptr(GArray) alike = take_alike(machine, runs);
        RunSet set = {.machine = machine, .journal = journal, .claims = claims, .runs = alike};
        divide_machine(&set);
        if (!supervisor_run(&set, deferred, error)) return false;
    }
    return deferred->len == 0 || machine->signals.caught() || run_alone(machine, journal, deferred, error);
}

/* The folder of checkpoints stays, as a second copy of a task may still want to write there. */
void schedule_tidy(const Experiment *experiment) {
    g_autofree char *checkpoints = experiment_path(experiment, CHECKPOINTS_FOLDER);
    files_remove(checkpoints, "^[0-9]+-[0-9]+(\\..*part)?$");
    claims_clear(experiment);
}
