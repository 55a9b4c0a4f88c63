/* All boards at one distance from a goal, by exhaustive search of a small puzzle. */
#ifndef NPDB_API_LAYER_H
#define NPDB_API_LAYER_H

#include "puzzle/board.h"
#include "runtime/memory.h"

enum { LAYER_MOST_CELLS = 10 };

typedef struct {
    uint32_t *ranks; /* in the dictionary order of the boards' tiles; for memory_free() */
    uint32_t count;
} Layer;

/* Where no board is that far away, the error says how far the farthest is. */
npdb_code layer_find(Budget *budget, const npdb_board *goal, uint32_t distance, Layer *layer);

/* Makes a board of the goal's shape the layer's index-th. */
void layer_get(const Layer *layer, uint32_t index, npdb_board *board);

#endif
