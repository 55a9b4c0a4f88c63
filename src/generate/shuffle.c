#include "generate/shuffle.h"

static void swap_cells(npdb_board *board, uint32_t a, uint32_t b) {
    const uint16_t tile = board->tiles[a];
    board->tiles[a] = board->tiles[b];
    board->tiles[b] = tile;
    if (board->blank == a || board->blank == b) board->blank = a + b - board->blank;
}

void shuffle_uniformly(npdb_board *board, Random *random) {
    for (uint32_t cell = shape_cells(board->shape) - 1; cell > 0; cell--)
        swap_cells(board, cell, random_below(random, cell + 1));
}

void shuffle_by_walk(npdb_board *board, uint64_t moves, Random *random, const Monitor *monitor) {
    for (Move back = MOVE_COUNT; moves > 0 && !monitor->cancelled; moves--) {
        Move choices[MOVE_COUNT] = {0};
        uint32_t count = 0;
        for (Move move = 0; move < MOVE_COUNT; move++)
            if (move != back && shape_step(board->shape, board->blank, move) != NO_CELL) choices[count++] = move;
        const Move move = choices[count > 1 ? random_below(random, count) : 0];
        board_move(board, move);
        back = move_opposite(move);
    }
}

void shuffle_flip_parity(npdb_board *board) { swap_cells(board, board->blank == 0 ? 1 : 0, board->blank <= 1 ? 2 : 1); }
