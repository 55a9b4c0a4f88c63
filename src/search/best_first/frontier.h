/* The state of a best-first search, and one step of it: take some open nodes, make their children, and store those. */
#ifndef NPDB_SEARCH_FRONTIER_H
#define NPDB_SEARCH_FRONTIER_H

#include "search/best_first/bucket_queue.h"
#include "search/best_first/node_set.h"
#include "search/best_first/packing.h"
#include "search/core/search.h"

enum { MAX_BATCH = 32 };

/* Which open node goes next. Among equals it is the newest. */
typedef enum {
    BY_ESTIMATE,  /* least g + weight * h, then least h */
    BY_HEURISTIC, /* least h, which without a heuristic is depth-first search */
    BY_ARRIVAL,   /* the oldest, so that the pool of nodes is the queue */
} Discipline;

typedef struct {
    Search *search;
    Discipline discipline;
    const Heuristic *heuristic; /* or NULL */
    bool reopens;               /* a closed node is opened again when a shorter way to it is found */
    Packing packing;
    NodeSet set;
    BucketQueue queue;  /* an entry is a node's index and its heuristic's memo */
    uint32_t oldest;    /* BY_ARRIVAL: the next node */
    uint64_t open;      /* nodes that wait to be expanded */
    uint32_t goal;      /* its node, once that has been taken; else NO_NODE */
    uint32_t least_out; /* the least g + h of a way that was found to a closed node and not followed */
    double priority;    /* the greatest that a node had when it was taken */

    /* Room for one step, in one block that starts at goal_key. */
    uint64_t *goal_key, *parent_key, *child_keys;
    char *parent_state, *child_states;
    uint16_t *tiles;
} Frontier;

/* With the root open. The frontier needs frontier_free() even when this fails. */
npdb_code frontier_init(Frontier *frontier, Search *search, Discipline discipline, const Heuristic *heuristic);
void frontier_free(Frontier *frontier);

/* Expands from one to `batch` nodes of one priority, whose reads of memory overlap; or takes the goal; or, while
 * the set has unindexed nodes, works on those. */
npdb_code frontier_step(Frontier *frontier, uint32_t batch);

/* Gives the search the way to the goal. */
npdb_code frontier_add_solution(Frontier *frontier);

#endif
