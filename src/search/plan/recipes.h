/* The heuristics that `auto` has for a problem, from the one without tables upwards. */
#ifndef NPDB_SEARCH_PLAN_RECIPES_H
#define NPDB_SEARCH_PLAN_RECIPES_H

#include "heuristic/heuristic.h"

enum { MAX_TIERS = 5 };

/* Starts zeroed. */
typedef struct {
    uint32_t count;
    const HeuristicSpec *specs[MAX_TIERS];
} Choices;

/* The caller drops them, even after a failure. */
npdb_code recipes_choose(const Problem *problem, Choices *choices);

/* Of the tables of walking distance that are made in memory; 0 where it is not among the choices. */
double recipes_walking_entries(Shape shape);

#endif
