#include "batch/slurm/job_script.h"

#include <inttypes.h>
#include <string.h>

static const char *const RESERVED_KEYS[] = {"array",    "chdir",     "wrap",     "wait",
                                            "parsable", "test-only", "clusters", NULL};

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

static bool has_control_character(const char *text) { return matches("[\\x01-\\x1f\\x7f]", text); }

bool job_script_check_keys(const GPtrArray *slurm, GError **error) {
    for (guint i = 0; i < slurm->len; i++) {
        const ConfigurationKey *key = slurm->pdata[i];
        if (!matches("^[a-z][a-z0-9-]+\\z", key->name))
            return FAILED(error, EXIT_USAGE, "%s: a key of slurm is a long option of sbatch, without its dashes",
                          key->place);
        if (g_strv_contains(RESERVED_KEYS, key->name))
            return FAILED(error, EXIT_USAGE, "%s: sbatch's --%s is for npdb to decide; see --tasks, --dir and --wait",
                          key->place, key->name);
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
static void add_directive(GString *script, const char *name, const char *value) {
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
static void add_log(GString *script, const char *directory, const char *name) {
    g_autoptr(GString) path = g_string_new(directory);
    const bool literal = g_string_replace(path, "\\", "\\\\", 0) > 0;
    if (!literal) g_string_replace(path, "%", "%%", 0);
    g_string_append_printf(path, "/" SLURM_FOLDER "/%s.log", literal ? "jobs" : name);
    add_directive(script, "output", path->str);
    add_directive(script, "open-mode", "append");
}

static void add_users_directives(GString *script, const GPtrArray *slurm) {
    for (guint i = 0; i < slurm->len; i++) {
        const ConfigurationKey *key = slurm->pdata[i];
        const char *value = key->values->pdata[0];
        if (g_ascii_strcasecmp(value, "false") == 0) continue;
        add_directive(script, key->name, *value && g_ascii_strcasecmp(value, "true") != 0 ? value : NULL);
    }
}

static void add_word(GString *script, const char *before, const char *word) {
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(script, "%s%s", before, quoted);
}

static GString *begin_script(const JobSettings *settings, const char *job_name, const char *log_name) {
    GString *script = g_string_new("#!/bin/sh\n");
    add_directive(script, "job-name", job_name);
    add_directive(script, "chdir", settings->directory);
    add_log(script, settings->directory, log_name);
    add_directive(script, "requeue", NULL);
    return script;
}

/* The user's directives come last, and so win. Slurm's warning goes to the shell's process, hence the exec. */
static char *end_script(GString *script, const JobSettings *settings, const char *command) {
    add_users_directives(script, settings->slurm);
    add_word(script, "trap '' USR1\nexec ", settings->program);
    g_string_append_printf(script, " batch %s", command);
    add_word(script, " ", settings->directory);
    add_word(script, " --tables ", settings->tables);
    if (settings->options->given.memory_limit)
        add_word(script, " --memory-limit ", options_text(settings->options, OPTION(memory_limit)));
    if (settings->options->no_build) g_string_append(script, " --no-build");
    return g_string_free(g_string_append_c(script, '\n'), FALSE);
}

char *job_script_for_tables(const JobSettings *settings) {
    return end_script(begin_script(settings, "npdb-tables", "tables-%j"), settings, "prepare");
}

char *job_script_for_runs(const JobSettings *settings, uint64_t tasks) {
    GString *script = begin_script(settings, "npdb-runs", "runs-%A_%a");
    g_autofree char *range = g_strdup_printf("0-%" PRIu64, tasks - 1);
    add_directive(script, "array", range);
    add_directive(script, "signal", "B:USR1@60");
    add_directive(script, "kill-on-invalid-dep", "yes");
    return end_script(script, settings, "resume");
}
