/* The searches that store every board they meet. They are one loop, and differ in which open node goes next. */
#ifndef NPDB_SEARCH_BEST_FIRST_H
#define NPDB_SEARCH_BEST_FIRST_H

#include "search/core/search.h"

extern const Algorithm ASTAR_ALGORITHM, GREEDY_ALGORITHM, BFS_ALGORITHM, DFS_ALGORITHM;

#endif
