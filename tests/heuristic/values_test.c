/* Each heuristic's values, against exhaustive search and against its definition. */
#include "heuristic/lab.h"
#include "table/provider.h"
#include "table/walking.h"

/* Boards at each distance, from the OEIS (Reinefeld; Karlemo and Ostergard). */
static const struct {
    const char *goal;
    uint32_t sizes[38];
} LAYERS[] = {
    {"1 2/3 0", {1, 2, 2, 2, 2, 2, 1}},
    {"1 2 3/4 5 0", {1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1}},
    {"0 1 2 3/4 5 6 7",
     {1,   2,    3,    6,    10,   14,   19,   28,   42,   61,   85,  119, 161, 215, 293, 396, 506, 632, 788,
      985, 1194, 1414, 1664, 1884, 1999, 1958, 1770, 1463, 1076, 667, 361, 190, 88,  39,  19,  7,   1}},
    {"1 2 3/4 5 6/7 8 0",
     {1,    2,    4,    8,     16,    20,    39,    62,    116,   152,   286,   396,  748,  1024, 1893, 2512,
      4485, 5638, 9529, 10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760,  221,  2}},
    {"1 0 2/3 4 5/6 7 8",
     {1,    3,    5,    10,    14,    28,    42,    80,    108,   202,   278,  524,  726,  1348, 1804, 3283,
      4193, 7322, 8596, 13930, 14713, 21721, 19827, 25132, 18197, 18978, 9929, 7359, 2081, 878,  126,  2}},
    {"1 2 3/8 0 4/7 6 5",
     {1,    4,    8,     8,     16,    32,    60,    72,    136,   200,   376,   512,  964,  1296, 2368, 3084,
      5482, 6736, 11132, 12208, 18612, 18444, 24968, 19632, 22289, 13600, 11842, 4340, 2398, 472,  148}},
};

START_TEST(the_truth_has_the_published_layers) {
    g_autoptr(Truth) truth = truth_new(LAYERS[_i].goal);
    uint32_t sizes[COUNT_OF(LAYERS[0].sizes)] = {0};
    for (uint32_t i = 0; i < truth->count; i++) sizes[truth->boards[i].distance]++;
    ck_assert_mem_eq(sizes, LAYERS[_i].sizes, sizeof sizes);
}
END_TEST

static void name_by_home(const Truth *truth, uint32_t index, uint16_t *tiles) {
    const uint32_t cells = truth->width * truth->height;
    uint16_t home[TRUTH_MAX_CELLS] = {0};
    for (uint32_t cell = 0; cell < cells; cell++) home[truth->boards[0].tiles[cell]] = cell;
    for (uint32_t cell = 0; cell < cells; cell++) tiles[cell] = home[truth->boards[index].tiles[cell]];
}

static void forget_and_recall(const Heuristic *heuristic, const uint16_t *tiles, uint32_t value, void *state) {
    uint8_t memo[64];
    REQUIRE(heuristic->memo_size <= sizeof memo, "%s has a long memo", heuristic->name);
    if (heuristic->memo_size) heuristic->condense(heuristic, state, memo);
    memset(state, 0xff, heuristic->state_size);
    heuristic->recall(heuristic, tiles, value, memo, state);
}

/* Returns the most that a move changes the value. Each state that a move starts from was left by an earlier update
 * or, as in A*, recalled. */
static uint32_t check_whole_space(const Truth *truth, const Heuristic *heuristic) {
    const size_t size = heuristic->state_size;
    g_autofree char *states = g_malloc(truth->count * size);
    g_autofree uint32_t *values = g_new0(uint32_t, truth->count);
    uint16_t tiles[TRUTH_MAX_CELLS];
    for (uint32_t i = 0; i < truth->count; i++) {
        name_by_home(truth, i, tiles);
        values[i] = heuristic->start(heuristic, tiles, states + i * size);
        REQUIRE(values[i] <= truth->boards[i].distance, "%s overestimates board %u", heuristic->name, i);
    }
    uint32_t most = 0;
    for (uint32_t i = 0; i < truth->count; i++) {
        name_by_home(truth, i, tiles);
        if (i % 3 == 0 && heuristic->recall) forget_and_recall(heuristic, tiles, values[i], states + i * size);
        for (int move = 0; move < TRUTH_MOVES; move++) {
            const uint32_t next = truth->boards[i].next[move];
            if (next == NO_BOARD) continue;
            name_by_home(truth, next, tiles);
            const uint32_t value = heuristic->update(heuristic, tiles, truth->boards[next].blank,
                                                     truth->boards[i].blank, states + i * size, states + next * size);
            REQUIRE(value == values[next], "%s updates board %u to %u, not %u", heuristic->name, i, value,
                    values[next]);
            most = max_u32(most, line_distance(value, values[i]));
        }
    }
    return most;
}

