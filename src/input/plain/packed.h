/* Boards that are written with one digit a tile, and nothing between them. */
#ifndef NPDB_INPUT_PLAIN_PACKED_H
#define NPDB_INPUT_PLAIN_PACKED_H

#include "input/plain/tokens.h"

/* How many tiles the token holds, if it is a packed board; else 0. */
uint32_t unpack_token(const Token *token, Size size, Tile tiles[MAX_PACKED]);

/* Gives each packed tile a token of its own, in spare. An id and a length may stand beside them. */
Span unpack(Span span, Size size, Token spare[MAX_PACKED + 3]);

#endif
