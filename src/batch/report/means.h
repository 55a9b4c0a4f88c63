/* The figures of a report. */
#ifndef NPDB_BATCH_REPORT_MEANS_H
#define NPDB_BATCH_REPORT_MEANS_H

#include "batch/store/results.h"

/* In the order of the columns of CSV, where new ones go at the end. */
typedef enum {
    MEAN_LENGTH,
    MEAN_INITIAL_H,
    MEAN_NODES,
    GEOMETRIC_NODES,
    MEAN_SECONDS,
    GEOMETRIC_SECONDS,
    MEAN_RATE, /* all nodes over all seconds */
    GEOMETRIC_RATE,
    NODES_RATIO, /* of the sum to the first row's, on the boards that count for both */
    SECONDS_RATIO,
    MEAN_EXPANDED,
    MEDIAN_EXPANDED,
    MEDIAN_NODES,
    MEDIAN_SECONDS,
    TABLE_BYTES, /* the most of any run */
    MEAN_COST,
    COST_RATIO, /* the mean of a board's cost over the best that is known for it */
    FIGURE_KINDS
} FigureKind;

typedef struct {
    uint32_t variant;
    size_t counts[OUTCOME_KINDS], optimal; /* over all boards */
    size_t boards;                         /* the common ones that it has solved, which its figures are over */
    double figures[FIGURE_KINDS];          /* not finite where there is none */
    const double *best_costs; /* for each board, of any variant with the same cost; or the input's length */
} MeansRow;

/* The common boards are those that every finished row solved. A row that solved none has no say. */
typedef struct {
    const Results *results;
    GArray *rows;
    bool *is_common;
    size_t common_boards;
    GPtrArray *best_costs;
} Means;

/* Of the rows whose labels match any of the shell patterns, which are apart by '|'; with NULL, of all. The results have
 * details. */
Means *means_new(const Results *results, const char *patterns, GError **error);
void means_free(Means *means);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Means, means_free)
/* Once the rows have been put in another order. */
void means_update_ratios(Means *means);

static inline MeansRow *means_row(const Means *means, guint index) {
    return &g_array_index(means->rows, MeansRow, index);
}
static inline const Variant *means_variant(const Means *means, const MeansRow *row) {
    return experiment_variant(means->results->experiment, row->variant);
}
/* Negative unless the run is solved. */
double run_figure(const Results *results, Run run, Figure figure);

#endif