START_TEST(every_heuristic_is_admissible_incremental_and_as_consistent_as_it_says) {
    g_autoptr(Truth) truth = truth_new(SMALL_GOALS[_i]);
    g_autoptr(GPtrArray) descriptions = every_heuristic(truth->width * truth->height);
    for (guint i = 0; i < descriptions->len; i++) {
        g_autoptr(Heuristic) heuristic = open_heuristic(descriptions->pdata[i], truth->goal);
        ck_assert_str_eq(heuristic->name, descriptions->pdata[i]);
        ck_assert_uint_eq(heuristic->state_size % 8, 0);
        const uint32_t most = check_whole_space(truth, heuristic);
        ck_assert_msg(most <= 1 || !heuristic->consistent, "%s is not consistent", heuristic->name);
    }
}
END_TEST

START_TEST(classic_tables_are_not_consistent) {
    g_autoptr(Truth) truth = truth_new("1 2 3/4 5 6/7 8 0");
    g_autoptr(Heuristic) heuristic = open_heuristic("max(manhattan, classic:1,2,3,4/5,6,7,8)", truth->goal);
    ck_assert(!heuristic->consistent);
    ck_assert_uint_gt(check_whole_space(truth, heuristic), 1);
}
END_TEST

typedef struct {
    uint32_t hamming, manhattan, conflict;
} Definitions;

static bool is_counted(const Problem *problem, uint64_t counted, uint32_t tile) {
    return tile != problem->blank_home && (counted == UINT64_MAX || (counted >> tile & 1));
}

/* The line's own tiles, less the most of them that are in order. */
static uint32_t must_leave(const Problem *problem, uint64_t counted, uint32_t first, uint32_t stride, uint32_t length) {
    uint32_t own[NPDB_MAX_SIDE], run[NPDB_MAX_SIDE], count = 0, longest = 0;
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t tile = problem->tiles[first + i * stride];
        if (is_counted(problem, counted, tile) && tile >= first && (tile - first) % stride == 0 &&
            (tile - first) / stride < length)
            own[count++] = tile;
    }
    for (uint32_t i = 0; i < count; i++) {
        run[i] = 1;
        for (uint32_t j = 0; j < i; j++)
            if (own[j] < own[i]) run[i] = max_u32(run[i], run[j] + 1);
        longest = max_u32(longest, run[i]);
    }
    return count - longest;
}

static Definitions by_definition(const Problem *problem, uint64_t counted) {
    const Shape shape = problem->shape;
    Definitions values = {0};
    for (uint32_t cell = 0; cell < shape_cells(shape); cell++) {
        if (!is_counted(problem, counted, problem->tiles[cell])) continue;
        values.hamming += problem->tiles[cell] != cell;
        values.manhattan += shape_distance(shape, cell, problem->tiles[cell]);
    }
    values.conflict = values.manhattan;
    for (uint32_t row = 0; row < shape.height; row++)
        values.conflict += 2 * must_leave(problem, counted, row * shape.width, 1, shape.width);
    for (uint32_t column = 0; column < shape.width; column++)
        values.conflict += 2 * must_leave(problem, counted, column, shape.width, shape.height);
    return values;
}

/* Walks on by updates, and returns the value at the end, where it must be the value from scratch. */
static uint32_t value_after_walk(const Heuristic *heuristic, Problem *problem, Random *random) {
    g_autofree char *states = g_malloc(2 * heuristic->state_size);
    Cost value = heuristic->start(heuristic, problem->tiles, states), from_scratch = 0;
    for (uint32_t done = 0; done < 20000;) {
        const Move move = random_below(random, MOVE_COUNT);
        const uint32_t to = problem->blank;
        if (shape_step(problem->shape, to, move) == NO_CELL) continue;
        problem_move(problem, move);
        value =
            heuristic->update(heuristic, problem->tiles, problem->blank, to, states + done % 2 * heuristic->state_size,
                              states + (done + 1) % 2 * heuristic->state_size);
        done++;
    }
    ck_assert_ok(heuristic_value(heuristic, problem->tiles, &from_scratch));
    ck_assert_uint_eq(value, from_scratch);
    return value;
}

