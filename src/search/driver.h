/* From a board to a result: what comes before and after every algorithm. */
#ifndef NPDB_SEARCH_DRIVER_H
#define NPDB_SEARCH_DRIVER_H

#include "search/core/search.h"

/* Refuses settings that contradict each other. */
npdb_code driver_check(const Settings *settings);

npdb_code driver_solve(const Settings *settings, Resources *resources, Workspace *workspace, const npdb_board *board,
                       const npdb_board *goal, npdb_result *result);

#endif
