#include "input/line.h"

#include <string.h>

#include "input/chars.h"
#include "input/rows.h"

enum { SMALLEST_FLAT = 8, MOST_LABEL_NUMBERS = 3, MOST_TITLE_NUMBERS = 5, SMALLEST_YEAR = 1900 };

/* Some of a line's tokens. One more always follows them. */
typedef struct {
    Token *tokens;
    uint32_t count;
} Span;

static Span span_after(Span span, uint32_t count) { return (Span){span.tokens + count, span.count - count}; }

static uint32_t count_words(Span span) {
    uint32_t words = 0;
    for (uint32_t index = 0; index < span.count; index++) words += span.tokens[index].tile == TILE_WORD;
    return words;
}

static uint32_t count_numbers(Span span) {
    uint32_t numbers = 0;
    for (uint32_t index = 0; index < span.count; index++) numbers += span.tokens[index].tile >= 0;
    return numbers;
}

Line *line_new(LineKind kind, uint64_t number) {
    Line *line = g_new(Line, 1);
    *line = (Line){.kind = kind, .number = number};
    return line;
}

void line_free(Line *line) {
    g_free(line->label);
    g_free(line->first);
    g_free(line->word);
    g_free(line->tiles);
    g_free(line->rows);
    g_free(line);
}

/* ---- Words ---- */

/* The choices are apart by spaces, with one at each end too. */
static bool token_among(const Token *token, const char *choices) {
    char word[24];
    if (token->length + 3 > sizeof word) return false;
    g_snprintf(word, sizeof word, " %.*s ", (int)token->length, token->text);
    return strcasestr(choices, word) != NULL;
}

static bool span_has(Span span, const char *choices) {
    for (uint32_t index = 0; index < span.count; index++)
        if (token_among(&span.tokens[index], choices)) return true;
    return false;
}

static const char GOAL_WORDS[] = " goal target goal_state goal_board ";

/* A full stop may follow it. */
static const char *goal_name_in(const Token *token) {
    g_autofree char *text =
        g_strndup(token->text, token->length - (token->length && token->text[token->length - 1] == '.'));
    return named_goal(text);
}

/* How many words a plain caption of a goal would not have. */
static uint32_t count_odd_words(Span span) {
    static const char stock[] = " the goal target final state board position positions configuration is for each "
                                "tile goal_state goal_board ";
    uint32_t count = 0;
    for (const Token *token = span.tokens; token < span.tokens + span.count; token++)
        count += token->tile < 0 && !token_among(token, stock) && !goal_name_in(token);
    return count;
}

static Topic topic_of(Span span) {
    Topic topic = {.start = span_has(span, " start starting initial start_state initial_state "),
                   .goal = span_has(span, GOAL_WORDS) ||
                           (span_has(span, " final ") && span_has(span, " state board position configuration ")),
                   .positions = span_has(span, " positions ") && span_has(span, " each ")};
    for (uint32_t index = 0; index < span.count && topic.goal && !topic.goal_name; index++)
        topic.goal_name = goal_name_in(&span.tokens[index]);
    topic.goal = topic.goal && count_odd_words(span) == 0;
    return topic;
}

/* "Goal: fewest moves" is just a title. "Goal (blank first):" has its board below, and "Goal: snail" is not passed
 * over. */
static Topic topic_of_title(Span span) {
    static const char telling[] = " blank empty zero first last snail clockwise corner centre center ";
    Topic topic = topic_of(span);
    if (topic.goal || !token_among(span.tokens, GOAL_WORDS) || !strchr(span.tokens[0].text, ':')) return topic;
    const bool leads_on = strchr(span.tokens[0].text, ':') > span.tokens[span.count - 1].text;
    topic.unclear = !leads_on && (topic.goal_name || count_odd_words(span) == 1 || span_has(span, telling));
    topic.goal = leads_on || topic.unclear;
    topic.goal_name = NULL;
    return topic;
}

static bool is_rule(Span span) {
    if (span.count == 1 && span.tokens[0].tile == TILE_BLANK && span.tokens[0].length < 3) return false;
    for (uint32_t index = 0; index < span.count; index++)
        if (strspn(span.tokens[index].text, "-+_*~.") < span.tokens[index].length) return false;
    return true;
}

