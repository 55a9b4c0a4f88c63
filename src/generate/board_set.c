#include "generate/board_set.h"

#include <stdlib.h>

npdb_code board_set_init(BoardSet *set, Budget *budget, const npdb_board *board) {
    const Problem as_numbered = {.shape = board->shape, .blank = board->blank, .tiles = (uint16_t *)board->tiles};
    TRY(packing_init(&set->packing, &as_numbered));
    node_set_init(&set->nodes, budget, set->packing.words, false, false);
    set->key = calloc(set->packing.words, sizeof *set->key);
    return set->key ? NPDB_OK : FAIL_MEMORY();
}

void board_set_free(BoardSet *set) {
    if (set->packing.cells) node_set_free(&set->nodes);
    packing_free(&set->packing);
    free(set->key);
}

double board_set_bytes(const BoardSet *set) {
    return (double)(sizeof(Node) + (set->packing.words + 1) * sizeof(uint64_t));
}

npdb_code board_set_add(BoardSet *set, const npdb_board *board, uint32_t distance, bool *is_new) {
    const uint32_t words = set->packing.words;
    do TRY(node_set_reserve(&set->nodes, 1));
    while (set->nodes.unindexed);
    packing_pack(&set->packing, board->tiles, set->key);
    const uint64_t hash = key_hash(set->key, words);
    uint32_t *slot = node_set_probe(&set->nodes, set->key, words, hash);
    *is_new = node_in_slot(&set->nodes, slot) == NO_NODE;
    if (*is_new)
        node_reach(&set->nodes, node_at(&set->nodes, node_set_add(&set->nodes, slot, set->key, words, hash)), distance,
                   0, 0);
    set->count += *is_new;
    return NPDB_OK;
}

uint32_t board_set_get(const BoardSet *set, uint32_t index, npdb_board *board) {
    const Node *node = node_at(&set->nodes, index);
    memcpy(set->key, node->key, set->packing.words * sizeof *set->key);
    board->blank = packing_unpack(&set->packing, set->packing.words, set->key, board->tiles);
    return node_depth(&set->nodes, node);
}

npdb_code board_set_explore(BoardSet *set, npdb_board *board, uint32_t distance, Monitor *monitor) {
    bool is_new;
    TRY(board_set_add(set, board, 0, &is_new));
    for (uint32_t index = 0, depth; index < set->count && (depth = board_set_get(set, index, board)) < distance;
         index++) {
        TRY(monitor_check(monitor));
        for (Move move = 0; move < MOVE_COUNT; move++) {
            if (!board_move(board, move)) continue;
            TRY(board_set_add(set, board, depth + 1, &is_new));
            board_move(board, move_opposite(move));
        }
    }
    return NPDB_OK;
}
