#include "batch/slurm/submit.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "batch/run/claims.h"
#include "batch/run/machine.h"
#include "batch/slurm/commands.h"
#include "batch/slurm/job_script.h"
#include "batch/store/files.h"
#include "output/console.h"

enum { DEFAULT_TASKS = 50 };

typedef struct {
    char *folder;
    Job tables, runs;
    uint64_t tasks;
} Jobs;

static uint64_t count_tasks(const Options *options, size_t missing_runs) {
    const uint64_t asked = options->tasks, limit = slurm_array_limit();
    const uint64_t useful = MIN(asked ? asked : DEFAULT_TASKS, missing_runs);
    if (asked && useful > limit) console_say("this cluster allows only %" PRIu64 " tasks in an array", limit);
    return MIN(useful, limit);
}

/* Jobs are recognised by the paths of their scripts, so one directory must always be spelt the same. */
static char *true_path(const char *path) {
    char *resolved = realpath(path, NULL), *copy = g_canonicalize_filename(resolved ? resolved : path, NULL);
    free(resolved);
    return copy;
}

static bool describe_jobs(Jobs *jobs, const Experiment *experiment, const GPtrArray *slurm, const Options *options,
                          GError **error) {
    g_autofree char *program = true_path("/proc/self/exe"), *directory = true_path(experiment->directory);
    g_autofree char *tables = machine_table_directory(options, error);
    if (!tables || !job_script_check_directory(directory, error)) return false;
    const JobSettings settings = {program, directory, tables, slurm, options};
    jobs->folder = g_build_filename(directory, SLURM_FOLDER, NULL);
    jobs->tables = job_for_tables(&settings);
    jobs->runs = job_for_runs(&settings, jobs->tasks);
    return true;
}

static bool print_jobs(const Jobs *jobs, Sink *sink, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s", jobs->tables.script->str, jobs->runs.script->str);
    console_say("nothing was submitted; the second script would get --dependency=afterok on the first one's job");
    return sink_write(sink, text, error);
}

static char *submit_script(const Jobs *jobs, const char *name, Job job, const char *dependency, GError **error) {
    g_autofree char *path = g_build_filename(jobs->folder, name, NULL);
    return files_replace(path, job.script->str, job.script->len, error)
               ? slurm_submit(path, job.flags, dependency, error)
               : NULL;
}

/* A switch that the configuration turns off has no flag to beat its variable with. */
static void drop_overruled_variables(const GPtrArray *slurm) {
    for (guint i = 0; i < slurm->len; i++) {
        g_autofree char *key = g_ascii_strup(((const ConfigurationKey *)slurm->pdata[i])->name, -1);
        g_autofree char *variable = g_strconcat("SBATCH_", g_strdelimit(key, "-", '_'), NULL);
        g_unsetenv(variable);
    }
}

/* The array also waits for earlier jobs of the experiment, so as not to repeat what they are doing. */
static bool start_jobs(const Jobs *jobs, const Experiment *experiment, Sink *sink, GError **error) {
    g_autofree char *earlier = slurm_jobs_from(jobs->folder, error);
    if (!earlier || !files_make_directory(jobs->folder, error)) return false;
    if (!*earlier) claims_clear(experiment);
    g_autofree char *tables = submit_script(jobs, "tables.sh", jobs->tables, NULL, error);
    if (!tables) return false;
    g_autofree char *dependency = g_strconcat("afterok:", tables, *earlier ? ",afterany" : "", earlier, NULL);
    g_autofree char *runs = submit_script(jobs, "runs.sh", jobs->runs, dependency, error);
    if (!runs) return slurm_cancel(tables), false;
    if (*earlier) console_say("the runs will start once this experiment's earlier jobs have ended: %s", earlier + 1);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(
        text, "Submitted job %s for the tables and job %s, an array of %" PRIu64 ", for the runs. Logs go to %s\n",
        tables, runs, jobs->tasks, jobs->folder);
    return sink_write(sink, text, error);
}

bool submit_jobs(const Experiment *experiment, size_t missing_runs, const GPtrArray *slurm, const Options *options,
                 Sink *sink, GError **error) {
    Jobs jobs = {.tasks = count_tasks(options, missing_runs)};
    drop_overruled_variables(slurm);
    bool good = describe_jobs(&jobs, experiment, slurm, options, error);
    if (good && options->dry_run)
        good = print_jobs(&jobs, sink, error);
    else if (good)
        good = start_jobs(&jobs, experiment, sink, error) && (!options->wait || slurm_wait(jobs.folder, error));
    g_free(jobs.folder);
    job_clear(&jobs.tables);
    job_clear(&jobs.runs);
    return good;
}
