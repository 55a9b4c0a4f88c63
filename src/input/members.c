#include "input/members.h"

#include <string.h>

#include "input/plain.h"

static const char *const NAMES[MEMBER_COUNT] = {"id", "board", "goal", "length", "optimal", "width", "height"};

void members_clear(Members *members) {
    for (Member member = 0; member < MEMBER_COUNT; member++) g_clear_pointer(&members->texts[member], g_free);
}

const char *member_name(Member member) { return NAMES[member]; }

/* Spreadsheets and web pages pad with no-break spaces too. */
static char *trimmed(const char *text, size_t length) {
    char *copy = text_to_utf8(text, length);
    for (char *at = strstr(copy, "\u00a0"); at; at = strstr(at, "\u00a0")) memset(at, ' ', strlen("\u00a0"));
    return g_strstrip(copy);
}

Member member_named(const char *name, size_t length) {
    g_autofree char *bare = trimmed(name, length);
    Member member = 0;
    while (member < MEMBER_COUNT && g_ascii_strcasecmp(bare, NAMES[member]) != 0) member++;
    return member;
}

static bool is_among(const char *text, const char *const *words) {
    while (*words && g_ascii_strcasecmp(text, *words) != 0) words++;
    return *words != NULL;
}

/* A member's trimmed text, for g_free(); NULL where it says that there is no value. */
static char *value_of(const Members *members, Member member) {
    static const char *const nothings[] = {"",  "null", "none", "nan", "na", "n/a", "#n/a",
                                           "-", "—",    "?",    "\\N", "~",  NULL};
    const char *text = members->texts[member];
    g_autofree char *value = text ? trimmed(text, strlen(text)) : NULL;
    return value && !is_among(value, nothings) ? g_steal_pointer(&value) : NULL;
}

static void refuse_value(Member member, const char *value, const char *wanted, Finding *finding) {
    g_autofree char *excerpt = text_excerpt(value, strlen(value));
    finding_fail(finding, finding->line, "the %s '%s' is not %s",
                 member == MEMBER_OPTIMAL ? "value of optimal" : NAMES[member], excerpt, wanted);
}

/* "24.0" and "24,0" are whole, but "1.000" could be a thousand. */
static int64_t whole_number(const Members *members, Member member, Finding *finding) {
    g_autofree char *value = value_of(members, member);
    if (!value) return NO_LENGTH;
    g_autofree char *pointed = g_strdelimit(g_strdup(value + (*value == '+')), ",", '.');
    const Tile number = tile_of_token(pointed, strlen(pointed));
    if (number >= 0 && number < TILE_HUGE && !g_str_has_suffix(pointed, ".000")) return number;
    refuse_value(member, value, "a plain whole number", finding);
    return NO_LENGTH;
}

static void read_length(const Members *members, Finding *finding) {
    static const char *const truths[] = {"true", "t", "yes", "y", "1", NULL};
    static const char *const untruths[] = {"false", "f", "no", "n", "0", NULL};
    g_autofree char *optimal = value_of(members, MEMBER_OPTIMAL);
    if (optimal && is_among(optimal, untruths)) return;
    finding->length = whole_number(members, MEMBER_LENGTH, finding);
    if (finding->length != NO_LENGTH && optimal && !is_among(optimal, truths))
        refuse_value(MEMBER_OPTIMAL, optimal, "true or false", finding);
}

/* The columns width and height settle a board that leaves its size open, and are otherwise ignored. */
static Size size_given(const Members *members, Size otherwise) {
    g_auto(Finding) ignored = NO_FINDING;
    const int64_t width = whole_number(members, MEMBER_WIDTH, &ignored);
    const int64_t height = whole_number(members, MEMBER_HEIGHT, &ignored);
    const Size size = {(uint32_t)width, (uint32_t)height};
    return side_allowed(size.width) && side_allowed(size.height) ? size : otherwise;
}

static npdb_board *read_board(const char *text, Hints hints, const char *prefix, Finding *finding) {
    g_auto(Finding) found = NO_FINDING;
    plain_read_one(text, hints, &found);
    if (found.cause) finding_fail(finding, finding->line, "%s%s", prefix, found.cause);
    return found.cause ? NULL : g_steal_pointer(&found.board);
}

static void read_goal(const Members *members, Hints hints, Finding *finding) {
    g_autofree char *text = value_of(members, MEMBER_GOAL);
    if (!text) return;
    g_auto(Goal) goal = {.name = named_goal(text)};
    hints.size = size_of(finding->board);
    if (!goal.name) goal.board = read_board(text, hints, "in the goal, ", finding);
    if (finding->cause && !strpbrk(text, " ,;/") && g_ascii_isalpha(text[strlen(text) - 1]))
        refuse_value(MEMBER_GOAL, text, "0-last, 0-first, spiral or a board", finding);
    finding_aim(finding, &goal);
}

void members_read(const Members *members, Hints hints, Finding *finding) {
    const char *id = members->texts[MEMBER_ID], *board = members->texts[MEMBER_BOARD];
    if (id && *id) finding->id = text_to_utf8(id, strlen(id));
    if (finding->cause) return;
    if (!board || !board[strspn(board, " \t\n")]) {
        finding_fail(finding, finding->line, "the record has no board");
        return;
    }
    hints = (Hints){size_given(members, hints.size), hints.form == FORM_POSITIONS ? FORM_POSITIONS : FORM_AUTO, true};
    finding->board = read_board(board, hints, "", finding);
    if (!finding->cause) read_goal(members, hints, finding);
    if (!finding->cause) read_length(members, finding);
}
