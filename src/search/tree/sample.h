/* The size of an iteration's tree, and a fair sample of its nodes, without searching it (Knuth, 1975; Chen, 1992).
 *
 * A fixed number of nodes is carried down level by level, each standing for a weight of nodes like it. Nodes with more
 * to spare under the bound have larger subtrees, and are more likely to be kept. */
#ifndef NPDB_SEARCH_TREE_SAMPLE_H
#define NPDB_SEARCH_TREE_SAMPLE_H

#include "search/tree/tree.h"

/* One move on the way to the sampled nodes. Step 0 is the start. */
typedef struct {
    uint32_t parent; /* an earlier step */
    uint32_t picks;  /* how often the node that it leads to is in the sample */
    uint8_t tile, from, to, depth;
} Step;

typedef struct {
    double nodes; /* that the iteration would expand */
    Step *steps;  /* for memory_free() */
    uint32_t step_count;
} Sample;

/* Draws about `width` nodes, the same ones each time. The board has at most MAX_NARROW_CELLS. */
npdb_code sample_tree(const SearchTree *tree, uint32_t bound, uint32_t width, Budget *budget, Sample *sample);

#endif
