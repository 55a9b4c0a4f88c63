#include "batch/report/means.h"

#include <math.h>

/* A geometric mean counts a run as at least one node, and one tick of the records' clock. */
static const double LEAST_NODES = 1, LEAST_SECONDS = 1e-6;

static void count_outcomes(const Results *results, uint32_t variant, MeansRow *row) {
    const uint32_t boards = board_list_count(results->experiment->boards);
    for (Run run = {variant, 0}; run.board < boards; run.board++) {
        const Outcome *outcome = results_outcome(results, run);
        row->counts[outcome->kind]++;
        row->optimal += outcome->kind == OUTCOME_SOLVED && outcome->optimal;
    }
    const size_t invalid = row->counts[OUTCOME_INVALID];
    row->refused = invalid > 0 && invalid + row->counts[OUTCOME_UNSOLVABLE] + row->counts[OUTCOME_MISSING] == boards;
}

static bool is_common(const Results *results, const Means *means, uint32_t board) {
    bool solved = false;
    for (Run run = {0, board}; run.variant < results->experiment->variants->len; run.variant++) {
        if (means->rows[run.variant].refused) continue;
        solved = results_outcome(results, run)->kind == OUTCOME_SOLVED;
        if (!solved) break;
    }
    return solved;
}

static double known(double figure) { return figure >= 0 ? figure : NAN; }

static void add_outcome(double *sums, const Outcome *outcome) {
    sums[MEAN_LENGTH] += known(outcome->length);
    sums[MEAN_INITIAL_H] += known(outcome->initial_h);
    sums[MEAN_NODES] += known(outcome->generated);
    sums[GEOMETRIC_NODES] += outcome->generated < 0 ? NAN : log(fmax(outcome->generated, LEAST_NODES));
    sums[MEAN_SECONDS] += known(outcome->seconds);
    sums[GEOMETRIC_SECONDS] += log(fmax(outcome->seconds, LEAST_SECONDS));
}

static void turn_sums_into_means(double *figures, double count, const double *first) {
    for (FigureKind kind = 0; kind < FIGURE_KINDS; kind++) figures[kind] = count > 0 ? figures[kind] / count : NAN;
    figures[GEOMETRIC_NODES] = exp(figures[GEOMETRIC_NODES]);
    figures[GEOMETRIC_SECONDS] = exp(figures[GEOMETRIC_SECONDS]);
    figures[MEAN_RATE] = figures[MEAN_NODES] / figures[MEAN_SECONDS];
    figures[GEOMETRIC_RATE] = figures[GEOMETRIC_NODES] / figures[GEOMETRIC_SECONDS];
    figures[NODES_RATIO] = figures[MEAN_NODES] / first[MEAN_NODES];
    figures[SECONDS_RATIO] = figures[MEAN_SECONDS] / first[MEAN_SECONDS];
}

Means *means_new(const Results *results) {
    const uint32_t variants = results->experiment->variants->len;
    Means *means = g_malloc0(sizeof *means + variants * sizeof *means->rows);
    MeansRow *rows = means->rows, *first = NULL;
    for (uint32_t variant = 0; variant < variants; variant++) count_outcomes(results, variant, &rows[variant]);
    for (uint32_t board = 0; board < board_list_count(results->experiment->boards); board++) {
        if (!is_common(results, means, board)) continue;
        means->common_boards++;
        for (Run run = {0, board}; run.variant < variants; run.variant++)
            add_outcome(rows[run.variant].figures, results_outcome(results, run));
    }
    for (MeansRow *row = rows; row < rows + variants; row++) {
        if (!first || first->refused) first = row;
        turn_sums_into_means(row->figures, row->refused ? 0 : (double)means->common_boards, first->figures);
    }
    return means;
}
