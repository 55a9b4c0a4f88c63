/* A board with a line for each row. Rows of one board share no tiles, where boards share nearly all: that tells a
 * grid from a list of boards, and one grid from the next, even when they have slips in them. */
#ifndef NPDB_INPUT_PLAIN_GRID_H
#define NPDB_INPUT_PLAIN_GRID_H

#include "input/plain/line_queue.h"

/* Whether the line can be a row of a board of the hinted size. */
bool grid_may_hold(const Line *line, Hints hints);

/* How many lines of the queue belong to the grid that starts with the first; 1 if that stands alone. Once a valid
 * board of the expected size is in, it does not wait for a pipe. */
uint32_t grid_measure(LineQueue *lines, Hints hints, Size expected);

/* Reads so many lines of the queue as a grid. */
void grid_read(LineQueue *lines, uint32_t length, ParsedBoard *parsed);

#endif
