/* What tables and automata hold, against naive searches and known figures. */
#include "support/rig.h"
#include "support/truth.h"
#include "table/build/build.h"
#include "table/build/verify.h"

/* A board of up to 16 cells, four bits a cell: a pattern's tile as its goal cell, and two marks that no such tile has.
 */
typedef struct {
    Shape shape;
    uint64_t pattern;
    uint32_t blank_home, other;
} Abstraction;

static uint64_t abstract(const Abstraction *abstraction, const uint16_t *tiles, bool with_blank) {
    uint64_t key = 0;
    for (uint32_t cell = 0; cell < shape_cells(abstraction->shape); cell++) {
        const bool kept =
            abstraction->pattern >> tiles[cell] & 1 || (with_blank && tiles[cell] == abstraction->blank_home);
        key |= (uint64_t)(kept ? tiles[cell] : abstraction->other) << 4 * cell;
    }
    return key;
}

static uint32_t unpack(const Abstraction *abstraction, uint64_t key, uint16_t *tiles) {
    uint32_t blank = 0;
    for (uint32_t cell = 0; cell < shape_cells(abstraction->shape); cell++) {
        tiles[cell] = key >> 4 * cell & 15;
        if (tiles[cell] == abstraction->blank_home) blank = cell;
    }
    return blank;
}

static bool lower(GHashTable *values, uint64_t key, uint32_t value) {
    gpointer known;
    if (g_hash_table_lookup_extended(values, GSIZE_TO_POINTER(key), NULL, &known) && GPOINTER_TO_UINT(known) <= value)
        return false;
    g_hash_table_insert(values, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(value));
    return true;
}

/* The fewest moves of the pattern's tiles, for each place of them and of the blank. */
static GHashTable *naive_values(const Abstraction *abstraction) {
    uint16_t tiles[16];
    for (uint16_t cell = 0; cell < 16; cell++) tiles[cell] = cell;
    GHashTable *values = g_hash_table_new(NULL, NULL);
    GQueue queue = G_QUEUE_INIT;
    lower(values, abstract(abstraction, tiles, true), 0);
    g_queue_push_tail(&queue, GSIZE_TO_POINTER(abstract(abstraction, tiles, true)));
    while (queue.length) {
        gpointer key = g_queue_pop_head(&queue);
        for (Move move = MOVE_UP; move < MOVE_COUNT; move++) {
            const uint32_t blank = unpack(abstraction, GPOINTER_TO_SIZE(key), tiles),
                           next = shape_step(abstraction->shape, blank, move);
            if (next == NO_CELL) continue;
            const uint32_t cost = abstraction->pattern >> tiles[next] & 1;
            tiles[blank] = tiles[next];
            tiles[next] = abstraction->blank_home;
            const uint64_t moved = abstract(abstraction, tiles, true);
            if (lower(values, moved, GPOINTER_TO_UINT(g_hash_table_lookup(values, key)) + cost))
                (cost ? g_queue_push_tail : g_queue_push_head)(&queue, GSIZE_TO_POINTER(moved));
        }
    }
    return values;
}

static const struct {
    uint32_t width, height, blank_home;
    uint64_t pattern;
} SMALL[] = {
    {2, 2, 3, 0x7},   {3, 2, 0, 0x3e},  {2, 3, 2, 0x39},   {4, 2, 7, 0x7f},  {2, 4, 3, 0xe5},
    {3, 3, 4, 0x0aa}, {3, 3, 0, 0x00a}, {3, 3, 1, 0x1f4},  {3, 3, 8, 0x001}, {4, 3, 5, 0xc03},
    {3, 4, 0, 0x80e}, {5, 2, 4, 0x16b}, {4, 4, 9, 0x8005},
};

