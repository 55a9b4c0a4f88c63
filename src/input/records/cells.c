#include "input/records/cells.h"

#include <string.h>

static bool ends_cell(Text *input, size_t offset, char delimiter) {
    const int byte = text_peek(input, offset);
    if (byte == ALIGNED && delimiter == ALIGNED) return text_peek(input, offset + 1) == ALIGNED;
    return byte == delimiter || byte == '\n' || byte == TEXT_END;
}

static void skip_spaces(Text *input) {
    while (text_peek(input, 0) == ' ') text_take(input);
}

/* Whether the quote ahead is closed where a cell ends. One that is not must not swallow the rows below it. A cell
 * that runs on past the view in one line is taken on trust. */
static bool quote_closes(Text *input, char delimiter) {
    bool one_line = true;
    for (size_t offset = 1;; offset++) {
        const int byte = text_peek(input, offset);
        if (byte < 0) return byte == TEXT_TOO_FAR && one_line;
        one_line &= byte != '\n';
        if (byte != '"' || text_peek(input, ++offset) == '"') continue;
        while (delimiter != ALIGNED && text_peek(input, offset) == ' ') offset++;
        return ends_cell(input, offset, delimiter) || text_peek(input, offset) == TEXT_TOO_FAR;
    }
}

static void keep(GString *text, int byte, CellState *state) {
    if (text && text->len < MAX_LINE)
        g_string_append_c(text, (char)byte);
    else if (text)
        *state = CELL_TOO_LONG;
}

static void take_quoted(Text *input, GString *text, CellState *state) {
    text_take(input);
    for (int byte = text_take(input); byte != TEXT_END; byte = text_take(input)) {
        if (byte == '"' && text_peek(input, 0) != '"') return;
        if (byte == '"') text_take(input);
        keep(text, byte, state);
    }
    *state = CELL_UNCLOSED;
}

bool cell_take(Text *input, char delimiter, GString *text, CellState *state) {
    if (text) g_string_truncate(text, 0);
    skip_spaces(input);
    const bool quoted = text_peek(input, 0) == '"' && quote_closes(input, delimiter);
    if (quoted) take_quoted(input, text, state);
    while (!ends_cell(input, 0, delimiter)) keep(quoted ? NULL : text, text_take(input), state);
    while (text && !quoted && text->len > 0 && text->str[text->len - 1] == ' ') g_string_truncate(text, text->len - 1);
    return text_take(input) == delimiter;
}

GPtrArray *cells_split(const char *line, size_t length, char delimiter, uint32_t most) {
    g_autoptr(Text) input = text_of_string(line, length);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    CellState state = CELL_SOUND;
    for (bool more = true; more;) {
        if (cells->len == most) return NULL;
        more = cell_take(input, delimiter, text, &state);
        g_ptr_array_add(cells, g_strndup(text->str, text->len));
    }
    return g_steal_pointer(&cells);
}
