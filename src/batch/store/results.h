/* What an experiment's journals say about each run. */
#ifndef NPDB_BATCH_STORE_RESULTS_H
#define NPDB_BATCH_STORE_RESULTS_H

#include "batch/store/experiment.h"

typedef enum {
    OUTCOME_MISSING,
    OUTCOME_SOLVED,
    OUTCOME_UNSOLVABLE,
    OUTCOME_TIME_LIMIT,
    OUTCOME_NODE_LIMIT,
    OUTCOME_MEMORY_LIMIT,
    OUTCOME_INVALID,
    OUTCOME_ERROR,
    OUTCOME_KINDS
} OutcomeKind;

/* "missing", and then the values of a record's status. */
extern const char *const OUTCOME_NAMES[OUTCOME_KINDS];

/* A figure that does not apply is negative. */
typedef struct {
    OutcomeKind kind;
    bool optimal;
    double length, expected_length, initial_h, generated, seconds;
    const char *line; /* the record, with its checksum */
    size_t size;
} Outcome;

typedef struct {
    const Experiment *experiment;
    Outcome *outcomes;
    size_t counts[OUTCOME_KINDS];
    json_t *tables;    /* an object: each table's name, and its checksum */
    size_t damaged;    /* lines that fail their checksum, apart from torn last lines */
    char *first_fault; /* the place of the first of them */
    GPtrArray *journals;
} Results;

/* One in which every run is missing. The experiment must outlive it. */
Results *results_new(const Experiment *experiment, GError **error);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

/* Of several records of one run the first counts, but any result beats an error. */
void results_add_journal(Results *results, const char *name, GBytes *contents);

/* Both of the above, for all journals of the directory. */
Results *results_read(const Experiment *experiment, GError **error);

static inline Outcome *results_outcome(const Results *results, Run run) {
    return &results->outcomes[(size_t)run.variant * board_list_count(results->experiment->boards) + run.board];
}

#endif
