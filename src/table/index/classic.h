/* Classic tables: for each set and order, the least value over the blank's regions. An entry is four bits: half of
 * what the value exceeds the Manhattan distance by, or MOST_EXCESS if that is less. */
#ifndef NPDB_TABLE_INDEX_CLASSIC_H
#define NPDB_TABLE_INDEX_CLASSIC_H

#include "table/index/space.h"

enum { MOST_EXCESS = 15 };

static inline uint32_t classic_set_bytes(uint32_t tiles) { return (factorial(tiles) + 1) / 2; }

static inline uint32_t classic_excess(const Space *space, const uint8_t *entries, uint64_t set, uint32_t rank) {
    const size_t set_bytes = (space->orders.count + 1) / 2;
    return (uint32_t)entries[space_rank_set(space, set) * set_bytes + rank / 2] >> rank % 2 * 4 & MOST_EXCESS;
}

#endif
