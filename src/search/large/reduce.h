/* Solving a board of any size by placing one outer row or column after another. */
#ifndef NPDB_SEARCH_REDUCE_H
#define NPDB_SEARCH_REDUCE_H

#include "search/core/path.h"
#include "search/core/search.h"

extern const Algorithm REDUCE_ALGORITHM;

/* Opens the heuristic that the user named, else the best without tables, and sets the result's heuristic, initial_h and
 * lower bound from it. The caller closes it if it was set, even after a failure. */
npdb_code reduce_open_bound(Search *search, Heuristic **heuristic);

/* Ends the path where it first meets the goal. Then search_add_solution(), if the memory limit has room for the copy
 * that it makes. */
npdb_code reduce_report(Search *search, Path *path);

/* Fills an empty path with a shortened solution and adds that to the result. If `limited`, it gives up at a limit. */
npdb_code reduce_solve(Search *search, bool limited, uint64_t shortening_effort, Path *path);

/* Adds to the path the moves that solve another problem, whatever the limits. */
npdb_code reduce_extend(Search *search, const Problem *problem, Path *path);

#endif
