/* The searches that store every board they meet. They share one step, and differ in which open node goes next. */
#ifndef NPDB_SEARCH_BEST_FIRST_H
#define NPDB_SEARCH_BEST_FIRST_H

#include "search/best_first/frontier.h"

extern const Algorithm ASTAR_ALGORITHM, GREEDY_ALGORITHM, BFS_ALGORITHM, DFS_ALGORITHM, ARA_ALGORITHM, BAE_ALGORITHM,
    MM_ALGORITHM;

/* How many nodes a step of an optimal search may take at once. */
uint32_t best_first_batch(const Frontier *frontier);

/* A* or greedy search on the values of Search.caller. */
npdb_code best_first_with_caller(Search *search, Discipline discipline);

#endif