/* Each row is shuffled, so that conflicts reach across the whole of a long line. */
static Problem shuffled_problem(const npdb_board *goal, Random *random) {
    Problem problem;
    ck_assert_ok(problem_init(&problem, goal, goal, NULL));
    for (uint32_t cell = 0; cell < shape_cells(goal->shape); cell++) {
        const uint32_t other = cell - random_below(random, cell % goal->shape.width + 1);
        problem.tiles[cell] = problem.tiles[other];
        problem.tiles[other] = cell;
    }
    for (problem.blank = 0; problem.tiles[problem.blank] != problem.blank_home;) problem.blank++;
    return problem;
}

static const Shape SHAPES[] = {{4, 4}, {5, 3}, {2, 6}, {8, 8}, {64, 2}, {65, 3}, {2, 256}, {256, 2}, {256, 256}};

START_TEST(values_follow_their_definitions_on_any_shape) {
    Random random = {_i};
    g_autoptr(npdb_board) goal = goal_of("spiral", SHAPES[_i].width, SHAPES[_i].height);
    Problem problem = shuffled_problem(goal, &random);
    g_autoptr(Heuristic) hamming = open_heuristic("hamming", goal);
    g_autoptr(Heuristic) manhattan = open_heuristic("manhattan", goal);
    g_autoptr(Heuristic) conflict = open_heuristic("linear-conflict", goal);
    uint32_t value = value_after_walk(conflict, &problem, &random);
    ck_assert_uint_eq(value, by_definition(&problem, UINT64_MAX).conflict);
    value = value_after_walk(manhattan, &problem, &random);
    ck_assert_uint_eq(value, by_definition(&problem, UINT64_MAX).manhattan);
    value = value_after_walk(hamming, &problem, &random);
    ck_assert_uint_eq(value, by_definition(&problem, UINT64_MAX).hamming);
    const uint32_t entries = line_counts_entries(max_u32(goal->shape.width, goal->shape.height),
                                                 min_u32(goal->shape.width, goal->shape.height));
    if (entries && entries <= 400000) {
        g_autoptr(Heuristic) sharper = open_heuristic("walking-conflict", goal);
        value = value_after_walk(sharper, &problem, &random);
        ck_assert_uint_ge(value, by_definition(&problem, UINT64_MAX).manhattan);
        g_autoptr(Heuristic) walking = open_heuristic("walking-distance", goal);
        value = value_after_walk(walking, &problem, &random);
        ck_assert_uint_ge(value, by_definition(&problem, UINT64_MAX).manhattan);
    }
    problem_free(&problem);
}
END_TEST

START_TEST(a_subset_counts_only_its_own_tiles) {
    Random random = {_i};
    g_autoptr(npdb_board) goal = goal_of("0-first", 8 - _i, 8 - _i % 3);
    const uint64_t counted = random_next(&random);
    Problem problem = shuffled_problem(goal, &random);
    g_autoptr(Heuristic) heuristic = NULL;
    ck_assert_ok(linear_conflict_open_subset(&problem, counted, &heuristic));
    const uint32_t value = value_after_walk(heuristic, &problem, &random);
    ck_assert_uint_eq(value, by_definition(&problem, counted).conflict);
    problem_free(&problem);
}
END_TEST

/* The ways to fill a square matrix from this cell on. Its first row sums to one less than the others, and `columns`
 * holds what each column still lacks. */
static uint32_t count_matrices(uint32_t *columns, uint32_t lines, uint32_t length, uint32_t cell, uint32_t row_lacks) {
    if (cell == (lines - 1) * lines) return 1;
    const uint32_t column = cell % lines, most = min_u32(row_lacks, columns[column]);
    const bool ends_row = column + 1 == lines;
    uint32_t count = 0;
    for (uint32_t entry = ends_row ? row_lacks : 0; entry <= most; entry++) {
        columns[column] -= entry;
        count += count_matrices(columns, lines, length, cell + 1, ends_row ? length : row_lacks - entry);
        columns[column] += entry;
    }
    return count;
}

