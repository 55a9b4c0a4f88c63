#include "heuristic/lab.h"

#include <stdarg.h>

#include "api/table_kinds.h"
#include "table/provider.h"

Resources resources;
npdb_context *context;
static Runtime runtime;
static TableProvider tables;
static Monitor monitor;

const char *const SMALL_GOALS[SMALL_GOAL_COUNT] = {
    "1 2/3 0",         "1 2 3/4 5 0",       "3 0 1/5 2 4",       "0 1 2 3/4 5 6 7",   "7 1 4 3/2 0 6 5",
    "1 2/3 0/4 5/6 7", "1 2 3/4 5 6/7 8 0", "1 0 2/3 4 5/6 7 8", "1 2 3/8 0 4/7 6 5",
};

/* Of all the tiles, and of only some. */
static void add_partitions(GPtrArray *descriptions, const char *kind, uint32_t cells) {
    const char *whole = cells == 4   ? "1/2/3"
                        : cells == 6 ? "1,2,3/4,5"
                        : cells == 8 ? "1,2,3,4/5,6,7"
                                     : "1,2,3,4/5,6,7,8";
    g_ptr_array_add(descriptions, g_strdup_printf("%s:%s", kind, whole));
    g_ptr_array_add(descriptions, g_strdup_printf("%s:%s", kind, cells == 4 ? "2" : "1,3,5"));
}

GPtrArray *every_heuristic(uint32_t cells) {
    GPtrArray *descriptions = g_ptr_array_new_with_free_func(g_free);
    for (const HeuristicKind *const *kind = HEURISTIC_KINDS; *kind; kind++) {
        if (*kind == &COLOURS_KIND) continue;
        if (!(*kind)->argument) {
            g_ptr_array_add(descriptions, g_strdup((*kind)->name));
        } else if (*kind == &MAX_KIND) {
            g_ptr_array_add(descriptions, g_strdup("max(linear-conflict, walking-distance)"));
            g_ptr_array_add(descriptions, g_strdup("max(hamming, max(classic:1,2/3, pdb:2,3))"));
        } else {
            ck_assert_str_eq((*kind)->argument, "PARTITION");
            add_partitions(descriptions, (*kind)->name, cells);
        }
    }
    return descriptions;
}

npdb_board *goal_of(const char *text, uint32_t width, uint32_t height) {
    if (strchr(text, '/')) return board_of(text);
    npdb_board *goal = NULL;
    ck_assert_ok(npdb_board_named(text, width, height, &goal));
    return goal;
}

static npdb_board *copy_of(const npdb_board *board) {
    npdb_board *copy = NULL;
    ck_assert_ok(npdb_board_new(npdb_board_width(board), npdb_board_height(board), npdb_board_tiles(board), &copy));
    return copy;
}

static void set_up(void) {
    runtime_init(&runtime, 1 << 30, 1);
    ck_assert_ok(provider_init(&tables, g_getenv("NPDB_TABLES"), true, TABLE_KINDS));
    resources = (Resources){.runtime = &runtime, .tables = &tables, .monitor = &monitor};
    g_autoptr(npdb_options) options = options_of("threads=1");
    ck_assert_ok(npdb_context_new(options, &context));
}

static void tear_down(void) {
    npdb_context_free(context);
    runtime_destroy(&runtime);
    provider_destroy(&tables);
}

Suite *lab_suite(const char *name, TCase **test_case) {
    Suite *suite = suite_with_case(name, test_case);
    tcase_add_checked_fixture(*test_case, set_up, tear_down);
    return suite;
}

npdb_code try_heuristic(const char *description, const npdb_board *goal, Heuristic **heuristic) {
    const HeuristicSpec *spec;
    Problem problem;
    TRY(spec_parse(description, &spec));
    ck_assert_ok(problem_init(&problem, goal, goal, NULL));
    const npdb_code code = heuristic_open(&resources, &(HeuristicRequest){spec, &problem, true}, heuristic);
    problem_free(&problem);
    spec_drop(spec);
    return code;
}

Heuristic *open_heuristic(const char *description, const npdb_board *goal) {
    Heuristic *heuristic = NULL;
    ck_assert_ok(try_heuristic(description, goal, &heuristic));
    return heuristic;
}

npdb_options *options_of(const char *settings) {
    npdb_options *options = NULL;
    ck_assert_ok(npdb_options_new(&options));
    g_auto(GStrv) pairs = g_strsplit(settings, "; ", 0);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) halves = g_strsplit(*pair, "=", 2);
        ck_assert_ok(npdb_options_set(options, halves[0], halves[1]));
    }
    return options;
}

npdb_solver *solver_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *settings = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(npdb_options) options = options_of(settings);
    npdb_solver *solver = NULL;
    ck_assert_ok(npdb_solver_new(context, options, &solver));
    return solver;
}

static void check_solutions(const npdb_result *result, const npdb_board *board, const npdb_board *goal) {
    ck_assert_ptr_nonnull(npdb_result_moves(result, 0));
    for (size_t i = 0; npdb_result_moves(result, i); i++) {
        g_autoptr(npdb_board) moved = copy_of(board);
        const char *moves = npdb_result_moves(result, i);
        for (const char *move = moves; *move; move++) REQUIRE(npdb_board_move(moved, *move), "an illegal move");
        REQUIRE(npdb_board_equal(moved, goal), "the moves do not solve the board");
        REQUIRE((int64_t)strlen(moves) == FIGURE(result, LENGTH), "the length is not that of the moves");
    }
    REQUIRE(npdb_result_optimal(result) == (FIGURE(result, LOWER_BOUND) == FIGURE(result, LENGTH)),
            "optimal disagrees with the lower bound");
}

npdb_result *solve(npdb_solver *solver, const npdb_board *board, const npdb_board *goal) {
    npdb_result *result = NULL;
    ck_assert_ok(npdb_solve(solver, board, goal, &result));
    if (npdb_result_status(result) == NPDB_SOLVED)
        check_solutions(result, board, goal);
    else
        ck_assert(FIGURE(result, LENGTH) < 0 && !npdb_result_moves(result, 0) && !npdb_result_optimal(result));
    REQUIRE(FIGURE(result, EXPANDED) <= FIGURE(result, GENERATED), "more nodes were expanded than generated");
    return result;
}

npdb_result *solve_text(const char *board_text, const char *goal_text, const char *settings) {
    g_autoptr(npdb_board) board = board_of(board_text);
    g_autoptr(npdb_board) goal = goal_of(goal_text, npdb_board_width(board), npdb_board_height(board));
    g_autoptr(npdb_solver) solver = solver_of("%s", settings);
    return solve(solver, board, goal);
}
