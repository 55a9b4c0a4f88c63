/* A solution as one animated SVG picture, without a script. */
#ifndef NPDB_PUZZLE_ANIMATION_H
#define NPDB_PUZZLE_ANIMATION_H

#include "puzzle/board.h"

/* As npdb_board_svg(). */
npdb_code animation_print(const npdb_board *board, const npdb_board *goal, const char *moves, bool whole_slides,
                          const char *caption, Buffer *text);

#endif
