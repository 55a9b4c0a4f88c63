#include "table/build/classic.h"

void classic_writer_init(ClassicWriter *writer, const Space *space, uint64_t pattern) {
    *writer = (ClassicWriter){.space = space};
    for (uint32_t tile = 0; pattern; tile++, pattern &= pattern - 1)
        for (uint32_t cell = 0; cell < shape_cells(space->shape); cell++)
            writer->distance[tile][cell] = (uint8_t)shape_distance(space->shape, cell, lowest_bit(pattern));
    for (uint32_t rank = 0; rank < space->orders.block_count; rank++)
        order_unrank(rank, writer->block_lines[rank], min_u32(space->tiles, BLOCK_TILES));
}

void classic_write(const ClassicWriter *writer, uint64_t set, uint32_t block, Block orders, uint32_t value,
                   uint8_t *set_entries, uint64_t *histogram) {
    const uint32_t first_rank = block * writer->space->orders.block_count;
    uint8_t line[MAX_PATTERN_TILES] = {0}, low_cells[BLOCK_TILES];
    order_unrank(first_rank, line, writer->space->tiles);
    uint32_t high_distance = 0, low_tiles = 0;
    for (uint32_t place = 0; set; place++, set &= set - 1) {
        if (line[place] < BLOCK_TILES)
            low_cells[low_tiles++] = (uint8_t)lowest_bit(set);
        else
            high_distance += writer->distance[line[place]][lowest_bit(set)];
    }
    for (uint32_t half = 0; half < 2; half++)
        for (uint64_t left = orders[half]; left; left &= left - 1) {
            const uint32_t in_block = half * 64 + lowest_bit(left), rank = first_rank + in_block;
            uint32_t distance = high_distance;
            for (uint32_t place = 0; place < low_tiles; place++)
                distance += writer->distance[writer->block_lines[in_block][place]][low_cells[place]];
            const uint32_t excess = min_u32((value - distance) / 2, MOST_EXCESS);
            set_entries[rank / 2] |= (uint8_t)(excess << rank % 2 * 4);
            histogram[distance + 2 * excess]++;
        }
}
