#include "batch/slurm/job_script.h"

#include <inttypes.h>
#include <string.h>

static const char *const RESERVED_KEYS[] = {"array",    "chdir",     "wrap",     "wait",
                                            "parsable", "test-only", "clusters", NULL};

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

static bool has_control_character(const char *text) { return matches("[\\x01-\\x1f\\x7f]", text); }

/* sbatch takes any abbreviation of an option. */
static const char *reserved_key(const char *name) {
    const char *const *key = RESERVED_KEYS;
    while (*key && !g_str_has_prefix(*key, name)) key++;
    return *key;
}

bool job_script_check_keys(const GPtrArray *slurm, GError **error) {
    for (guint i = 0; i < slurm->len; i++) {
        const ConfigurationKey *key = slurm->pdata[i];
        if (!matches("^[a-z][a-z0-9-]+\\z", key->name))
            return FAILED(error, EXIT_USAGE, "%s: a key of slurm is a long option of sbatch, without its dashes",
                          key->place);
        if (reserved_key(key->name))
            return FAILED(error, EXIT_USAGE, "%s: sbatch's --%s is for npdb to decide; see --tasks, --dir and --wait",
                          key->place, reserved_key(key->name));
        if (has_control_character(key->values->pdata[0]))
            return FAILED(error, EXIT_USAGE, "%s: the value of %s must be one line of text", key->place, key->name);
    }
    return true;
}

bool job_script_check_directory(const char *directory, GError **error) {
    return !has_control_character(directory) ||
           FAILED(error, EXIT_USAGE, "Slurm cannot use a directory with a control character in its path");
}

/* sbatch reads these lines itself: it knows quotes and backslashes, and expands nothing. */
static void add_directive(const Job *job, const char *name, const char *value) {
    GString *script = job->script;
    g_ptr_array_add(job->flags, g_strconcat("--", name, value ? "=" : NULL, value, NULL));
    g_string_append_printf(script, "#SBATCH --%s", name);
    if (value && matches("^[\\w@%+=:,./-]+\\z", value)) {
        g_string_append_printf(script, "=%s", value);
    } else if (value) {
        g_string_append(script, "=\"");
        for (; *value; value++) g_string_append_printf(script, strchr("\"\\", *value) ? "\\%c" : "%c", *value);
        g_string_append_c(script, '"');
    }
    g_string_append_c(script, '\n');
}

/* Slurm expands % all along a log's path, unless there is a backslash in it; then the tasks share one log. */
static void add_log(const Job *job, const char *directory, const char *name) {
    g_autoptr(GString) path = g_string_new(directory);
    const bool literal = g_string_replace(path, "\\", "\\\\", 0) > 0;
    if (!literal) g_string_replace(path, "%", "%%", 0);
    g_string_append_printf(path, "/" SLURM_FOLDER "/%s.log", literal ? "jobs" : name);
    add_directive(job, "output", path->str);
    add_directive(job, "open-mode", "append");
}

/* Two switches are on unless they are turned off; any other that is false is just left out. */
static void add_users_directives(const Job *job, const GPtrArray *slurm) {
    for (guint i = 0; i < slurm->len; i++) {
        const ConfigurationKey *key = slurm->pdata[i];
        const char *value = key->values->pdata[0];
        if (strcmp(key->name, "requeue") == 0)
            add_directive(job, words_contain("false no off", value) ? "no-requeue" : "requeue", NULL);
        else if (strcmp(key->name, "kill-on-invalid-dep") == 0)
            add_directive(job, key->name, words_contain("false no off", value) ? "no" : "yes");
        else if (!words_contain("false", value))
            add_directive(job, key->name, *value && !words_contain("true", value) ? value : NULL);
    }
}

static void add_word(GString *script, const char *before, const char *word) {
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(script, "%s%s", before, quoted);
}

static void begin_job(Job *job, const JobSettings *settings, const char *job_name, const char *log_name) {
    *job = (Job){g_string_new("#!/bin/sh\n"), g_ptr_array_new_with_free_func(g_free)};
    add_directive(job, "job-name", job_name);
    add_directive(job, "chdir", settings->directory);
    add_log(job, settings->directory, log_name);
    add_directive(job, "requeue", NULL);
}

/* The user's directives come last, and so win. Slurm's warning goes to the shell's process, hence the exec. */
static Job end_job(Job job, const JobSettings *settings, const char *command) {
    const Options *options = settings->options;
    add_users_directives(&job, settings->slurm);
    add_word(job.script, "trap '' USR1\nexec ", settings->program);
    g_string_append_printf(job.script, " batch %s", command);
    add_word(job.script, " ", settings->directory);
    add_word(job.script, " --tables ", settings->tables);
    if (options->given.memory_limit)
        add_word(job.script, " --memory-limit ", options_text(options, OPTION(memory_limit)));
    if (options->given.threads) add_word(job.script, " --threads ", options_text(options, OPTION(threads)));
    g_string_append(job.script, options->no_build ? " --no-build\n" : "\n");
    return job;
}

Job job_for_tables(const JobSettings *settings) {
    Job job;
    begin_job(&job, settings, "npdb-tables", "tables-%j");
    return end_job(job, settings, "prepare");
}

Job job_for_runs(const JobSettings *settings, uint64_t tasks) {
    Job job;
    begin_job(&job, settings, "npdb-runs", "runs-%A_%a");
    g_autofree char *range = g_strdup_printf("0-%" PRIu64, tasks - 1);
    add_directive(&job, "array", range);
    add_directive(&job, "signal", "B:USR1@60");
    add_directive(&job, "kill-on-invalid-dep", "yes");
    return end_job(job, settings, "resume");
}

void job_clear(Job *job) {
    if (job->script) g_string_free(job->script, TRUE);
    if (job->flags) g_ptr_array_unref(job->flags);
}
