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

const char *notation_append(GString *text, MoveStyle style, npdb_board *board, const char *moves, size_t most) {
    static const char letters[] = "ULRD", opposites[] = "DRLU";
    if (style.notation == NOTATION_BLANK && !style.run_lengths) {
        g_string_append_len(text, moves, (gssize)strnlen(moves, most));
        return moves + strnlen(moves, most);
    }
    for (const char *first = moves; *moves && (size_t)(moves - first) < most;) {
        const char move = *moves;
        const uint32_t vacated = npdb_board_blank(board);
        uint32_t run = 0;
        do npdb_board_move(board, *moves++), run++;
        while (style.run_lengths && style.notation != NOTATION_NUMBERS && *moves == move);
        if (style.notation == NOTATION_NUMBERS)
            g_string_append_printf(text, *moves ? "%u " : "%u", npdb_board_tiles(board)[vacated]);
        else
            g_string_append_c(text,
                              style.notation == NOTATION_TILE ? opposites[strchr(letters, move) - letters] : move);
        if (run > 1) g_string_append_printf(text, "%u", run);
    }
    return moves;
}

char *notation_write(MoveStyle style, const npdb_board *board, const char *moves) {
    npdb_board *moving = board_duplicate(board);
    GString *text = g_string_new(NULL);
    notation_append(text, style, moving, moves, SIZE_MAX);
    npdb_board_free(moving);
    return g_string_free(text, FALSE);
}