/* A row with slips in it has mostly numbers, or only single letters beside them. A title has words, or a date. */
static bool is_title(Span span) {
    const uint32_t words = count_words(span), numbers = count_numbers(span);
    uint32_t long_words = 0, breaks = 0, years = 0;
    for (uint32_t index = 0; index < span.count; index++) {
        const Token *token = &span.tokens[index];
        long_words += token->tile == TILE_WORD && token->length > 1;
        breaks += token->gap.rank == RANK_ROW;
        years += token->tile >= SMALLEST_YEAR;
    }
    if (numbers > MOST_TITLE_NUMBERS) return false;
    if (long_words == 0) return span.count == 3 && breaks == 2 ? years > 0 : words > 0 && numbers + breaks == 0;
    return years > 0 || numbers <= words || (long_words > 1 && span.tokens[0].tile == TILE_WORD);
}

/* ---- Packed tiles ---- */

static uint32_t unpack_token(const Token *token, Size size, Tile tiles[MAX_PACKED]) {
    if (token->length < 6 && token->length != size_cells(size)) return 0;
    const uint32_t count = tiles_unpack(token->text, token->length, tiles);
    if (count == 0 || (token->length < 6 && !tiles_complete(tiles, count))) return 0;
    return count == 9 || count == 16 || count == size_cells(size) || tiles_complete(tiles, count) ? count : 0;
}

/* "123 456 780": rows of one length, as numbers that no narrow board has. */
static uint32_t unpack_rows(Span span, Tile tiles[MAX_PACKED]) {
    const uint32_t width = span.tokens[0].length;
    if (span.count < 2 || width < 2 || span.count * (uint64_t)width > MAX_PACKED) return 0;
    if (span.count * width < SMALLEST_FLAT && span.tokens[1].gap.rank != RANK_ROW) return 0;
    char digits[MAX_PACKED];
    for (uint32_t index = 0; index < span.count; index++) {
        if (span.tokens[index].length != width) return 0;
        memcpy(digits + index * width, span.tokens[index].text, width);
    }
    const uint32_t count = tiles_unpack(digits, span.count * width, tiles);
    return count == span.count * width && tiles_complete(tiles, count) ? count : 0;
}

/* Gives each packed tile a token of its own, in spare. An id and a length may stand beside them. */
static Span unpack(Span span, Size size, Token spare[MAX_PACKED + 3]) {
    Tile tiles[MAX_PACKED];
    uint32_t packed = 0, count = unpack_rows(span, tiles), tokens = span.count;
    const uint32_t width = count ? span.tokens[0].length : MAX_PACKED;
    for (uint32_t index = span.count; count == 0 && span.count <= 3 && index-- > 0;)
        packed = index, tokens = 1, count = unpack_token(&span.tokens[index], size, tiles);
    if (count == 0) return span;
    Token *next = mempcpy(spare, span.tokens, packed * sizeof *spare);
    for (uint32_t cell = 0; cell < count; cell++)
        *next++ = (Token){{.rank = cell && cell % width == 0 ? RANK_ROW : RANK_SPACE}, tiles[cell], 0, ""};
    memcpy(next, span.tokens + packed + tokens, (span.count - packed - tokens + 1) * sizeof *spare);
    return (Span){spare, span.count - tokens + count};
}

/* ---- What stands before the tiles ---- */

static bool parse_size(const Token *token, Size *size) {
    static const char digits[] = "0123456789";
    const size_t across = strspn(token->text, digits);
    const char *sign = token->text + across;
    const size_t sign_length = *sign == 'x' || *sign == 'X' ? 1 : strncmp(sign, "×", 2) == 0 ? 2 : 0;
    const size_t down = sign_length ? strspn(sign + sign_length, digits) : 0;
    Tile tiles[MAX_PACKED];
    if (*token->text == '0' || across == 0 || down == 0 || across + sign_length + down != token->length) return false;
    if (token->length >= 6 && tiles_complete(tiles, tiles_unpack(token->text, token->length, tiles))) return false;
    *size = (Size){(uint32_t)tile_of_token(token->text, across), (uint32_t)tile_of_token(sign + sign_length, down)};
    return true;
}

