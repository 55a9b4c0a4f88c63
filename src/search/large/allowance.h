/* The seconds and nodes that a beam search may spend, and the width that they pay for. */
#ifndef NPDB_SEARCH_ALLOWANCE_H
#define NPDB_SEARCH_ALLOWANCE_H

#include "search/core/search.h"

typedef struct {
    Search *search;
    double first_second, seconds; /* 0 seconds or nodes: no limit */
    uint64_t first_node, nodes;
    double node_cost; /* the part of it that an expansion has lately taken; 0 until that is measured */
} Allowance;

/* What is left of the search's limits, or a few seconds if it has none. */
Allowance allowance_of_limits(Search *search);

/* So many nodes from now, within the search's limits. */
Allowance allowance_of_nodes(Search *search, uint64_t nodes);

/* The part that has gone. */
double allowance_spent(const Allowance *allowance);

/* Whether it has all gone, or the search must stop. */
bool allowance_ended(const Allowance *allowance);

/* The width at which this many layers would take the rest; infinite while the cost of a node is unknown. */
double allowance_width(const Allowance *allowance, double layers);

#endif
