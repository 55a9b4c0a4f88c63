/* Iterative-deepening A*. doc/search.md describes how it runs. */
#ifndef NPDB_SEARCH_IDA_IDA_H
#define NPDB_SEARCH_IDA_IDA_H

#include "search/core/search.h"

extern const Algorithm IDA_ALGORITHM;

/* The same, but it gives up, without a solution or a limit, rather than generate more than about so many nodes. */
npdb_code ida_try(Search *search, uint64_t nodes, double seconds);

#endif
