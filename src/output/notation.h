/* The three ways to write moves. */
#ifndef NPDB_OUTPUT_NOTATION_H
#define NPDB_OUTPUT_NOTATION_H

#include <glib.h>

#include "options/list.h"

const char *notation_name(Notation notation);

/* What the moves mean, such as "the blank goes Up, Down, Left or Right". */
const char *notation_meaning(Notation notation);

/* Legal moves of the blank as "ULDR", "DRUL" or "8 5 2 3", for g_free(). */
char *notation_write(Notation notation, const npdb_board *board, const char *moves);

#endif
