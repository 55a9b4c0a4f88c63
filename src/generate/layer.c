#include "generate/layer.h"

#include <stdlib.h>
#include <string.h>

static uint32_t rank_of(const npdb_board *board) {
    const uint32_t cells = shape_cells(board->shape);
    uint32_t rank = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        rank *= cells - cell;
        for (uint32_t later = cell + 1; later < cells; later++) rank += board->tiles[later] < board->tiles[cell];
    }
    return rank;
}

static void unrank(uint32_t rank, npdb_board *board) {
    const uint32_t cells = shape_cells(board->shape);
    for (uint32_t placed = 1; placed <= cells; rank /= placed++) {
        const uint32_t cell = cells - placed;
        const uint16_t tile = board->tiles[cell] = (uint16_t)(rank % placed);
        for (uint32_t later = cell + 1; later < cells; later++)
            if (board->tiles[later] >= tile) board->tiles[later]++;
        if (tile == 0) board->blank = cell;
    }
}

/* Marks the unmarked neighbours of the boards that have a mark with the next mark, and counts them. */
static uint32_t spread(uint8_t *marks, uint32_t size, uint8_t mark, npdb_board *board) {
    uint32_t count = 0;
    for (uint8_t *at = marks; (at = memchr(at, mark, size - (size_t)(at - marks))); at++) {
        unrank((uint32_t)(at - marks), board);
        for (Move move = 0; move < MOVE_COUNT; move++) {
            if (!board_move(board, move)) continue;
            uint8_t *neighbour = &marks[rank_of(board)];
            if (*neighbour == 0) *neighbour = mark + 1, count++;
            board_move(board, move_opposite(move));
        }
    }
    return count;
}

/* A board's mark is its distance plus one. */
static npdb_code search(Budget *budget, uint8_t *marks, uint32_t size, npdb_board *board, uint32_t least, uint32_t most,
                        Layers *layers) {
    marks[rank_of(board)] = 1;
    for (uint32_t depth = 0, count = 1; count > 0; depth++) {
        layers->starts[depth + 1] = layers->starts[depth] + (depth >= least ? count : 0);
        layers->most = depth;
        count = depth < most ? spread(marks, size, (uint8_t)(depth + 1), board) : 0;
    }
    if (layers->most < least)
        return FAIL(NPDB_ERROR_INPUT, "no %ux%u board needs %u moves to this goal: the most is %u", board->shape.width,
                    board->shape.height, least, layers->most);
    layers->ranks = memory_new(budget, layers->starts[layers->most + 1] * sizeof *layers->ranks);
    if (!layers->ranks) return NPDB_ERROR_MEMORY;
    Layers filled = *layers;
    for (uint32_t rank = 0; rank < size; rank++)
        if (marks[rank] > least) layers->ranks[filled.starts[marks[rank] - 1]++] = rank;
    return NPDB_OK;
}

npdb_code layers_find(Budget *budget, const npdb_board *goal, uint32_t least, uint32_t most, Layers *layers) {
    *layers = (Layers){0};
    uint32_t size = 1;
    for (uint32_t cells = shape_cells(goal->shape); cells > 1; cells--) size *= cells;
    npdb_board *board;
    TRY(board_new(goal->shape, goal->tiles, &board));
    uint8_t *marks = memory_new(budget, size);
    const npdb_code code = marks ? search(budget, marks, size, board, least, most, layers) : NPDB_ERROR_MEMORY;
    memory_free(marks);
    free(board);
    return code;
}

void layers_get(const Layers *layers, uint32_t distance, uint32_t index, npdb_board *board) {
    unrank(layers->ranks[layers->starts[distance] + index], board);
}
