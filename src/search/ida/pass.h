/* One depth-first pass over a tree: an iteration of IDA*, or one of its scouts. */
#ifndef NPDB_SEARCH_IDA_PASS_H
#define NPDB_SEARCH_IDA_PASS_H

#include "search/ida/pieces.h"
#include "search/tree/tree.h"

enum { NARROWEST_BATCH = 16, WIDEST_BATCH = 64 };

/* A scout's paths keep two moves to spare for each so many moves that they are short of its reserve. */
enum { SCOUT_SPACING = 12 };

/* What a pass looks for. */
typedef struct {
    uint32_t bound;
    uint32_t reserve; /* 0 for a complete pass; for a scout, the depth up to which a path must have moves to spare */
    double weight;
    bool keep_going; /* after a solution */
    uint64_t nodes;  /* that the iteration is expected to generate */
    bool all;        /* keep every solution */
} PassLimits;

/* Starts zeroed, and may be set again and again. */
typedef struct {
    PassLimits limits;
    uint32_t depth; /* no node is deeper */
    int32_t *room;  /* for each depth up to depth + 1, the greatest value that a node there may have */
    uint32_t capacity;
    Move order[MOVE_COUNT];
    bool strict_order;
    uint32_t batch;  /* how many nodes to expand at once, for a kernel that can */
    StepCache steps; /* no entries for a pass too short to fill a cache */
} Pass;

npdb_code pass_set(Pass *pass, PassLimits limits, const SearchTree *tree, Resources *resources);
void pass_free(Pass *pass);

/* Whether every piece is a path that the automaton allows, no deeper than the pass. For pieces from outside. */
bool pass_admits(const SearchTree *tree, const Pass *pass, Pieces pieces);

#endif