START_TEST(tables_equal_a_naive_search) {
    Abstraction abstraction = {{SMALL[_i].width, SMALL[_i].height}, SMALL[_i].pattern, SMALL[_i].blank_home, 0};
    abstraction.other = lowest_bit(~(abstraction.pattern | bit_at(abstraction.blank_home)));
    Rig rig = rig_new("threads=2");
    View zero_aware, classic;
    ck_assert_ok(view_open(rig.resources, abstraction.shape, abstraction.pattern, abstraction.blank_home, &zero_aware));
    Symmetry symmetry;
    const Identity identity =
        identity_of_pattern(&CLASSIC_TABLE, abstraction.shape, abstraction.pattern, abstraction.blank_home, &symmetry);
    const Table *table;
    ck_assert_ok(provider_open(rig.resources, &identity, &table));
    view_init(&classic, table, abstraction.shape, abstraction.pattern, symmetry);
    GHashTable *values = naive_values(&abstraction), *least = g_hash_table_new(NULL, NULL);
    for (int round = 0; round < 2; round++) {
        GHashTableIter each;
        gpointer key, value;
        for (g_hash_table_iter_init(&each, values); g_hash_table_iter_next(&each, &key, &value);) {
            uint16_t tiles[16];
            const uint32_t blank = unpack(&abstraction, GPOINTER_TO_SIZE(key), tiles);
            const uint64_t placement = abstract(&abstraction, tiles, false);
            lower(least, placement, GPOINTER_TO_UINT(value));
            const uint32_t wanted =
                GPOINTER_TO_UINT(round ? g_hash_table_lookup(least, GSIZE_TO_POINTER(placement)) : value);
            const uint32_t found = view_locate(round ? &classic : &zero_aware, tiles, blank).value;
            if (found != wanted) ck_abort_msg("round %d: %p has %u, not %u", round, key, found, wanted);
        }
    }
    ck_assert_ok(verify_pattern(rig.resources, zero_aware.table, "the table"));
    ck_assert_ok(verify_pattern(rig.resources, classic.table, "the table"));
    g_hash_table_unref(values);
    g_hash_table_unref(least);
    rig_free(rig);
}
END_TEST

/* From an independent builder. */
static const struct {
    uint32_t side;
    uint64_t pattern, entries;
    uint32_t largest;
    double mean;
} KNOWN[] = {
    {4, 0x00fe, 139849920, 34, 21.3179}, {4, 0xff00, 1425191040, 38, 24.4763}, {5, 0x1c62, 181008000, 35, 20.0335}};

START_TEST(large_tables_have_the_known_figures) {
    Rig rig = rig_new("threads=2");
    Symmetry symmetry;
    const Identity identity =
        identity_of_pattern(&PDB_TABLE, (Shape){KNOWN[_i].side, KNOWN[_i].side}, KNOWN[_i].pattern, 0, &symmetry);
    TableImage image;
    ck_assert_ok(build_table(rig.resources, &identity, &image));
    double sum = 0;
    for (uint32_t value = 0; value < HISTOGRAM_SIZE; value++)
        sum += (double)npdb_table_histogram(&image.header, value) * value;
    ck_assert_uint_eq(npdb_table_get(&image.header, NPDB_TABLE_ENTRIES), KNOWN[_i].entries);
    ck_assert_uint_eq(npdb_table_get(&image.header, NPDB_TABLE_LARGEST), KNOWN[_i].largest);
    ck_assert_double_eq_tol(sum / KNOWN[_i].entries, KNOWN[_i].mean, 0.00005);
    image_free(&image);
    rig_free(rig);
}
END_TEST

START_TEST(wide_boards_and_long_patterns_pass_the_proof) {
    static const Identity identities[] = {
        {&PDB_TABLE, {8, 8}, .pattern = 0x8000000000000102, .blank = ~(uint64_t)0x8000000000000103},
        {&CLASSIC_TABLE, {2, 32}, .pattern = 0x7, .blank = ~(uint64_t)0x7},
        {&PDB_TABLE, {2, 5}, .pattern = 0x3fe, .blank = 0x1},
        {&PDB_TABLE, {6, 6}, .pattern = 0x30c, .blank = 0xffffffcf3},
    };
    Rig rig = rig_new("threads=2");
    const Table *table;
    ck_assert_ok(provider_open(rig.resources, &identities[_i], &table));
    ck_assert_ok(verify_pattern(rig.resources, table, "the table"));
    rig_free(rig);
}
END_TEST

