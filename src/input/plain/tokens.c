#include "input/plain/tokens.h"

#include <string.h>

typedef enum {
    SIGN_NONE, /* part of a token */
    SIGN_SPACE,
    SIGN_TAB,
    SIGN_QUOTE,
    SIGN_COMMA,
    SIGN_LINE_END,
    SIGN_SEMICOLON,
    SIGN_BAR,
    SIGN_SLASH,
    SIGN_OPEN,
    SIGN_CLOSE,
} Sign;

static Sign sign_of_wide(gunichar letter) {
    switch (letter) {
    case 0x2502:
    case 0x2503:
    case 0x2551: return SIGN_BAR; /* upright lines of boxes */
    case 0x2018:
    case 0x2019:
    case 0x201c:
    case 0x201d: return SIGN_QUOTE;
    case 0x3001:
    case 0xff0c: return SIGN_COMMA;
    case 0x200b:
    case 0xfeff: return SIGN_SPACE;
    default: return g_unichar_isspace(letter) || (letter >= 0x2500 && letter < 0x2580) ? SIGN_SPACE : SIGN_NONE;
    }
}

/* Moves past one character. A byte that starts no UTF-8 is taken for Latin-1. */
static Sign take_sign(const char **text) {
    static const uint8_t signs[128] = {
        [' '] = SIGN_SPACE,     ['\f'] = SIGN_SPACE,    ['\v'] = SIGN_SPACE, [0x1a] = SIGN_SPACE, [':'] = SIGN_SPACE,
        ['\t'] = SIGN_TAB,      ['"'] = SIGN_QUOTE,     ['\''] = SIGN_QUOTE, ['`'] = SIGN_QUOTE,  [','] = SIGN_COMMA,
        ['\n'] = SIGN_LINE_END, [';'] = SIGN_SEMICOLON, ['|'] = SIGN_BAR,    ['&'] = SIGN_COMMA,  ['/'] = SIGN_SLASH,
        ['\\'] = SIGN_SLASH,    ['['] = SIGN_OPEN,      ['('] = SIGN_OPEN,   ['{'] = SIGN_OPEN,   [']'] = SIGN_CLOSE,
        [')'] = SIGN_CLOSE,     ['}'] = SIGN_CLOSE,     ['<'] = SIGN_OPEN,   ['>'] = SIGN_CLOSE,  ['='] = SIGN_SPACE,
    };
    const char *start = (*text)++;
    const unsigned char byte = (unsigned char)*start;
    if (byte == '\\' && start[1] == 'n') ++*text;
    if (byte < 128) return signs[byte];
    const gunichar letter = g_utf8_get_char_validated(start, -1);
    if (!g_unichar_validate(letter)) return sign_of_wide(byte);
    *text = g_utf8_next_char(start);
    return sign_of_wide(letter);
}

static Rank rank_of(Sign sign, bool closed) {
    switch (sign) {
    case SIGN_QUOTE: return RANK_QUOTE;
    case SIGN_COMMA: return RANK_COMMA;
    case SIGN_LINE_END: return RANK_LINE_END;
    case SIGN_SEMICOLON: return RANK_SEMICOLON;
    case SIGN_BAR: return RANK_BAR;
    case SIGN_SLASH: return RANK_ROW;
    case SIGN_OPEN: return closed ? RANK_ROW : RANK_SPACE;
    default: return RANK_SPACE;
    }
}

static Gap take_gap(const char **text) {
    Gap gap = {0};
    bool bounded = false, closed = false;
    for (const char *next = *text; *next; *text = next) {
        const Sign sign = take_sign(&next);
        if (sign == SIGN_NONE) break;
        const Rank rank = rank_of(sign, closed);
        gap.rank = MAX(gap.rank, rank);
        gap.line_ends += sign == SIGN_LINE_END;
        gap.spaces = sign == SIGN_LINE_END ? 0 : gap.spaces + (sign == SIGN_SPACE);
        closed |= sign == SIGN_CLOSE;
        if (sign >= SIGN_SLASH || sign == SIGN_LINE_END) {
            bounded = true;
            gap.after = 0;
        } else if (sign == SIGN_TAB || sign == SIGN_COMMA || sign == SIGN_SEMICOLON || sign == SIGN_BAR) {
            gap.before += !bounded;
            gap.after++;
        }
    }
    return gap;
}

static Token take_token(const char **text) {
    Token token = {.gap = take_gap(text)};
    token.text = *text;
    for (const char *next = *text; *next && take_sign(&next) == SIGN_NONE;) *text = next;
    token.length = (uint32_t)(*text - token.text);
    token.tile = tile_of_token(token.text, token.length);
    return token;
}

/* "1-2-3-0" is tiles, where "2024-01-31" and "0-first" are words. */
static bool is_hyphenated(const Token *token) {
    uint32_t hyphens = 0;
    for (uint32_t at = 0; at < token->length; at++) {
        const bool between = at > 0 && at + 1 < token->length && token->text[at - 1] != '-';
        if (token->text[at] == '-' ? !between : !g_ascii_isdigit(token->text[at])) return false;
        hyphens += token->text[at] == '-';
    }
    return hyphens >= 3 || (hyphens == 2 && token->length < 8);
}

static void append_parts(const Token *whole, GArray *tokens) {
    Token part = *whole;
    for (const char *end = whole->text + whole->length; part.text < end && tokens->len <= MAX_TOKENS;) {
        part.length = (uint32_t)strspn(part.text, "0123456789");
        part.tile = tile_of_token(part.text, part.length);
        g_array_append_val(tokens, part);
        if (part.text + part.length == end) break;
        part = (Token){.text = part.text + part.length + 1};
    }
}

bool tokens_split(const char *text, GArray *tokens) {
    g_array_set_size(tokens, 0);
    while (tokens->len <= MAX_TOKENS) {
        Token token = take_token(&text);
        /* NumPy ends an array with its type. */
        if (token.length == strlen("dtype") && tokens->len > 3 && g_str_has_prefix(token.text, "dtype="))
            token.length = 0;
        if (token.length > 0 && token.tile == TILE_WORD && is_hyphenated(&token))
            append_parts(&token, tokens);
        else
            g_array_append_val(tokens, token);
        if (token.length == 0) return true;
    }
    return false;
}
