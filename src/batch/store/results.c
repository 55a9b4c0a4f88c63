#include "batch/store/results.h"

#include <math.h>
#include <string.h>

#include "batch/store/checksum.h"
#include "batch/store/files.h"

const char *const OUTCOME_NAMES[OUTCOME_KINDS] = {"missing",    "solved",       "unsolvable", "time-limit",
                                                  "node-limit", "memory-limit", "invalid",    "error"};

Results *results_new(const Experiment *experiment, GError **error) {
    const size_t runs = experiment_run_count(experiment);
    Outcome *outcomes = g_try_new0(Outcome, runs);
    if (!outcomes)
        return (void)FAILED(error, EXIT_SYSTEM, "there is no memory for the results of %zu runs", runs), NULL;
    Results *results = g_new(Results, 1);
    *results = (Results){.experiment = experiment,
                         .outcomes = outcomes,
                         .counts[OUTCOME_MISSING] = runs,
                         .tables = json_object(),
                         .journals = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
    return results;
}

void results_free(Results *results) {
    g_free(results->outcomes);
    json_decref(results->tables);
    g_free(results->first_fault);
    g_ptr_array_unref(results->journals);
    g_free(results);
}

/* A JSON tree for each of 100,000 records would take seconds, so the few members that reports need are looked for
 * directly. That is sound: a quoted name with a colon cannot occur inside a string, whose quotes are escaped, and the
 * checksum at the end of the line stops any scan of a value. */
typedef struct {
    const char *text;
    size_t size;
} Line;

static const char *find_value(Line line, const char *key) {
    const char *found = memmem(line.text, line.size, key, strlen(key));
    return found ? found + strlen(key) : "";
}

static double find_number(Line line, const char *key) {
    const char *value = find_value(line, key);
    const double number = g_ascii_isdigit(*value) ? g_ascii_strtod(value, NULL) : -1;
    return isfinite(number) ? number : -1;
}

static OutcomeKind find_kind(Line line) {
    const char *value = find_value(line, "\"status\":\"");
    for (OutcomeKind kind = OUTCOME_SOLVED; kind < OUTCOME_KINDS; kind++)
        if (strncmp(value, OUTCOME_NAMES[kind], strlen(OUTCOME_NAMES[kind])) == 0) return kind;
    return OUTCOME_MISSING;
}

static Outcome parse_outcome(Line line) {
    return (Outcome){.kind = find_kind(line),
                     .optimal = *find_value(line, "\"optimal\":") == 't',
                     .length = find_number(line, "\"length\":"),
                     .expected_length = find_number(line, "\"expected_length\":"),
                     .initial_h = find_number(line, "\"initial_h\":"),
                     .generated = find_number(line, "\"generated\":"),
                     .seconds = find_number(line, "\"seconds\":"),
                     .line = line.text,
                     .size = line.size};
}

/* A run beyond the experiment belongs to an extension that was made after it was opened. */
static void add_run(Results *results, Line line) {
    const double variant = find_number(line, "\"configuration\":"), board = find_number(line, "\"position\":");
    if (variant < 1 || variant > results->experiment->variants->len) return;
    if (board < 1 || board > board_list_count(results->experiment->boards)) return;
    Outcome *known = results_outcome(results, (Run){(uint32_t)variant - 1, (uint32_t)board - 1});
    const Outcome outcome = parse_outcome(line);
    if (outcome.kind == OUTCOME_MISSING || (known->kind != OUTCOME_MISSING && known->kind != OUTCOME_ERROR)) return;
    results->counts[known->kind]--;
    results->counts[outcome.kind]++;
    *known = outcome;
}

static void add_table(Results *results, Line line) {
    g_autoptr(json_t) object = json_loadb(line.text, line.size, 0, NULL);
    const char *name, *checksum;
    if (json_unpack(object, "{s:s, s:s}", "table", &name, "checksum", &checksum) == 0)
        json_object_set_new(results->tables, name, json_string(checksum));
}

void results_add_journal(Results *results, const char *name, GBytes *contents) {
    static const char TABLE_START[] = "{\"table\":";
    g_ptr_array_add(results->journals, g_bytes_ref(contents));
    size_t size, start = 0;
    const char *text = g_bytes_get_data(contents, &size), *end;
    for (size_t number = 1; start < size && (end = memchr(text + start, '\n', size - start)); number++) {
        const Line line = {text + start, (size_t)(end - text) + 1 - start};
        start += line.size;
        if (!checksum_matches(line.text, line.size)) {
            if (results->damaged++ == 0) results->first_fault = g_strdup_printf("%s, line %zu", name, number);
        } else if (memcmp(line.text, TABLE_START, strlen(TABLE_START)) == 0) {
            add_table(results, line);
        } else {
            add_run(results, line);
        }
    }
}

/* A journal may vanish: its writer removes it when it has stayed empty. */
static bool read_journal(Results *results, const char *path, GError **error) {
    g_autoptr(GBytes) contents = files_map(path, error);
    if (!contents && g_file_test(path, G_FILE_TEST_EXISTS)) return false;
    g_clear_error(error);
    if (contents) results_add_journal(results, path, contents);
    return true;
}

Results *results_read(const Experiment *experiment, GError **error) {
    g_autofree char *folder = experiment_path(experiment, RESULTS_FOLDER);
    g_autoptr(GPtrArray) paths = files_list(folder, "\\.jsonl$", error);
    Results *results = paths ? results_new(experiment, error) : NULL;
    for (guint i = 0; results && i < paths->len; i++)
        if (!read_journal(results, paths->pdata[i], error)) g_clear_pointer(&results, results_free);
    return results;
}
