#include "input/plain/packed.h"

#include <string.h>

enum { SMALLEST_FLAT = 8 };

uint32_t unpack_token(const Token *token, Size size, Tile tiles[MAX_PACKED]) {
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

Span unpack(Span span, Size size, Token spare[MAX_PACKED + 3]) {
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
