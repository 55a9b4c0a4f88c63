#include "output/animation.h"

#include "output/amounts.h"
#include "output/drawing.h"

enum { CELL = 60, GAP = 3, MARGIN = 8, CAPTION = 26, CAPTION_WIDTH = 256, PAUSE_STEPS = 5 };

static const double STEP_SECONDS = 0.3, MOVING_SHARE = 0.75;

/* Where one tile is, and when. Times are shares of the whole. */
typedef struct {
    GString *places, *times;
} Track;

static void add_key(Track *track, uint32_t width, uint32_t cell, double time) {
    const char *gap = track->times->len ? ";" : "";
    g_string_append_printf(track->places, "%s%u %u", gap, cell % width * CELL, cell / width * CELL);
    g_string_append_printf(track->times, "%s%s", gap, g_ascii_formatd((char[16]){0}, 16, "%.7f", time));
}

static size_t count_steps(const char *moves, bool whole_slides) {
    size_t steps = 0;
    for (const char *move = moves; *move; move++) steps += !whole_slides || move[1] != *move;
    return steps;
}

/* Tracks are by the cell where their tile starts. Returns the seconds of the whole. */
static double follow_tiles(Track *tracks, const npdb_board *start, const char *moves, bool whole_slides) {
    const uint32_t width = npdb_board_width(start), cells = width * npdb_board_height(start);
    const double steps = (double)count_steps(moves, whole_slides) + 2 * PAUSE_STEPS;
    g_autoptr(npdb_board) board = board_duplicate(start);
    g_autofree uint32_t *track_at = g_new(uint32_t, cells);
    for (uint32_t cell = 0; cell < cells; cell++) add_key(&tracks[track_at[cell] = cell], width, cell, 0);
    for (double step = PAUSE_STEPS; *moves; step += !whole_slides || moves[1] != *moves, moves++) {
        const uint32_t to = npdb_board_blank(board);
        npdb_board_move(board, *moves);
        const uint32_t from = npdb_board_blank(board);
        add_key(&tracks[track_at[to] = track_at[from]], width, from, step / steps);
        add_key(&tracks[track_at[to]], width, to, (step + MOVING_SHARE) / steps);
    }
    for (uint32_t cell = 0; cell < cells; cell++)
        if (cell != npdb_board_blank(board)) add_key(&tracks[track_at[cell]], width, cell, 1);
    return steps * STEP_SECONDS;
}

/* A tile has the colour of its row in the goal, and grey if the goal does not ask for it. */
static void append_tile(GString *text, const Record *record, uint32_t cell, const int *hues, const Track *track,
                        double seconds) {
    const uint32_t width = (uint32_t)record->width, tile = npdb_board_tiles(record->entry->board)[cell];
    g_string_append_printf(text,
                           "<g transform=\"translate(%u %u)\"><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" "
                           "rx=\"7\" fill=\"hsl(%d,%d%%,80%%)\"/>",
                           cell % width * CELL, cell / width * CELL, GAP, GAP, CELL - 2 * GAP, CELL - 2 * GAP,
                           hues[tile], hues[tile] ? 70 : 0);
    g_string_append_printf(text, "<text x=\"%d\" y=\"%d\" font-size=\"%d\">%u</text>", CELL / 2, CELL / 2 + 9,
                           tile < 1000 ? 26 : 16, tile);
    if (record->length > 0)
        g_string_append_printf(text,
                               "<animateTransform attributeName=\"transform\" type=\"translate\" dur=\"%ss\" "
                               "repeatCount=\"indefinite\" values=\"%s\" keyTimes=\"%s\"/>",
                               amount_decimal(seconds, 1).text, track->places->str, track->times->str);
    g_string_append(text, "</g>\n");
}

static void append_frame(GString *text, const Record *record) {
    const int across = (int)record->width * CELL + 2 * MARGIN, down = (int)record->height * CELL + 2 * MARGIN,
              whole = MAX(across, CAPTION_WIDTH);
    g_autoptr(GString) label = g_string_new("Board "), caption = g_string_new(record->status);
    draw_label(label, record->id);
    if (record->length >= 0) g_string_assign(caption, amount_of((uint64_t)record->length, "move").text);
    if (record->length >= 0 && !record->unit_cost)
        g_string_append_printf(caption, ", cost %s", amount_number(record->cost).text);
    if (record->optimal) g_string_append(caption, ", optimal");
    g_autofree char *title = g_markup_escape_text(label->str, -1);
    g_string_append_printf(
        text,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" font-family=\"sans-serif\" "
        "text-anchor=\"middle\" fill=\"#1c2430\">\n<title>%s: %s</title>\n",
        whole, down + CAPTION, MIN(whole, 900), title, caption->str);
    g_string_append_printf(text,
                           "<rect width=\"%d\" height=\"%d\" rx=\"12\"/>\n<text x=\"%d\" y=\"%d\" font-size=\"14\" "
                           "fill=\"#fff\">%s</text>\n<g transform=\"translate(%d %d)\">\n",
                           whole, down + CAPTION, whole / 2, down + CAPTION / 2, caption->str,
                           (whole - across) / 2 + MARGIN, MARGIN);
}

void animation_append(GString *text, const Record *record, bool whole_slides) {
    const npdb_board *board = record->entry->board;
    const uint32_t width = npdb_board_width(board), height = npdb_board_height(board), cells = width * height;
    g_autofree Track *tracks = g_new(Track, cells);
    g_autofree int *hues = g_new0(int, NPDB_ANY_TILE + 1);
    for (uint32_t cell = 0; cell < cells; cell++) {
        tracks[cell] = (Track){g_string_new(NULL), g_string_new(NULL)};
        hues[npdb_board_tiles(record->entry->goal)[cell]] = (int)(5 + cell / width * 280 / height);
    }
    const double seconds =
        follow_tiles(tracks, board, record->length > 0 ? npdb_result_moves(record->result, 0) : "", whole_slides);
    append_frame(text, record);
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (cell != npdb_board_blank(board)) append_tile(text, record, cell, hues, &tracks[cell], seconds);
        g_string_free(tracks[cell].places, TRUE);
        g_string_free(tracks[cell].times, TRUE);
    }
    g_string_append(text, "</g>\n</svg>\n");
}
