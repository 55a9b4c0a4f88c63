#include "output/notation.h"

#include <string.h>

#include "output/drawing.h"

static const struct {
    const char *name, *meaning;
} NOTATIONS[] = {
    [NOTATION_BLANK] = {"blank", "the blank goes Up, Down, Left or Right"},
    [NOTATION_TILE] = {"tile", "a tile goes Up, Down, Left or Right"},
    [NOTATION_NUMBERS] = {"numbers", "the tiles to slide into the blank"},
};

const char *notation_name(Notation notation) { return NOTATIONS[notation].name; }

const char *notation_meaning(Notation notation) { return NOTATIONS[notation].meaning; }

static char *write_numbers(const npdb_board *board, const char *moves) {
    npdb_board *moving = board_duplicate(board);
    GString *text = g_string_new(NULL);
    for (; *moves; moves++) {
        const uint32_t vacated = npdb_board_blank(moving);
        npdb_board_move(moving, *moves);
        g_string_append_printf(text, text->len ? " %u" : "%u", npdb_board_tiles(moving)[vacated]);
    }
    npdb_board_free(moving);
    return g_string_free(text, FALSE);
}

char *notation_write(Notation notation, const npdb_board *board, const char *moves) {
    static const char letters[] = "ULRD", opposites[] = "DRLU";
    if (notation == NOTATION_NUMBERS) return write_numbers(board, moves);
    char *text = g_strdup(moves);
    for (char *move = text; notation == NOTATION_TILE && *move; move++)
        *move = opposites[strchr(letters, *move) - letters];
    return text;
}
