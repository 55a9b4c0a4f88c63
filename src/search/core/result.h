/* What a search gives back. doc/results.md defines the counters. */
#ifndef NPDB_SEARCH_CORE_RESULT_H
#define NPDB_SEARCH_CORE_RESULT_H

#include "base/bits.h"
#include "base/buffer.h"

typedef struct {
    uint64_t expanded, generated, max_depth, peak_stored, peak_open;
} Counters;

/* Sums the totals and keeps the greater peaks. */
ALWAYS_INLINE void counters_add(Counters *counters, const Counters *more) {
    counters->expanded += more->expanded;
    counters->generated += more->generated;
    counters->max_depth = max_u64(counters->max_depth, more->max_depth);
    counters->peak_stored = max_u64(counters->peak_stored, more->peak_stored);
    counters->peak_open = max_u64(counters->peak_open, more->peak_open);
}

void counters_write(const Counters *counters, Buffer *out);
Counters counters_read(Cursor *in);

typedef struct {
    double bound;
    uint64_t expanded, generated;
} Iteration;

struct npdb_result {
    npdb_status status;
    bool searched; /* false when the board is unsolvable, so that no figure applies */
    uint32_t length;
    uint32_t lower_bound; /* a solution is optimal when its length meets this */
    int64_t initial_h;    /* negative when no heuristic was used */
    uint32_t threads;
    Counters counters;
    double seconds, setup_seconds;
    const char *algorithm;
    Buffer heuristic, message;
    Buffer solutions;  /* each is `length` letters and a NUL */
    Buffer options;    /* names and values in turn, each ended by a NUL */
    Buffer iterations; /* of Iteration */
};

npdb_code result_new(npdb_result **result);
void result_free(npdb_result *result);

/* Fails if any part could not be stored. */
npdb_code result_check(const npdb_result *result);

size_t result_solution_count(const npdb_result *result);

/* NULL past the last. */
char *result_solution(const npdb_result *result, size_t index);

/* Replaces an option of the same name. */
void result_set_option(npdb_result *result, const char *name, const char *value);

void result_set_heuristic(npdb_result *result, const char *name);

/* For a checkpoint, whose results are solved or interrupted. The algorithm's name and the set-up time are left out. */
void result_write(const npdb_result *result, Buffer *out);

/* Into a new result. Fails the cursor when the bytes make none. */
void result_read(npdb_result *result, Cursor *in);

#endif
