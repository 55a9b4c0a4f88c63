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
    double threshold, weight; /* the iteration expands the nodes with g + weight * h <= threshold */
    uint32_t width;
    uint64_t seed;
} SampleRequest;

static inline SampleRequest sample_request(uint32_t bound, uint32_t width) {
    return (SampleRequest){bound, 1, width, 0};
}

typedef struct {
    double expanded, generated;
} TreeSize;

/* Unbiased, and exact for a tree that has no more than `width` nodes on any level. */
npdb_code sample_size(const SearchTree *tree, SampleRequest request, Budget *budget, TreeSize *size);

typedef struct {
    TreeSize size;
    Step *steps; /* for memory_free() */
    uint32_t step_count;
} Sample;

/* The same, with about `width` of its nodes. The problem is a plain one of at most MAX_TABLE_CELLS. */
npdb_code sample_tree(const SearchTree *tree, SampleRequest request, Budget *budget, Sample *sample);

#endif
