/* A context and a solver, made from options in one line. */
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include <glib.h>

#include "api/solver.h"
#include "base/random.h"
#include "support/support.h"

typedef struct {
    npdb_context *context;
    npdb_solver *solver;
    Resources *resources; /* the solver's */
} Rig;

/* The options are like "threads=1 heuristic=pdb:6-6-3". */
Rig rig_new(const char *format, ...) __attribute__((format(printf, 1, 2)));
void rig_free(Rig rig);

/* Another solver in the same context. */
npdb_solver *rig_solver(Rig rig, const char *text);

Settings settings_default(void);

void write_bytes(const char *path, const char *bytes, size_t size);

npdb_board *board_of(const char *text);

/* Any arrangement. */
npdb_board *random_goal(Random *random, uint32_t width, uint32_t height);

/* A walk that never steps back. */
npdb_board *walk_from(const npdb_board *goal, uint32_t moves, Random *random);

npdb_result *solve_ok(npdb_solver *solver, const npdb_board *board, const npdb_board *goal);

/* NULL when the result has no such option. */
const char *option_of(const npdb_result *result, const char *name);

/* The length, and the counters that do not depend on the kernel. */
void assert_same_counts(const npdb_result *a, const npdb_result *b);

/* Fails unless the latest error's message has this text. */
#define ck_assert_fails(call, code, text)                                                                              \
    do {                                                                                                               \
        ck_assert_int_eq(call, code);                                                                                  \
        ck_assert_msg(strstr(npdb_error_message(), text), "'%s' lacks '%s'", npdb_error_message(), text);              \
    } while (0)

#endif
