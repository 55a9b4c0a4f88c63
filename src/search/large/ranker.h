/* A board in a beam, and the means of judging its children. */
#ifndef NPDB_SEARCH_RANKER_H
#define NPDB_SEARCH_RANKER_H

#include "heuristic/heuristic.h"

enum {
    BEAM_MAX_CELLS = 256,
    SCORE_UNIT = 128, /* about one move */
};

/* Its ranker's state follows the tiles, at ranker_state_offset(). */
typedef struct {
    uint64_t hash;
    int32_t score;               /* less the start's; lower is better */
    int16_t changes[MOVE_COUNT]; /* of the score, by each open move */
    uint16_t distance;           /* Manhattan */
    uint8_t blank;
    uint8_t open; /* a bit for each move that is worth making */
    uint8_t tiles[];
} BeamNode;

static inline void beam_node_tiles(const BeamNode *node, Shape shape, uint16_t *tiles) {
    for (uint32_t cell = 0; cell < shape_cells(shape); cell++) tiles[cell] = node->tiles[cell];
}

typedef struct Ranker Ranker;

/* The first member of each ranker's own struct. Threads share it. */
struct Ranker {
    Shape shape;
    size_t state_size; /* a multiple of 8 */
    /* Sets the node's changes and its state. The state is a copy of the parent's, whose blank was at `from`; a first
     * node has none, and NO_CELL. */
    void (*score_moves)(const Ranker *ranker, BeamNode *node, uint32_t from);
};

static inline size_t ranker_state_offset(Shape shape) { return sizeof(BeamNode) + (shape_cells(shape) + 7) / 8 * 8; }
static inline size_t ranker_node_size(const Ranker *ranker) {
    return ranker_state_offset(ranker->shape) + ranker->state_size;
}

/* Ranks by the value of a heuristic, so it serves only that heuristic's goal. */
typedef struct {
    Ranker ranker;
    const Heuristic *heuristic;
    double unit; /* the score of one of the problem's units */
} HeuristicRanker;

HeuristicRanker ranker_of_heuristic(const Heuristic *heuristic, const Problem *problem);

/* Adds to another ranker, which counts moves, what they cost beyond the usual. */
typedef struct {
    Ranker ranker;
    const Ranker *moves;
    int16_t turn;                   /* under the multi-tile cost */
    int16_t detour[BEAM_MAX_CELLS]; /* for a move that takes this tile away from its home */
} CostRanker;

/* `names` has the problem's name of each tile in the beam. */
CostRanker ranker_of_costs(const Ranker *moves, const Problem *problem, const uint16_t *names);

#endif
