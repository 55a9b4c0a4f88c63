#include "search/best_first/packing.h"

#include <stdlib.h>

npdb_code packing_init(Packing *packing, const Problem *problem) {
    const uint32_t count = shape_cells(problem->shape);
    uint32_t bits = 1;
    while (1U << bits < count) bits++;
    const uint32_t per_word = 64 / bits;
    *packing = (Packing){.cell_count = count,
                         .blank_name = problem->blank_home,
                         .bits = bits,
                         .per_word = per_word,
                         .words = (count - 1 + per_word - 1) / per_word,
                         .cells = calloc(count, sizeof(PackedCell))};
    if (!packing->cells) return FAIL_MEMORY();
    for (uint32_t cell = 0; cell < count; cell++) {
        PackedCell *packed = &packing->cells[cell];
        if (cell + 1 < count) *packed = (PackedCell){.unit = bit_at(cell % per_word * bits), .word = cell / per_word};
        for (Move move = MOVE_UP; move < MOVE_COUNT; move++)
            packed->next[move] = shape_step(problem->shape, cell, move);
        packing->all_names ^= problem->tiles[cell];
    }
    return NPDB_OK;
}

void packing_free(Packing *packing) {
    free(packing->cells);
    packing->cells = NULL;
}

void packing_pack(const Packing *packing, const uint16_t *tiles, uint64_t *key) {
    memset(key, 0, packing->words * sizeof *key);
    for (uint32_t cell = 0; cell < packing->cell_count; cell++)
        key[packing->cells[cell].word] |= tiles[cell] * packing->cells[cell].unit;
}
