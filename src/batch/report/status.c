#include "batch/report/status.h"

#include "batch/store/journal.h"
#include "output/console.h"
#include "output/drawing.h"

enum { MISMATCHES_SHOWN = 20 };

/* A board's optimum, and who says so. */
typedef struct {
    double length; /* negative when unknown */
    const char *source;
} Optimum;

static Optimum find_optimum(const Results *results, uint32_t board) {
    for (Run run = {0, board}; run.variant < results->experiment->variants->len; run.variant++) {
        const Outcome *outcome = results_outcome(results, run);
        if (outcome->kind != OUTCOME_SOLVED) continue;
        if (outcome->expected_length >= 0) return (Optimum){outcome->expected_length, "the input"};
        if (outcome->optimal)
            return (Optimum){outcome->length, experiment_variant(results->experiment, run.variant)->label};
    }
    return (Optimum){-1, NULL};
}

static bool contradicts(const Outcome *outcome, Optimum optimum) {
    return outcome->kind == OUTCOME_SOLVED && optimum.length >= 0 &&
           (outcome->length < optimum.length || (outcome->optimal && outcome->length > optimum.length));
}

static void say_mismatch(const Results *results, Run run, Optimum optimum) {
    const Outcome *outcome = results_outcome(results, run);
    g_autoptr(BoardEntry) entry = board_list_get(results->experiment->boards, run.board);
    g_autoptr(GString) id = g_string_new(NULL);
    draw_label(id, entry->id);
    console_say("LENGTH MISMATCH on board %s: %s gives %.0f%s, but %s gives the optimum as %.0f", id->str,
                experiment_variant(results->experiment, run.variant)->label, outcome->length,
                outcome->optimal ? " as optimal" : "", optimum.source, optimum.length);
}

ExitCode status_check_lengths(const Results *results) {
    if (results->damaged)
        console_say("%s is damaged; damaged lines (%zu) do not count, and their runs are made again",
                    results->first_fault, results->damaged);
    size_t mismatches = 0;
    for (uint32_t board = 0; board < board_list_count(results->experiment->boards); board++) {
        const Optimum optimum = find_optimum(results, board);
        for (Run run = {0, board}; run.variant < results->experiment->variants->len; run.variant++)
            if (contradicts(results_outcome(results, run), optimum) && ++mismatches <= MISMATCHES_SHOWN)
                say_mismatch(results, run, optimum);
    }
    if (mismatches) console_say("runs that disagree on a length: %zu. Do not trust these results", mismatches);
    return mismatches ? EXIT_NEGATIVE : EXIT_OK;
}

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

static char *quoted_if_needed(const char *word) {
    return g_regex_match_simple("^[\\w./-]+\\z", word, G_REGEX_RAW, 0) ? g_strdup(word) : g_shell_quote(word);
}

static void advise(const Results *results, GString *out) {
    g_autofree char *directory = quoted_if_needed(results->experiment->name);
    if (results->counts[OUTCOME_ERROR])
        g_string_append_printf(
            out, "To make the runs that crashed again, delete %s/" RESULTS_FOLDER "/*" CRASH_JOURNAL_SUFFIX "\n",
            directory);
    if (results->counts[OUTCOME_MISSING])
        g_string_append_printf(out,
                               "Next, unless they are still at work: repeat `npdb batch run` or `npdb batch submit`, "
                               "or use `npdb batch resume %s`\n",
                               directory);
    else
        g_string_append_printf(out, "Every run has its record. Next: npdb batch report %s\n", directory);
}

void status_describe(const Results *results, GString *out) {
    const Experiment *experiment = results->experiment;
    const size_t runs = experiment_run_count(experiment), boards = board_list_count(experiment->boards);
    g_string_append_printf(out, "%zu of %zu runs done (%u configuration%s, %zu board%s)\n",
                           runs - results->counts[OUTCOME_MISSING], runs, experiment->variants->len,
                           plural(experiment->variants->len), boards, plural(boards));
    for (size_t i = 1; i <= OUTCOME_KINDS; i++) {
        const size_t kind = i % OUTCOME_KINDS;
        if (results->counts[kind])
            g_string_append_printf(out, "  %-12s %zu\n", OUTCOME_NAMES[kind], results->counts[kind]);
    }
    const char *name;
    json_t *checksum;
    json_object_foreach(results->tables, name, checksum) {
        draw_label(g_string_append(out, "Table "), name);
        draw_label(g_string_append(out, ", checksum "), json_string_value(checksum));
        g_string_append_c(out, '\n');
    }
    advise(results, out);
}
