/* The search for partitions: simulated annealing, which moves and swaps tiles between parts. */
#ifndef NPDB_DESIGN_ANNEAL_H
#define NPDB_DESIGN_ANNEAL_H

#include "design/candidate.h"

/* Searches until that time by the clock, and lists the best, of which no two are images of each other. When it is
 * cancelled, it fails, but lists them all the same. */
npdb_code anneal(Design *design, double deadline, Candidate best[MOST_RANKED], size_t *count);

#endif
