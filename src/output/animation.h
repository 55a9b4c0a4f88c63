/* A solution as one animated SVG picture, without a script. */
#ifndef NPDB_OUTPUT_ANIMATION_H
#define NPDB_OUTPUT_ANIMATION_H

#include "output/record.h"

enum { MOST_ANIMATED_MOVES = 100000 };

/* The record has a board, and no more moves than that. Without a solution the picture stands still. With
 * `whole_slides`, tiles that go the same way in turn move together. */
void animation_append(GString *text, const Record *record, bool whole_slides);

#endif
