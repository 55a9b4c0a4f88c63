/* A table as one pattern of one goal sees it: through the symmetry that leads to the table's own board. */
#ifndef NPDB_TABLE_VIEW_H
#define NPDB_TABLE_VIEW_H

#include "table/pattern.h"
#include "table/provider.h"

typedef struct {
    const Table *table;
    const Space *space;
    const uint8_t *entries;
    uint64_t pattern; /* the tiles, by their goal cells on the user's board */
    Symmetry symmetry;
    uint8_t cells[MAX_TABLE_CELLS];   /* each cell's image on the table's board */
    uint8_t indexes[MAX_TABLE_CELLS]; /* of each tile in a placement; MAX_PATTERN_TILES for the others */
} View;

/* Where a board is in a table. */
typedef struct {
    uint64_t set;
    SplitOrder order;
    uint32_t value;
} Spot;

/* Of a table that is the pattern's image under the symmetry. */
void view_init(View *view, const Table *table, Shape shape, uint64_t pattern, Symmetry symmetry);

/* Of the pattern's PDB_TABLE. */
npdb_code view_open(Resources *resources, Shape shape, uint64_t pattern, uint32_t blank_home, View *view);

/* For a compressed table, whose spot keeps this in place of an order. */
uint32_t view_compressed_excess(const View *view, const uint16_t *tiles);

/* Tiles are named as in a Problem. With one bit an entry, the value is the length of a walk downhill. An
 * entry that cannot be reached gets at least its Manhattan distance. */
Spot view_locate(const View *view, const uint16_t *tiles, uint32_t blank);

/* The same for a board whose value is known, without a read of the table. */
Spot view_recall(const View *view, const uint16_t *tiles, uint32_t value);

/* Moves a tile between cells of the table's board, and leaves the value alone. */
ALWAYS_INLINE void spot_move(const Space *space, Spot *spot, uint32_t from, uint32_t to) {
    const uint32_t from_place = count_bits_below(spot->set, from);
    spot->set ^= bit_at(from) | bit_at(to);
    spot->order = order_move(&space->orders, spot->order, from_place, count_bits_below(spot->set, to));
}

/* The byte that holds an entry's bit. */
ALWAYS_INLINE const uint8_t *table_byte(const Table *table, const SetEntry *set, uint32_t blank, uint32_t rank) {
    return table->image.entries + (size_t)space_row_in_set(table->space, set, blank) * table->space->row_bytes +
           rank / 8;
}

/* The byte that holds a spot's bit, with the blank at a cell of the table's board. */
ALWAYS_INLINE const uint8_t *view_byte(const View *view, const Spot *spot, uint32_t blank) {
    return table_byte(view->table, &view->space->sets[space_rank_set(view->space, spot->set)], blank,
                      order_join(spot->order));
}

/* A move changes the value by one, and of value + 1 and value - 1 just one has the second bit that is stored. */
ALWAYS_INLINE uint32_t value_after_move(uint32_t value, uint32_t byte, SplitOrder order) {
    return value + 1 - 2 * ((byte >> order % 8 ^ (value + 1) >> 1) & 1);
}

/* Moves one of the pattern's tiles between cells of the user's board. For PDB_TABLE only. */
ALWAYS_INLINE void view_move(const View *view, Spot *spot, uint32_t from, uint32_t to) {
    spot_move(view->space, spot, view->cells[from], view->cells[to]);
    spot->value = value_after_move(spot->value, *view_byte(view, spot, view->cells[from]), spot->order);
}

#endif
