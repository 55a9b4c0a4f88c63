/* Choosing, for one board, the few partitions of a catalogue whose maximum makes its search shortest. */
#ifndef NPDB_SEARCH_PLAN_COLLECTION_H
#define NPDB_SEARCH_PLAN_COLLECTION_H

#include "search/plan/catalogue.h"
#include "search/plan/plan.h"

/* Roughly, for an iteration that generates so many nodes. */
double collection_seconds(uint32_t patterns, double nodes);

/* Takes the direction, the pruning and the number of samples from the plan, and sets its heuristic. The catalogue is
 * for that direction's goal. *nodes is what the iteration is expected to generate. The choice is cut short when it
 * cannot beat a plan that takes rival_seconds. */
npdb_code collection_choose(Search *search, const Catalogue *catalogue, uint32_t bound, double rival_seconds,
                            Plan *plan, double *nodes);

#endif
