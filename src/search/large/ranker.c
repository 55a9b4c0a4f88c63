#include "search/large/ranker.h"

#include "base/bits.h"

static void exchange(uint16_t *tiles, uint32_t a, uint32_t b) {
    const uint16_t tile = tiles[a];
    tiles[a] = tiles[b];
    tiles[b] = tile;
}

/* A node has room for two of the heuristic's states: its own, and one to work in. */
static void score_by_heuristic(const Ranker *ranker, BeamNode *node, uint32_t from) {
    const Heuristic *heuristic = ((const HeuristicRanker *)ranker)->heuristic;
    char *state = (char *)node + ranker_state_offset(ranker->shape), *spare = state + heuristic->state_size;
    uint16_t tiles[BEAM_MAX_CELLS];
    for (uint32_t cell = 0; cell < shape_cells(ranker->shape); cell++) tiles[cell] = node->tiles[cell];
    memcpy(spare, state, heuristic->state_size);
    const uint32_t value = from == NO_CELL ? heuristic->start(heuristic, tiles, state)
                                           : heuristic->update(heuristic, tiles, node->blank, from, spare, state);
    for (uint32_t open = node->open; open; open &= open - 1) {
        const Move move = (Move)lowest_bit(open);
        const uint32_t next = shape_step(ranker->shape, node->blank, move);
        exchange(tiles, node->blank, next);
        const uint32_t after = heuristic->update(heuristic, tiles, next, node->blank, state, spare);
        exchange(tiles, node->blank, next);
        node->changes[move] = (int16_t)(((int32_t)after - (int32_t)value) * SCORE_UNIT);
    }
}

HeuristicRanker ranker_of_heuristic(const Heuristic *heuristic, Shape shape) {
    return (HeuristicRanker){{shape, 2 * heuristic->state_size, score_by_heuristic}, heuristic};
}
