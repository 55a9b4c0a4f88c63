/* Once a bound is proven, any solution within it is optimal. Scouts look for one by quick means, and so mostly spare
 * the last iteration, which is the largest. One kind is a pass over the few paths that stay well within the bound: its
 * reserve says for how long they must. The other is a beam search. */
#ifndef NPDB_SEARCH_IDA_SCOUTS_H
#define NPDB_SEARCH_IDA_SCOUTS_H

#include "search/ida/supervisor.h"

bool scouts_are_allowed(const Search *search);

/* Of the iteration's first pass, and of the one after a scout; 0 for the complete pass. */
uint32_t scouts_first_reserve(const Ida *ida);
uint32_t scouts_next_reserve(const Ida *ida);

/* The count of generated nodes at which the running pass is to be given up. */
uint64_t scouts_last_node(const Ida *ida);

/* Before a long iteration. Gives the search a solution if it finds one that meets the bound. */
npdb_code scouts_send_beam(Ida *ida);

#endif
