/* Reduction solves every shape for every goal, in few moves and within its limits. */
#include "large/large.h"

static int64_t reduce_random_board(npdb_solver *solver, uint32_t width, uint32_t height, Random *random) {
    g_autoptr(npdb_board) goal = random_goal(random, width, height);
    g_autoptr(npdb_board) board = board_for(goal, true, random);
    g_autoptr(npdb_result) result = solve_soundly(solver, board, goal);
    return FIGURE(result, LENGTH);
}

/* The node limits in this file leave room for placing the tiles, and cut the shortening short. */
START_TEST(every_small_shape_is_solved_for_random_goals) {
    g_autoptr(npdb_solver) solver = solver_of("algorithm=reduce; node-limit=40000");
    Random random = {_i};
    for (uint32_t height = 2; height <= 9; height++)
        for (int trial = 0; trial < 12; trial++) reduce_random_board(solver, _i, height, &random);
}
END_TEST

START_TEST(long_and_large_shapes_are_solved) {
    static const Shape shapes[] = {{2, 256}, {256, 2}, {3, 256}, {256, 5}, {37, 23}, {64, 64}};
    g_autoptr(npdb_solver) solver = solver_of("algorithm=reduce");
    reduce_random_board(solver, shapes[_i].width, shapes[_i].height, &(Random){_i});
}
END_TEST

/* Most tiles are at home already, and the blank is not where placing them would have left it. */
START_TEST(nearly_solved_boards_are_solved) {
    g_autoptr(npdb_solver) solver = solver_of("algorithm=reduce; node-limit=40000");
    Random random = {1};
    for (uint32_t trial = 0; trial < 600; trial++) {
        g_autoptr(npdb_board) goal = random_goal(&random, 2 + trial % 7, 2 + trial / 7 % 7);
        g_autoptr(npdb_board) board = walk_from(goal, random_below(&random, 40), &random);
        npdb_result_free(solve_soundly(solver, board, goal));
    }
}
END_TEST

START_TEST(the_largest_board_is_solved_or_refused) {
    g_autoptr(npdb_solver) solver = solver_of("algorithm=reduce");
    g_autoptr(npdb_board) goal = goal_of("spiral", NPDB_MAX_SIDE, NPDB_MAX_SIDE);
    Random random = {1};
    g_autoptr(npdb_board) board = walk_from(goal, 20000, &random);
    npdb_result_free(solve_soundly(solver, board, goal));
    g_autoptr(npdb_board) unsolvable = board_for(goal, false, &random);
    g_autoptr(npdb_result) result = solve(solver, unsolvable, goal);
    ck_assert_int_eq(npdb_result_status(result), NPDB_UNSOLVABLE);
    ck_assert_int_le(FIGURE(result, GENERATED), 0);
}
END_TEST

START_TEST(a_last_block_is_solved_optimally) {
    g_autoptr(Truth) truth = truth_new(SMALL_GOALS[_i]);
    g_autoptr(npdb_solver) solver = solver_of("algorithm=reduce");
    for (uint32_t index = 0; index < truth->count && truth->width * truth->height <= 9;
         index += 1 + truth->count / 12) {
        g_autoptr(npdb_board) board = truth_board(truth, index);
        g_autoptr(npdb_result) result = solve_soundly(solver, board, truth->goal);
        ck_assert_int_eq(FIGURE(result, LENGTH), truth->boards[index].distance);
    }
}
END_TEST

/* Parberry's greedy method averages 8/3 n^3. */
START_TEST(solutions_are_shorter_than_the_greedy_method_s) {
    g_autoptr(npdb_solver) solver = solver_of("algorithm=reduce");
    ck_assert_int_lt(reduce_random_board(solver, 40, 40, &(Random){1}), 2.2 * 40 * 40 * 40);
}
END_TEST

START_TEST(limits_and_cancellation_are_obeyed) {
    static const struct {
        const char *limit;
        npdb_status status;
    } cases[] = {{"node-limit=100000", NPDB_NODE_LIMIT},
                 {"time-limit=1ms", NPDB_TIME_LIMIT},
                 {"weight=1", NPDB_MEMORY_LIMIT},
                 {"weight=1", NPDB_INTERRUPTED}};
    const char *algorithm = _i % 2 ? "beam" : "reduce";
    if (cases[_i / 2].status == NPDB_MEMORY_LIMIT) use_context("memory-limit=4M");
    g_autoptr(npdb_solver) solver = solver_of("algorithm=%s; %s", algorithm, cases[_i / 2].limit);
    if (cases[_i / 2].status == NPDB_INTERRUPTED) npdb_solver_cancel(solver);
    g_autoptr(npdb_board) goal = goal_of("0-last", 200, 200);
    g_autoptr(npdb_board) board = board_for(goal, true, &(Random){1});
    g_autoptr(npdb_result) result = solve(solver, board, goal);
    ck_assert_int_eq(npdb_result_status(result), cases[_i / 2].status);
    if (cases[_i / 2].status == NPDB_NODE_LIMIT) ck_assert_int_lt(FIGURE(result, GENERATED), 110000);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests;
    Suite *suite = lab_suite("reduce", &tests);
    tcase_add_loop_test(tests, every_small_shape_is_solved_for_random_goals, 2, 10);
    tcase_add_loop_test(tests, long_and_large_shapes_are_solved, 0, 6);
    tcase_add_test(tests, nearly_solved_boards_are_solved);
    tcase_add_test(tests, the_largest_board_is_solved_or_refused);
    tcase_add_loop_test(tests, a_last_block_is_solved_optimally, 0, SMALL_GOAL_COUNT);
    tcase_add_test(tests, solutions_are_shorter_than_the_greedy_method_s);
    tcase_add_loop_test(tests, limits_and_cancellation_are_obeyed, 0, 8);
    return suite;
}
