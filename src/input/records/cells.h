/* The cells of CSV and TSV, quoted as in RFC 4180. */
#ifndef NPDB_INPUT_RECORDS_CELLS_H
#define NPDB_INPUT_RECORDS_CELLS_H

#include "text/text.h"

/* A delimiter that stands for two or more spaces, as in a table that was aligned for reading. */
enum { ALIGNED = ' ' };

typedef enum { CELL_SOUND, CELL_TOO_LONG, CELL_UNCLOSED } CellState;

/* Consumes a cell and what ends it, and tells whether its row goes on. The text, unless NULL, gets the cell's
 * contents. A state is set only if it is a fault. */
bool cell_take(Text *input, char delimiter, GString *text, CellState *state);

/* The cells of one line, as an array of strings for g_ptr_array_unref(); NULL if they are more than so many. */
GPtrArray *cells_split(const char *line, size_t length, char delimiter, uint32_t most);

#endif
