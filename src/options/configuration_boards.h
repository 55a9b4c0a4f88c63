/* The boards that a configuration holds: strings, blocks, nested lists, or maps with an id, a goal and a length. */
#ifndef NPDB_OPTIONS_CONFIGURATION_BOARDS_H
#define NPDB_OPTIONS_CONFIGURATION_BOARDS_H

#include "options/configuration.h"
#include "options/document.h"

/* A board in any of its YAML forms as text, for g_free(). */
char *board_node_text(const Document *document, const Node *node, GError **error);

/* Adds an InlineBoard, for inline_board_free(), for each board of the key `boards`. */
bool boards_node_read(const Document *document, const Node *node, GPtrArray *boards, GError **error);

void inline_board_free(void *pointer);

#endif
