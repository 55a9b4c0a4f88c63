/* The state of a best-first search, and one step of it: take some open nodes, make their children, and store those.
 * Under the multi-tile cost, a child is a whole slide away. */
#ifndef NPDB_SEARCH_FRONTIER_H
#define NPDB_SEARCH_FRONTIER_H

#include "search/best_first/bucket_queue.h"
#include "search/best_first/node_set.h"
#include "search/best_first/packing.h"
#include "search/core/path.h"
#include "search/core/search.h"

enum { MAX_BATCH = 32 };

/* Which open node goes next. Among equals it is the newest. */
typedef enum {
    BY_ESTIMATE,  /* least g + weight * h, then least h */
    BY_HEURISTIC, /* least h, which without a heuristic is depth-first search */
    BY_ARRIVAL,   /* the oldest, so that the pool of nodes is the queue */
} Discipline;

typedef struct {
    uint64_t hash;
    Cost g, h;
    uint32_t depth;
    uint16_t move;
    uint16_t closed_before; /* nodes that the step had closed when it made this one */
} Child;

/* A node that has been reached for the first time, or more cheaply than before. */
typedef struct {
    uint32_t index;
    bool was_closed;
    const Child *child;
    const uint64_t *key;
    const void *state; /* the heuristic's */
} Arrival;

typedef struct Frontier Frontier;

/* Lets an algorithm decide when a node enters the queue, and with which g and h. */
typedef npdb_code Opener(Frontier *frontier, const Arrival *arrival);

/* The caller fills in the first group, and zeroes the rest. */
struct Frontier {
    Search *search;
    const Problem *problem;
    Discipline discipline;
    const Heuristic *heuristic; /* or NULL */
    Opener *opener;             /* or NULL */
    const Frontier *opposite;   /* of a bidirectional search, which has no goal to take */
    bool reopens;               /* a closed node is opened again when a cheaper way to it is found */
    bool pathmax;
    bool foreign_values; /* the queue's h is not the heuristic's */

    Packing packing;
    NodeSet set;
    BucketQueue queue; /* an entry is a node's index and its heuristic's memo */
    uint32_t oldest;   /* BY_ARRIVAL: the next node */
    uint64_t open;     /* nodes that wait to be expanded */
    uint32_t goal;     /* its node, once that has been taken; else NO_NODE */
    Cost least_out;    /* the least g + h of a way that was found to a closed node and not followed */
    double priority;   /* the greatest that a node had when it was taken */

    /* Room for one step, in one block that starts at parent_key. */
    uint64_t *parent_key, *child_keys;
    char *parent_state, *child_states;
    uint16_t *tiles;
};

/* The frontier needs frontier_free() even when this fails. */
npdb_code frontier_init(Frontier *frontier);
npdb_code frontier_open_root(Frontier *frontier);
void frontier_free(Frontier *frontier);

/* Expands from one to `batch` nodes of one priority, whose reads of memory overlap; or takes the goal; or, while
 * the set has unindexed nodes, works on those. The queue must not be empty. */
npdb_code frontier_step(Frontier *frontier, uint32_t batch);

/* Fills in a queue's entry. */
ALWAYS_INLINE void frontier_write_entry(const Frontier *frontier, const Arrival *arrival, uint8_t *entry) {
    const Heuristic *heuristic = frontier->heuristic;
    memcpy(entry, &arrival->index, sizeof arrival->index);
    if (heuristic && heuristic->memo_size)
        heuristic->condense(heuristic, arrival->state, entry + sizeof arrival->index);
}

ALWAYS_INLINE npdb_code frontier_enqueue(const Frontier *frontier, BucketQueue *queue, const Arrival *arrival, Cost g) {
    uint8_t *entry = bucket_queue_push(queue, g, arrival->child->h);
    if (entry) frontier_write_entry(frontier, arrival, entry);
    return entry ? NPDB_OK : NPDB_ERROR_MEMORY;
}

/* Appends the moves that lead from a node back to the root. */
npdb_code frontier_trace(const Frontier *frontier, uint32_t index, Path *path);

/* Gives the search the way to the goal. */
npdb_code frontier_add_solution(const Frontier *frontier);

/* Whether a limit ends the search. It is quick, but for every few thousand nodes, when it also reports progress. */
bool frontier_must_stop(const Frontier *frontier, uint64_t *next_look);

#endif