static TableImage built_with(Rig rig, const TableKind *kind, bool avx2) {
    TableImage image;
    rig.resources->runtime->avx2 &= avx2;
    ck_assert_ok(build_table(rig.resources, &(Identity){kind, {3, 4}, .pattern = 0xf0e, .blank = 0x001}, &image));
    return image;
}

START_TEST(threads_and_code_paths_give_the_same_bytes) {
    Rig one = rig_new("threads=1"), other = rig_new("threads=%d", _i < 2 ? 5 : 1);
    const TableKind *kind = _i % 2 ? &CLASSIC_TABLE : &PDB_TABLE;
    TableImage first = built_with(one, kind, true), second = built_with(other, kind, _i < 2);
    ck_assert_uint_eq(first.header.bytes, second.header.bytes);
    ck_assert(memcmp(first.entries, second.entries, first.header.bytes) == 0);
    ck_assert_mem_eq(first.header.histogram, second.header.histogram, sizeof first.header.histogram);
    image_free(&first);
    image_free(&second);
    rig_free(one);
    rig_free(other);
}
END_TEST

/* Counts the shortest paths that the automaton lets through to each board, and returns how many longer ones it lets
 * through within its depth. */
static uint32_t follow(const Truth *truth, const Automaton *automaton, uint32_t board, AutomatonState state,
                       uint32_t length, uint32_t depth, uint32_t *paths) {
    if (truth->boards[board].distance != length) return length <= depth;
    paths[board]++;
    uint32_t detours = 0;
    for (uint32_t moves = automaton_moves(state); moves; moves &= moves - 1)
        detours += follow(truth, automaton, truth->boards[board].next[lowest_bit(moves)],
                          automaton_next(automaton, state, lowest_bit(moves)), length + 1, depth, paths);
    return detours;
}

START_TEST(the_automaton_keeps_a_shortest_path_to_every_board) {
    static const char *const goals[] = {"1 2 3/4 5 6/7 8 0", "1 0 2/3 4 5/6 7 8", "1 2 3/8 0 4/7 6 5",
                                        "1 2 0 3/4 5 6 7", "1 2/3 0"};
    const uint32_t depth = _i % 2 ? 16 : 9;
    Truth *truth = truth_new(goals[_i / 2]);
    Rig rig = rig_new("threads=1");
    Automaton automaton;
    ck_assert_ok(automaton_open(rig.resources, truth->goal->shape, depth, &automaton));
    uint32_t *paths = g_new0(uint32_t, truth->count);
    ck_assert_uint_eq(follow(truth, &automaton, 0, automaton.starts[truth->goal->blank], 0, depth, paths), 0);
    for (uint32_t board = 0; board < truth->count; board++)
        if (!paths[board] || (truth->boards[board].distance <= depth && paths[board] > 1))
            ck_abort_msg("%u paths to a board at %u", paths[board], truth->boards[board].distance);
    g_free(paths);
    rig_free(rig);
    truth_free(truth);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests;
    Suite *suite = suite_with_case("table values", &tests);
    tcase_add_loop_test(tests, tables_equal_a_naive_search, 0, G_N_ELEMENTS(SMALL));
    tcase_add_loop_test(tests, large_tables_have_the_known_figures, 0, G_N_ELEMENTS(KNOWN));
    tcase_add_loop_test(tests, wide_boards_and_long_patterns_pass_the_proof, 0, 4);
    tcase_add_loop_test(tests, threads_and_code_paths_give_the_same_bytes, 0, 4);
    tcase_add_loop_test(tests, the_automaton_keeps_a_shortest_path_to_every_board, 0, 10);
    return suite;
}
