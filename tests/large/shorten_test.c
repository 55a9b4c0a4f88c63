/* Shortening keeps a path's ends, and removes what it promises to. */
#include "search/large/shorten.h"

#include "large/large.h"

/* Shortens a path for the board that it solves, and checks that it still does. */
static size_t shortened(const npdb_board *goal, const char *letters, bool segments) {
    const size_t length = strlen(letters);
    g_autoptr(npdb_board) board = NULL;
    ck_assert_ok(board_new(goal->shape, goal->tiles, &board));
    for (size_t i = length; i-- > 0;)
        REQUIRE(board_move(board, move_opposite(move_from_letter(letters[i]))), "illegal");
    const Settings settings = settings_default();
    Search search = {.settings = &settings, .resources = &resources, .board = board, .goal = goal};
    ck_assert_ok(result_new(&search.result));
    ck_assert_ok(search_begin(&search));
    Path path = {0};
    ck_assert_ok(path_reserve(&path, search_budget(&search), length));
    for (; path.length < length; path.length++) path.moves[path.length] = move_from_letter(letters[path.length]);
    if (segments)
        shorten_segments(&search, &path, 1000000);
    else
        ck_assert_ok(shorten_loops(&search, &path));
    ck_assert_ok(search_add_solution(&search, path.moves, path.length));
    ck_assert_ok(goal_replay(board, goal, result_solution(search.result, 0)));
    const size_t left = path.length;
    path_free(&path);
    search_end(&search);
    result_free(search.result);
    return left;
}

/* The blank returns to its cell after one turn of a 2x2 block, and the tiles after three. */
START_TEST(loops_are_cut) {
    g_autoptr(npdb_board) goal = goal_of("0-last", 5, 4);
    ck_assert_uint_eq(shortened(goal, "ULDRULDRULDR", false), 0);
    ck_assert_uint_eq(shortened(goal, "ULDRULDR", false), 8);
    ck_assert_uint_eq(shortened(goal, "RRULDRULDRULDRDD", false), 4);
    ck_assert_uint_eq(shortened(goal, "RULDRUDULDRULDRD", false), 2);
}
END_TEST

START_TEST(segments_become_optimal) {
    g_autoptr(Truth) truth = truth_new("1 2 3/4 0 5/6 7 8");
    Random random = {1};
    for (int trial = 0; trial < 200; trial++) {
        char letters[41] = {0};
        uint32_t index = 0;
        for (size_t left = sizeof letters - 1; left > 0;) {
            const Move move = random_below(&random, MOVE_COUNT);
            if (truth->boards[index].next[move] == NO_BOARD || MOVE_LETTERS[move] == letters[left]) continue;
            index = truth->boards[index].next[move];
            letters[--left] = MOVE_LETTERS[move_opposite(move)];
        }
        ck_assert_uint_eq(shortened(truth->goal, letters, true), truth->boards[index].distance);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *tests;
    Suite *suite = lab_suite("shorten", &tests);
    tcase_add_test(tests, loops_are_cut);
    tcase_add_test(tests, segments_become_optimal);
    return suite;
}