static bool holds_board(Span span, Size size) {
    Token spare[MAX_PACKED + 3];
    span = unpack(span, size, spare);
    for (uint32_t index = 1; index < span.count && span.count >= 4; index++)
        if (span.tokens[index].gap.rank == RANK_ROW) return true;
    return count_numbers(span) >= SMALLEST_FLAT || (size.width && span.count >= size_cells(size));
}

/* How many tokens make the label: those up to a colon or an equals sign, else the words before a whole board. */
static uint32_t label_length(Span span, Size size) {
    uint32_t marked = 0, marks = 0, words = 0;
    for (uint32_t index = 0, numbers = 0; index < span.count; index++) {
        const Token *token = &span.tokens[index];
        numbers += token->tile >= 0;
        const char *end = token->text + token->length;
        const size_t gap = (size_t)(token[1].text - end);
        if (!memchr(end, ':', gap) && !memchr(end, '=', gap)) continue;
        marks++;
        if (numbers <= MOST_LABEL_NUMBERS) marked = index + 1;
    }
    if (marks > MOST_LABEL_NUMBERS && count_words(span) == 0) marked = 0;
    if (marked == span.count) return 0;
    const Span rest = span_after(span, marked);
    Size declared;
    Tile tiles[MAX_PACKED];
    while (words < rest.count && rest.tokens[words].tile == TILE_WORD && !parse_size(&rest.tokens[words], &declared) &&
           !unpack_token(&rest.tokens[words], size, tiles))
        words++;
    return words > 0 && words < rest.count && holds_board(span_after(rest, words), size) ? marked + words : marked;
}

/* Source code, such as "board = array(", gives no id. */
static void read_label(Line *line, Span label) {
    const Token *last = &label.tokens[label.count - 1];
    const size_t length = (size_t)(last->text + last->length - label.tokens[0].text);
    const char *start = label.tokens[0].text;
    const bool code = start[length] == '(' || memchr(start, '=', (size_t)(last[1].text - start));
    line->topic = topic_of(label);
    if (!line->topic.start && !line->topic.goal && !code) line->label = text_to_utf8(start, length);
    label.tokens[label.count].gap.after = 0;
}

static bool is_size_label(Span label) { return label.count == 1 && token_among(label.tokens, " size "); }

static LineKind read_tokens(Line *line, Span all, Size size) {
    Token spare[MAX_PACKED + 3];
    const Span label = {all.tokens, label_length(all, size)};
    Span rest = span_after(all, label.count);
    if (parse_size(rest.tokens, &line->size)) rest = span_after(rest, 1);
    if (rest.count == 0) return LINE_TITLE;
    const Span tiles = unpack(rest, size, spare);
    if (is_title(tiles) || (label.count > 0 && tiles.count < 3 && !is_size_label(label))) {
        line->size = (Size){0};
        line->topic = topic_of_title(all);
        return LINE_TITLE;
    }
    if (label.count > 0) read_label(line, label);
    rows_split(line, tiles.tokens, tiles.count);
    g_free(line->first);
    line->first = g_strndup(tiles.tokens[0].text, tiles.tokens[0].length);
    line->whole = tiles.tokens == spare || line->row_count > 1 || line->size.width > 0;
    return LINE_TILES;
}

Line *line_parse(const char *text, uint64_t number, Size size, GArray *tokens) {
    if (!tokens_split(text, tokens)) return line_new(LINE_TOO_BIG, number);
    const Span all = {(void *)tokens->data, tokens->len - 1};
    if (all.count == 0 && text[strspn(text, " \t,;\"")] == '\0') return line_new(LINE_EMPTY, number);
    if (is_rule(all)) return line_new(LINE_FILLER, number);
    Line *line = line_new(LINE_TITLE, number);
    line->alone = all.count == 1;
    if (line->alone) line->first = g_strndup(all.tokens[0].text, all.tokens[0].length);
    line->kind = read_tokens(line, all, size);
    return line;
}
