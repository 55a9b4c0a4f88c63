#include "table/partition.h"

#include <ctype.h>
#include <stdlib.h>

#include "table/recipe.h"

uint64_t partition_cells(const Partition *partition) {
    uint64_t cells = 0;
    for (uint32_t part = 0; part < partition->count; part++) cells |= partition->parts[part];
    return cells;
}

static npdb_code add_tile(const char *text, unsigned long tile, const npdb_board *goal, Partition *partition) {
    const uint32_t cells = shape_cells(goal->shape);
    if (tile == 0 || tile >= cells)
        return FAIL(NPDB_ERROR_INPUT, "partition %s: %lu is not one of the tiles 1 to %u", text, tile, cells - 1);
    uint32_t home = 0;
    while (goal->tiles[home] != tile) home++;
    if (partition_cells(partition) & bit_at(home))
        return FAIL(NPDB_ERROR_INPUT, "partition %s: tile %lu appears twice", text, tile);
    partition->parts[partition->count - 1] |= bit_at(home);
    return NPDB_OK;
}

static npdb_code read_lists(const char *text, const npdb_board *goal, Partition *partition) {
    partition->count = 1;
    for (const char *at = text;;) {
        at += strspn(at, " ");
        if (!isdigit((unsigned char)*at))
            return FAIL(NPDB_ERROR_INPUT, "partition %s: a tile is missing at character %td", text, at - text + 1);
        char *end;
        TRY(add_tile(text, strtoul(at, &end, 10), goal, partition));
        at = end + strspn(end, " ");
        if (!*at) return NPDB_OK;
        partition->count += *at == '/';
        at += *at == '/' || *at == ',';
    }
}

npdb_code partition_read(const char *text, const npdb_board *goal, Partition *partition) {
    *partition = (Partition){0};
    if (shape_cells(goal->shape) > MAX_TABLE_CELLS)
        return FAIL(NPDB_ERROR_INPUT, "tables serve boards of up to %d cells, and %ux%u has %u", MAX_TABLE_CELLS,
                    goal->shape.width, goal->shape.height, shape_cells(goal->shape));
    const bool lists = text[strspn(text, "0123456789,/ ")] == '\0';
    TRY(lists ? read_lists(text, goal, partition) : recipe_read(text, goal->shape, goal->blank, partition));
    for (uint32_t part = 0; part < partition->count; part++)
        if (count_bits(partition->parts[part]) > MAX_PATTERN_TILES)
            return FAIL(NPDB_ERROR_INPUT, "partition %s: a pattern of %u tiles cannot fit; the most is %d", text,
                        count_bits(partition->parts[part]), MAX_PATTERN_TILES);
    return NPDB_OK;
}

void partition_print(const Partition *partition, const npdb_board *goal, Buffer *text) {
    for (uint32_t part = 0; part < partition->count; part++) {
        uint64_t tiles = 0;
        for (uint64_t left = partition->parts[part]; left; left &= left - 1)
            tiles |= bit_at(goal->tiles[lowest_bit(left)]);
        for (const char *gap = part ? "/" : ""; tiles; tiles &= tiles - 1, gap = ",")
            buffer_print(text, "%s%u", gap, lowest_bit(tiles));
    }
}

/* Lists the cells of a board that is no wider than high: down a band of two or three columns, and up the next. */
static void wind(Shape shape, uint32_t band_width, uint8_t *cells) {
    for (uint32_t left = 0, band = 0; left < shape.width; band++) {
        const uint32_t rest = shape.width - left, width = rest == 4 ? 2 : rest <= 3 ? rest : band_width;
        for (uint32_t step = 0; step < shape.height; step++)
            for (uint32_t column = left; column < left + width; column++)
                *cells++ = (uint8_t)((band % 2 ? shape.height - 1 - step : step) * shape.width + column);
        left += width;
    }
}

Partition partition_into_bands(Shape shape, uint32_t blank_home, uint32_t most_tiles) {
    const Symmetry flip = (blank_home % shape.width * 2 >= shape.width ? FLIP_COLUMNS : 0) |
                          (blank_home / shape.width * 2 >= shape.height ? FLIP_ROWS : 0);
    const Symmetry turn = shape.width > shape.height ? TRANSPOSE : 0;
    const Shape upright = symmetry_shape(turn, shape);
    uint8_t cells[MAX_TABLE_CELLS] = {0};
    wind(upright, most_tiles < 6 ? 2 : 3, cells);
    const uint32_t tiles = shape_cells(shape) - 1;
    Partition partition = {.count = (tiles + most_tiles - 1) / most_tiles};
    for (uint32_t i = 0, placed = 0; i <= tiles; i++) {
        const uint32_t cell = symmetry_cell(flip, shape, symmetry_cell(turn, upright, cells[i]));
        if (cell != blank_home) partition.parts[(++placed * partition.count - 1) / tiles] |= bit_at(cell);
    }
    return partition;
}

void partition_identities(const Partition *partition, const TableKind *kind, Shape shape, uint32_t blank_home,
                          Identity *identities) {
    Symmetry symmetry;
    for (uint32_t part = 0; part < partition->count; part++)
        identities[part] = identity_of_pattern(kind, shape, partition->parts[part], blank_home, &symmetry);
}
