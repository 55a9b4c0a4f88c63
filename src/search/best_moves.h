/* Every first move that begins an optimal solution. */
#ifndef NPDB_SEARCH_BEST_MOVES_H
#define NPDB_SEARCH_BEST_MOVES_H

#include "search/core/search.h"

typedef npdb_code SearchRunner(Search *search);

/* For a search that has an optimal solution from the board. Runs one for each other move, which has to look only at
 * the one cost that would do. A limit that ends any of them takes the solution away, and sets the status. */
npdb_code best_moves_find(Search *search, const npdb_board *board, const npdb_board *goal, SearchRunner *run);

#endif
