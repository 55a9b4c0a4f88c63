#include "input/finding.h"

#include "input/chars.h"

enum { EXCERPT_LENGTH = 40 };

void finding_clear(Finding *finding) {
    g_free(finding->id);
    npdb_board_free(finding->board);
    npdb_board_free(finding->goal);
    g_free(finding->cause);
    *finding = NO_FINDING;
}

void finding_fail(Finding *finding, uint64_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(finding->cause);
    finding->cause = cause;
    finding->line = line;
}

char *text_excerpt(const char *text, size_t length) {
    size_t shown = MIN(length, EXCERPT_LENGTH);
    while (shown > EXCERPT_LENGTH - 4 && shown < length && (text[shown] & 0xc0) == 0x80) shown--;
    g_autofree char *valid = text_to_utf8(text, shown);
    GString *excerpt = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at))
        g_string_append_unichar(excerpt, g_unichar_iscntrl(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at));
    if (shown < length) g_string_append(excerpt, "...");
    return g_string_free(excerpt, FALSE);
}

const char *named_goal(const char *text) {
    static const char *const names[] = {"0-last", "0-first", "spiral"};
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++)
        if (g_ascii_strcasecmp(text, names[index]) == 0) return names[index];
    return NULL;
}

void goal_clear(Goal *goal) {
    npdb_board_free(goal->board);
    *goal = (Goal){0};
}

npdb_board *goal_in_size(const Goal *goal, Size size) {
    npdb_board *board = NULL;
    if (!goal->name && !size_equal(size_of(goal->board), size)) return NULL;
    const npdb_code code = goal->name ? npdb_board_named(goal->name, size.width, size.height, &board)
                                      : npdb_board_new(size.width, size.height, npdb_board_tiles(goal->board), &board);
    if (code != NPDB_OK) g_error("%s", npdb_error_message());
    return board;
}

void finding_aim(Finding *finding, const Goal *goal) {
    if (finding->cause || finding->goal || !goal_is_set(goal)) return;
    const Size size = size_of(finding->board);
    finding->goal = goal_in_size(goal, size);
    if (!finding->goal)
        finding_fail(finding, finding->line, "the board is %ux%u, but its goal is %ux%u", size.width, size.height,
                     npdb_board_width(goal->board), npdb_board_height(goal->board));
}
