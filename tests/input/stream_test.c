/* Random boards in many styles, encodings, pipes and limits. */
#include <string.h>
#include <unistd.h>

#include "base/random.h"
#include "input/listing.h"
#include "support/support.h"
#include "text/text.h"

#define A "1 2 3/4 5 6/7 0 8"

typedef struct {
    const char *head, *open, *between_tiles, *between_rows, *close, *blank;
    bool square, sized; /* it suits only squares; a line gives the sides */
} Style;

static const Style STYLES[] = {
    {"", "", " ", "/", "\n", "0"},
    {"", "", " ", "\n", "\n\n", "0"},
    {"", "", "\t", "\r\n", "\r\n", "_"},
    {"", "", " ", "\n", "\n", "0", .sized = true},
    {"", "", ";", "\n", "\n;;\n", ""},
    {"", "| ", " | ", " |\n| ", " |\n\n", " "},
    {"", "", " ", " ", "\n", "0", .square = true},
    {"", "", "\n", "\n", "\n\n", "0", .square = true},
    {"", "[[", ", ", "],\n [", "]]\n", "0"},
    {"", "{{", ",", "},{", "}};\n", "-1"},
    {"note,board\n", "x,\"", ",", "/", "\"\n", "0"},
    {"", "{\"board\": [[", ", ", "], [", "]]}\n", "null"},
};

/* Boards near the goal have rows that look like boards, so half of them are shuffled only a little. */
static void append_board(GString *input, GString *listing, const Style *style, uint32_t width, uint32_t height,
                         Random *random) {
    const uint32_t cells = width * height;
    uint32_t *tiles = g_new(uint32_t, cells);
    for (uint32_t cell = 0; cell < cells; cell++) tiles[cell] = cell;
    for (uint32_t swaps = random_below(random, 2) ? 2 * cells : 1; swaps > 0; swaps--) {
        const uint32_t a = random_below(random, cells), b = random_below(random, cells), tile = tiles[a];
        tiles[a] = tiles[b], tiles[b] = tile;
    }
    if (style->sized) g_string_append_printf(input, "%u %u\n", height, width);
    if (listing->len) g_string_append(listing, " | ");
    for (uint32_t cell = 0; cell < cells; cell++) {
        g_string_append(input, !cell ? style->open : cell % width ? style->between_tiles : style->between_rows);
        g_string_append_printf(listing, "%s%u", !cell ? "" : cell % width ? " " : "/", tiles[cell]);
        if (tiles[cell]) g_string_append_printf(input, "%u", tiles[cell]);
        if (!tiles[cell]) g_string_append(input, style->blank);
    }
    g_string_append(input, style->close);
    g_free(tiles);
}

START_TEST(random_boards_come_back) {
    const Style *style = &STYLES[_i];
    Random random = {_i};
    for (int round = 0; round <= 400; round++) {
        g_autoptr(GString) input = g_string_new(style->head), listing = g_string_new(NULL);
        const uint32_t width = round == 400 ? NPDB_MAX_SIDE : 2 + random_below(&random, round % 2 ? 3 : 9);
        const uint32_t height = style->square || round == 400 ? width : 2 + random_below(&random, 4);
        for (uint32_t count = 1 + random_below(&random, 3); count > 0; count--)
            append_board(input, listing, style, width, height, &random);
        expect_listing(listing_of_bytes(input->str, -1, NULL), listing->str, input->str);
    }
}
END_TEST

START_TEST(wide_encodings_are_read) {
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    g_autoptr(GString) input = g_string_new("\ufeffid\tboard\r\n"), listing = g_string_new(NULL);
    for (int row = 0; row < 3000; row++) {
        g_string_append(input, "é🧩\t" A "\r\n");
        g_string_append(listing, row ? " | é🧩: " A : "é🧩: " A);
    }
    gsize written;
    g_autofree char *bytes = g_convert(input->str, -1, encodings[_i], "UTF-8", NULL, &written, NULL);
    const gssize size = (gssize)written;
    expect_listing(listing_of_bytes(bytes, size, NULL), listing->str, encodings[_i]);
    if (_i < 2) expect_listing(listing_of_bytes(bytes + 2, size - 2, NULL), listing->str, "no mark");
    expect_listing(listing_of_bytes(bytes, size - 1, NULL), g_string_append(listing, " | !*damaged")->str, "cut");
}
END_TEST

