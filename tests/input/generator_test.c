#include <string.h>

#include "options/handles.h"
#include "support/support.h"
#include "support/truth.h"

/* Options are written as "seed=1 walk=5". */
static npdb_code make_boards(const char *settings, const npdb_board *goal, unsigned count, GPtrArray **boards) {
    g_autoptr(npdb_options) options = NULL;
    g_autoptr(npdb_context) context = NULL;
    g_autoptr(npdb_generator) generator = NULL;
    g_auto(GStrv) words = g_strsplit_set(settings, " =", -1);
    ck_assert_ok(npdb_options_new(&options));
    for (char **word = words; *word; word += 2) ck_assert_ok(npdb_options_set(options, word[0], word[1]));
    ck_assert_ok(npdb_context_new(NULL, &context));
    *boards = g_ptr_array_new_with_free_func(npdb_free);
    npdb_code code = npdb_generator_new(context, options, goal, &generator);
    while (code == NPDB_OK && count-- > 0) {
        g_autoptr(npdb_board) board = NULL;
        code = npdb_generator_next(generator, &board);
        if (board) g_ptr_array_add(*boards, npdb_board_text(board));
    }
    return code;
}

/* From each reachable board's text to its TrueBoard. */
static GHashTable *boards_of(const Truth *truth) {
    GHashTable *boards = g_hash_table_new_full(g_str_hash, g_str_equal, npdb_free, NULL);
    for (uint32_t index = 0; index < truth->count; index++) {
        g_autoptr(npdb_board) board = truth_board(truth, index);
        g_hash_table_insert(boards, npdb_board_text(board), &truth->boards[index]);
    }
    return boards;
}

static int compare_texts(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

static const char *const SMALL_GOALS[] = {"1 2/3 0", "4 0 5/1 3 2", "1 2/0 3/4 5", "3 7/2 1/5 0/4 6"};

START_TEST(every_distance_that_exists_is_met_and_no_other) {
    Truth *truth = truth_new(SMALL_GOALS[_i]);
    g_autoptr(GHashTable) known = boards_of(truth);
    const unsigned farthest = truth->boards[truth->count - 1].distance;
    for (unsigned distance = 0; distance <= farthest + 1; distance++) {
        g_autofree char *settings = g_strdup_printf("seed=%u distance=%u", distance, distance);
        g_autoptr(GPtrArray) boards = NULL;
        ck_assert_int_eq(make_boards(settings, truth->goal, 20, &boards),
                         distance <= farthest ? NPDB_OK : NPDB_ERROR_INPUT);
        for (guint index = 0; index < boards->len; index++) {
            const TrueBoard *board = g_hash_table_lookup(known, boards->pdata[index]);
            ck_assert(board && board->distance == distance);
        }
    }
    g_autofree char *ending = g_strdup_printf("the most is %u", farthest);
    ck_assert(g_str_has_suffix(npdb_error_message(), ending));
    truth_free(truth);
}
END_TEST

START_TEST(walks_end_within_their_length) {
    Truth *truth = truth_new(SMALL_GOALS[_i]);
    g_autoptr(GHashTable) known = boards_of(truth);
    for (unsigned walk = 0; walk < 30; walk++) {
        g_autofree char *settings = g_strdup_printf("walk=%u", walk);
        g_autoptr(GPtrArray) boards = NULL;
        ck_assert_ok(make_boards(settings, truth->goal, 20, &boards));
        for (guint index = 0; index < boards->len; index++) {
            const TrueBoard *board = g_hash_table_lookup(known, boards->pdata[index]);
            ck_assert(board && board->distance <= walk && (walk - board->distance) % 2 == 0);
            ck_assert(walk > 6 || board->distance == walk); /* no cycle is shorter than 12 moves */
        }
    }
    truth_free(truth);
}
END_TEST

/* With 359 degrees of freedom, chi-square lies between 250 and 480 but for one time in 50,000. */
START_TEST(random_boards_are_uniform) {
    enum { BOARDS = 360, EACH = 100 };
    Truth *truth = truth_new("4 0 5/1 3 2");
    g_autoptr(GHashTable) known = boards_of(truth);
    g_autoptr(GPtrArray) boards = NULL;
    ck_assert_ok(make_boards(_i ? "seed=7 unsolvable=true" : "seed=7", truth->goal, BOARDS * EACH, &boards));
    g_ptr_array_sort(boards, compare_texts);
    double chi_square = 0;
    unsigned distinct = 0;
    for (guint start = 0, end = 0; start < boards->len; start = end, distinct++) {
        while (end < boards->len && strcmp(boards->pdata[start], boards->pdata[end]) == 0) end++;
        chi_square += ((double)(end - start) - EACH) * ((double)(end - start) - EACH) / EACH;
        ck_assert(g_hash_table_contains(known, boards->pdata[start]) == !_i);
    }
    ck_assert_uint_eq(distinct, BOARDS);
    ck_assert(chi_square > 250 && chi_square < 480);
    truth_free(truth);
}
END_TEST

/* These were released. If one fails, mend the code: the boards must never change. */
START_TEST(a_seed_always_means_the_same) {
    static const struct {
        const char *goal;
        uint32_t width, height;
        const char *settings, *second_board;
    } pins[] = {
        {"0-last", 4, 4, "seed=1", "3 9 13 4/8 11 0 10/7 5 2 15/14 6 1 12"},
        {"0-first", 3, 2, "seed=18446744073709551615", "2 5 3/4 0 1"},
        {"spiral", 3, 3, "seed=2 unsolvable=true", "5 7 4/6 3 2/1 0 8"},
        {"0-first", 5, 3, "seed=3 walk=100", "8 11 0 12 14/5 6 9 7 1/13 3 10 4 2"},
        {"0-last", 3, 3, "seed=4 distance=24", "8 2 6/4 7 1/0 5 3"},
        {"spiral", 4, 3, "seed=5 distance=46", "6 3 9 7/5 2 8 10/4 0 11 1"},
        {"0-last", 6, 5, "seed=6 distance=100",
         "14 20 13 16 10 11/19 28 0 1 8 17/21 29 2 3 9 22/25 15 7 26 27 5/24 12 18 6 4 23"},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(pins); index++) {
        g_autoptr(npdb_board) goal = NULL;
        g_autoptr(GPtrArray) boards = NULL;
        ck_assert_ok(npdb_board_named(pins[index].goal, pins[index].width, pins[index].height, &goal));
        ck_assert_ok(make_boards(pins[index].settings, goal, 2, &boards));
        ck_assert_str_eq(boards->pdata[1], pins[index].second_board);
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *test_case;
    Suite *suite = suite_with_case("generator", &test_case);
    tcase_add_loop_test(test_case, every_distance_that_exists_is_met_and_no_other, 0, G_N_ELEMENTS(SMALL_GOALS));
    tcase_add_loop_test(test_case, walks_end_within_their_length, 0, G_N_ELEMENTS(SMALL_GOALS));
    tcase_add_loop_test(test_case, random_boards_are_uniform, 0, 2);
    tcase_add_test(test_case, a_seed_always_means_the_same);
    return suite;
}
