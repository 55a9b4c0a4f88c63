/* The figures of a report. */
#ifndef NPDB_BATCH_REPORT_MEANS_H
#define NPDB_BATCH_REPORT_MEANS_H

#include "batch/store/results.h"

typedef enum {
    MEAN_LENGTH,
    MEAN_INITIAL_H,
    MEAN_NODES,
    GEOMETRIC_NODES,
    MEAN_SECONDS,
    GEOMETRIC_SECONDS,
    MEAN_RATE, /* all nodes over all seconds */
    GEOMETRIC_RATE,
    NODES_RATIO, /* of the mean to the first row's */
    SECONDS_RATIO,
    FIGURE_KINDS
} FigureKind;

typedef struct {
    size_t counts[OUTCOME_KINDS], optimal; /* over all boards */
    bool refused;                          /* all its records are "invalid", so it has no say in the common boards */
    double figures[FIGURE_KINDS];          /* over the common boards; not finite when there is none */
} MeansRow;

typedef struct {
    size_t common_boards; /* those that every row solved */
    MeansRow rows[];      /* one for each variant */
} Means;

/* For g_free(). */
Means *means_new(const Results *results);

#endif