/* Only so much has been written, and the pipe stays open: a source that waits for more never returns. */
START_TEST(a_pipe_is_answered_as_it_arrives) {
    static const struct {
        const char *options, *writes[3], *listings[3];
    } talks[] = {
        {NULL, {A "\n", "1 2/2 0\r", "\n\n# next\n" A "\n\n# and\n"}, {A, "!*line 2*", A}},
        {NULL, {"{\"board\": \"" A "\"}\n", "{\"board\": [1, 2\n", "{\"board\": \"1\"}\n"}, {A, "!*line 2*", "!*"}},
        {"size=3", {"1 2 3 4 5 6 7 0 8\n", "1 2 3 4 5 6 7\n", "1 2 3\n4 5 6\n7 0 8\n"}, {A, "!*7 tiles*", A}},
        {"size=3", {"8 1 2 3 4 5 6 7 0 8\n", "123456708\n", "x: 1 2 3 4 5 6 7 0 8\n"}, {"!*could be*", A, "x: " A}},
        {"size=2", {"1 2 3 0\n", "1230\n", "[1, 2, 3, 3]\n"}, {"1 2/3 0", "1 2/3 0", "!*twice*"}},
        {"input-format=line", {"1 2 3 4 5 6 7 0 8\n", "1 2 3 0\n", "1 2 3\n"}, {A, "1 2/3 0", "!*"}},
        {NULL, {"id,board\na," A "\n", "b,\"1\"\n", "\"c\",\"" A "\"\n"}, {"a: " A, "!*line 3*", "c: " A}},
        {NULL, {"1 2 3\n4 5 6\n7 0 8\n\n", "3\n1 2 3\n4 5 6\n7 0 8\n", "[[1, 2],\n[3, 0]]\n"}, {A, A, "1 2/3 0"}},
    };
    for (size_t talk = 0; talk < G_N_ELEMENTS(talks); talk++) {
        int ends[2];
        ck_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
        g_autoptr(BoardSource) source = source_with(talks[talk].options);
        source_add_argument(source, "-");
        for (unsigned turn = 0; turn < 3; turn++) {
            const char *text = talks[talk].writes[turn];
            ck_assert_int_eq(write(ends[1], text, strlen(text)), strlen(text));
            alarm(20);
            g_autoptr(BoardEntry) entry = source_next(source);
            expect_listing(listing_of_entry(entry, turn + 1), talks[talk].listings[turn], text);
        }
        close(ends[1]);
        ck_assert_ptr_null(source_next(source));
    }
}
END_TEST

START_TEST(only_what_is_read_has_a_limit) {
    static const struct {
        const char *before, *repeated, *after, *listing;
    } cases[] = {
        {"", "1", "\n" A, "!f, line 1: the line is past the limit* | " A},
        {"", "1 ", "\n" A, "!f, line 1: the line is past the limit* | " A},
        {"", "[", "\n" A, "!f, line 1: the line is past the limit* | " A},
        {"board,moves,id\n" A ",", "UD", ",a\n" A ",,b", "a: " A " | b: " A},
        {"board,moves,id\n" A ",\"", "U,", "\",a\n" A ",,b", "a: " A " | b: " A},
        {"board,id\n", "1 ", ",a\n" A ",b", "!f, line 2: a cell is past the limit* | b: " A},
        {"{\"moves\": \"", "UD", "\", \"board\": \"" A "\"}", A},
        {"{\"solutions\": [", "\"UD\",", "\"\"], \"board\": \"" A "\"}", A},
        {"{\"board\": \"", "1 ", "\"}\n{\"board\": \"" A "\"}", "!f, line 1: *past the limit* | " A},
        {"{\"x\": ", "[", "\n{\"board\": \"" A "\"}", "!f, line 1: *past the limit* | " A},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(GString) input = g_string_new(cases[index].before);
        while (input->len < MAX_LINE + 1000) g_string_append(input, cases[index].repeated);
        g_string_append(input, cases[index].after);
        expect_listing(listing_of_bytes(input->str, -1, NULL), cases[index].listing, cases[index].before);
    }
}
END_TEST

START_TEST(a_board_past_the_limit_is_one_fault) {
    static const uint32_t sides[][2] = {{257, 3}, {3, 257}, {300, 300}, {2, 1000}};
    Random random = {1};
    g_autoptr(GString) input = g_string_new(NULL), unused = g_string_new(NULL);
    append_board(input, unused, &STYLES[_i % 2], sides[_i / 2][0], sides[_i / 2][1], &random);
    g_autofree char *listing = listing_of_bytes(g_string_append(input, A)->str, -1, NULL);
    ck_assert(strstr(listing, "256") || strstr(listing, "65536"));
    expect_listing(g_steal_pointer(&listing), "!f, line 1: * | " A, input->str);
}
END_TEST

START_TEST(binary_data_is_refused) {
    static const char zip[30] = "PK\3\4\x14", stray[] = "1 2/3 0\n1 2\0/3 0\n" A;
    expect_listing(listing_of_bytes(zip, sizeof zip, NULL), "!f: this is not text*", "zip");
    expect_listing(listing_of_bytes(stray, sizeof stray - 1, NULL), "1 2/3 0 | !f, line 2: *is no tile | " A, "stray");
    BoardSource *source = source_with(NULL);
    source_add_file(source, "/dev/zero");
    expect_listing(listing_of_source(source), "!/dev/zero: this is not text*", "/dev/zero");
}
END_TEST

Suite *test_suite(void) {
    TCase *test_case;
    Suite *suite = suite_with_case("stream", &test_case);
    tcase_add_loop_test(test_case, random_boards_come_back, 0, G_N_ELEMENTS(STYLES));
    tcase_add_loop_test(test_case, wide_encodings_are_read, 0, 4);
    tcase_add_test(test_case, a_pipe_is_answered_as_it_arrives);
    tcase_add_test(test_case, only_what_is_read_has_a_limit);
    tcase_add_loop_test(test_case, a_board_past_the_limit_is_one_fault, 0, 8);
    tcase_add_test(test_case, binary_data_is_refused);
    return suite;
}
