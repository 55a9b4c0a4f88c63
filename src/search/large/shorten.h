/* Making a solution shorter without searching afresh. */
#ifndef NPDB_SEARCH_SHORTEN_H
#define NPDB_SEARCH_SHORTEN_H

#include "search/core/path.h"
#include "search/core/search.h"

/* Removes the segments of a path from search->problem that end on the board they began with, until the search must
 * stop. */
npdb_code shorten_loops(Search *search, Path *path);

/* Replaces segments by optimal ones, short segments first, for about `effort` nodes or until the search must stop. */
void shorten_segments(Search *search, Path *path, uint64_t effort);

#endif
