/* Ranking a beam by the caller's heuristic, which values all the children of a layer together. */
#ifndef NPDB_SEARCH_CALLER_RANKER_H
#define NPDB_SEARCH_CALLER_RANKER_H

#include "search/core/search.h"
#include "search/large/beam_pass.h"

/* Sets the changes of the latest layer's nodes. `built_in` has the score of a unit, and the heuristic whose value
 * counts if it is named and greater. *start is the first node's value, which the first call sets. */
npdb_code caller_rank_layer(Search *search, const HeuristicRanker *built_in, BeamPass *pass, double *start);

#endif