START_TEST(walking_tables_have_room_for_exactly_their_states) {
    for (uint32_t lines = 2; lines <= MAX_COUNTED_LINES; lines++)
        for (uint32_t length = 2; line_counts_entries(lines, length); length++) {
            uint32_t columns[MAX_COUNTED_LINES] = {length - 1, length, length, length, length, length, length};
            const LineCounts *index;
            ck_assert_ok(line_counts_share(&resources, (LineShape){lines, length, length % 2}, &index));
            ck_assert_uint_eq(index->entries, line_counts_entries(lines, length));
            ck_assert_uint_eq(line_counts_entries(lines, length),
                              lines * count_matrices(columns, lines, length, 0, length - 1));
        }
}
END_TEST

/* Takahashi's table for the 15-puzzle has 24,964 entries, and its largest is 35. */
START_TEST(the_walking_table_of_the_fifteen_puzzle_is_the_published_one) {
    const Identity identity = identity_of_walking((LineShape){4, 4, 3});
    const Table *table;
    ck_assert_ok(provider_open_unsaved(&resources, &identity, &table));
    uint64_t entries = 0, largest = table_largest(&table->image.header);
    for (uint32_t value = 0; value <= largest; value++) entries += table->image.header.histogram[value];
    ck_assert_uint_eq(entries, 24964);
    ck_assert_uint_eq(largest, 35);
}
END_TEST

/* Every tile is in its row, but one must leave the first, so the blank must go up there and back. */
START_TEST(a_conflict_costs_a_walk_that_has_no_room_for_it) {
    g_autoptr(npdb_result) plain = solve_text("2 3 1/4 5 6/7 8 0", "0-last", "heuristic=walking-distance");
    g_autoptr(npdb_result) sharper = solve_text("2 3 1/4 5 6/7 8 0", "0-last", "heuristic=walking-conflict");
    ck_assert_int_eq(FIGURE(sharper, INITIAL_H), FIGURE(plain, INITIAL_H) + 2);
}
END_TEST

START_TEST(a_stored_walking_table_opens_as_it_was_built) {
    const Identity identity = identity_of_walking((LineShape){3, 3, 0});
    const Table *stored;
    TableImage image;
    ck_assert_int_eq(WALKING_TABLE.build(&resources, &identity, &image), NPDB_OK);
    ck_assert_int_eq(provider_open(&resources, &identity, &stored), NPDB_OK);
    ck_assert_mem_eq(stored->image.entries, image.entries, 105 * sizeof(uint32_t));
    image_free(&image);
}

START_TEST(walking_distance_refuses_what_cannot_fit) {
    const Shape shapes[] = {{6, 5}, {8, 2}, {3, 6}, {256, 256}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        g_autoptr(npdb_board) goal = goal_of("0-last", shapes[i].width, shapes[i].height);
        Heuristic *heuristic = NULL;
        ck_assert_int_eq(try_heuristic("max(manhattan, walking-distance)", goal, &heuristic), NPDB_ERROR_INPUT);
        ck_assert_ptr_nonnull(strstr(npdb_error_message(), "too large"));
    }
}
END_TEST

Suite *test_suite(void) {
    TCase *test_case = NULL;
    Suite *suite = lab_suite("values", &test_case);
    tcase_add_loop_test(test_case, the_truth_has_the_published_layers, 0, COUNT_OF(LAYERS));
    tcase_add_loop_test(test_case, every_heuristic_is_admissible_incremental_and_as_consistent_as_it_says, 0,
                        SMALL_GOAL_COUNT);
    tcase_add_test(test_case, classic_tables_are_not_consistent);
    tcase_add_loop_test(test_case, values_follow_their_definitions_on_any_shape, 0, COUNT_OF(SHAPES));
    tcase_add_loop_test(test_case, a_subset_counts_only_its_own_tiles, 0, 6);
    tcase_add_test(test_case, a_conflict_costs_a_walk_that_has_no_room_for_it);
    tcase_add_test(test_case, walking_tables_have_room_for_exactly_their_states);
    tcase_add_test(test_case, the_walking_table_of_the_fifteen_puzzle_is_the_published_one);
    tcase_add_test(test_case, a_stored_walking_table_opens_as_it_was_built);
    tcase_add_test(test_case, walking_distance_refuses_what_cannot_fit);
    return suite;
}
