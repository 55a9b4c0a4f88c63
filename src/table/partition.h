/* Disjoint patterns, each given by its tiles' goal cells. Tiles may be left out. */
#ifndef NPDB_TABLE_PARTITION_H
#define NPDB_TABLE_PARTITION_H

#include "puzzle/board.h"
#include "table/pattern.h"

typedef struct {
    uint32_t count;
    uint64_t parts[MAX_TABLE_CELLS];
} Partition;

/* Reads a recipe's name, tile lists such as "1,2,3/4,5", or the path of a recipe file. */
npdb_code partition_read(const char *text, const npdb_board *goal, Partition *partition);

/* As tile lists. */
void partition_print(const Partition *partition, const npdb_board *goal, Buffer *text);

/* All of its cells. */
uint64_t partition_cells(const Partition *partition);

/* Cuts the board, along bands that wind from the blank's corner, into the fewest parts of at most this many tiles. */
Partition partition_into_bands(Shape shape, uint32_t blank_home, uint32_t most_tiles);

/* Fills in one identity for each part. */
void partition_identities(const Partition *partition, const TableKind *kind, Shape shape, uint32_t blank_home,
                          Identity *identities);

#endif
