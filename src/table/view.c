#include "table/view.h"

#include "table/index/classic.h"

void view_init(View *view, const Table *table, Shape shape, uint64_t pattern, Symmetry symmetry) {
    *view = (View){.table = table,
                   .space = table->space,
                   .entries = table->image.entries,
                   .pattern = pattern,
                   .symmetry = symmetry};
    for (uint32_t cell = 0; cell < shape_cells(shape); cell++) {
        view->cells[cell] = (uint8_t)symmetry_cell(symmetry, shape, cell);
        view->indexes[cell] =
            (uint8_t)(pattern >> cell & 1 ? count_bits_below(table->image.header.identity.pattern, view->cells[cell])
                                          : MAX_PATTERN_TILES);
    }
}

npdb_code view_open(Resources *resources, Shape shape, uint64_t pattern, uint32_t blank_home, View *view) {
    Symmetry symmetry;
    const Identity identity = identity_of_pattern(&PDB_TABLE, shape, pattern, blank_home, &symmetry);
    const Table *table;
    TRY(provider_open(resources, &identity, &table));
    view_init(view, table, shape, pattern, symmetry);
    return NPDB_OK;
}

uint32_t view_compressed_excess(const View *view, const uint16_t *tiles) {
    const CompressedIndex *index = &view->table->compressed;
    uint8_t placement[MAX_PATTERN_TILES + 1] = {0};
    for (uint32_t cell = 0; cell < index->cells; cell++) placement[view->indexes[tiles[cell]]] = view->cells[cell];
    return compressed_excess(index, view->entries, placement);
}

/* A pattern's tiles on the table's board. The spot's value is kept only up to a multiple of four. */
typedef struct {
    const View *view;
    Spot spot;
    uint32_t blank;
} Descent;

enum { MOST_EXITS = MOVE_COUNT * MAX_PATTERN_TILES };

typedef struct {
    Spot spot;
    const uint8_t *byte;
    uint32_t from, to;
} Exit;

/* Lists every move first, so that their reads overlap. */
static uint32_t list_exits(const Descent *descent, Exit exits[MOST_EXITS]) {
    const Space *space = descent->view->space;
    const uint64_t set = descent->spot.set, region = grid_region(&space->grid, set, bit_at(descent->blank));
    uint32_t count = 0;
    for (uint64_t tiles = set & grid_neighbours(&space->grid, region); tiles; tiles &= tiles - 1)
        for (uint64_t room = region & grid_neighbours(&space->grid, tiles & -tiles); room; room &= room - 1) {
            Exit *exit = &exits[count++];
            *exit = (Exit){.spot = descent->spot, .from = lowest_bit(tiles), .to = lowest_bit(room)};
            spot_move(space, &exit->spot, exit->from, exit->to);
            exit->byte = view_byte(descent->view, &exit->spot, exit->from);
            prefetch(exit->byte);
        }
    return count;
}

static bool step_down(Descent *descent) {
    Exit exits[MOST_EXITS];
    const uint32_t count = list_exits(descent, exits), lower = descent->spot.value - 1;
    for (const Exit *exit = exits; exit < exits + count; exit++) {
        if (value_after_move(descent->spot.value, *exit->byte, exit->spot.order) != lower) continue;
        descent->spot = exit->spot;
        descent->spot.value = lower;
        descent->blank = exit->from;
        return true;
    }
    return false;
}

/* `parity` is that of the value. The limit only guards against a table whose bits go round in a circle. */
static uint32_t walk_downhill(const View *view, Spot spot, uint32_t blank, uint32_t parity) {
    spot.value = (*view_byte(view, &spot, blank) >> spot.order % 8 & 1U) * 2 + parity;
    Descent descent = {.view = view, .spot = spot, .blank = blank};
    uint32_t steps = 0;
    while (steps < HISTOGRAM_SIZE && step_down(&descent)) steps++;
    return steps;
}

/* The spot, with the pattern's Manhattan distance for its value. */
static Spot find_spot(const View *view, const uint16_t *tiles) {
    const Shape shape = view->table->image.header.identity.shape;
    const Identity *identity = &view->table->image.header.identity;
    uint8_t homes[MAX_TABLE_CELLS], line[MAX_PATTERN_TILES];
    Spot spot = {0};
    for (uint32_t cell = 0; cell < shape_cells(shape); cell++) {
        spot.set |= (view->pattern >> tiles[cell] & 1) << view->cells[cell];
        homes[view->cells[cell]] = view->cells[tiles[cell]];
    }
    uint32_t place = 0;
    for (uint64_t left = spot.set; left; left &= left - 1) {
        line[place++] = (uint8_t)count_bits_below(identity->pattern, homes[lowest_bit(left)]);
        spot.value += shape_distance(shape, lowest_bit(left), homes[lowest_bit(left)]);
    }
    spot.order =
        view->space ? order_split(&view->space->orders, order_rank(line, place)) : view_compressed_excess(view, tiles);
    return spot;
}

Spot view_locate(const View *view, const uint16_t *tiles, uint32_t blank) {
    Spot spot = find_spot(view, tiles);
    if (view->table->image.header.identity.kind == &COMPRESSED_TABLE)
        spot.value += 2 * spot.order;
    else if (view->table->image.header.identity.kind == &CLASSIC_TABLE)
        spot.value += 2 * classic_excess(view->space, view->entries, spot.set, order_join(spot.order));
    else
        spot.value = max_u32(spot.value, walk_downhill(view, spot, view->cells[blank], spot.value % 2));
    return spot;
}

Spot view_recall(const View *view, const uint16_t *tiles, uint32_t value) {
    Spot spot = find_spot(view, tiles);
    spot.value = value;
    return spot;
}
