/* How each layer of a beam came from the one before: a byte a node, which tells the children that it had. */
#ifndef NPDB_SEARCH_HISTORY_H
#define NPDB_SEARCH_HISTORY_H

#include "search/core/path.h"

/* The children of this many parents lie together and in order. Such runs lie in any order, as threads make them. */
enum { CHUNK = 256 };
static const uint32_t NO_NODE = UINT32_MAX;

typedef struct Layer Layer;
struct Layer {
    Layer *previous;
    uint32_t parents;
    uint8_t *children;         /* for each parent, a bit for each move made */
    uint32_t first_children[]; /* for each chunk of parents, or NO_NODE */
};

/* A node of some layer. The first node has no layer. */
typedef struct {
    const Layer *layer;
    uint32_t index, depth;
} NodeRef;

static inline uint32_t chunks_of(uint32_t parents) { return (parents + CHUNK - 1) / CHUNK; }

/* Puts a layer for the caller to fill after the latest, which is NULL at first. */
npdb_code history_extend(Layer **latest, Budget *budget, uint32_t parents);
void history_free(Layer *latest);

/* Sets the path to the moves that lead to the node. */
npdb_code history_trace(NodeRef node, Budget *budget, Path *path);

#endif
