/* The table behind walking distance, for one axis. It knows a board only by how many tiles of each home line stand in
 * each line, and lets the blank swap with any tile of a neighbouring line. */
#ifndef NPDB_HEURISTIC_WALKING_TABLE_H
#define NPDB_HEURISTIC_WALKING_TABLE_H

#include "base/random.h"
#include "runtime/runtime.h"

enum { MAX_WALKING_LINES = 7 };

typedef struct {
    uint32_t lines, length; /* how many lines, and the cells in each */
    uint32_t blank_home;    /* the blank's line in the goal */
} WalkingAxis;

/* A state's key is 1 + the blank's line + the weight of each tile. The weights are those of a mixed-radix number
 * whose digits are the counts; the last line and the last home have no digits, as the others imply them. */
typedef struct {
    WalkingAxis axis;
    uint64_t weights[MAX_WALKING_LINES][MAX_WALKING_LINES]; /* by line, then home line */
    uint64_t slot_count;
    uint64_t *keys; /* open addressing; 0 marks a free slot */
    uint8_t *distances;
} WalkingTable;

/* The entries of such a table, or 0 when it is too large to be made. */
uint32_t walking_table_entries(uint32_t lines, uint32_t length);

/* The axis must be one that has entries. */
npdb_code walking_table_share(Resources *resources, WalkingAxis axis, const WalkingTable **table);

static inline uint64_t walking_table_first_slot(const WalkingTable *table, uint64_t key) {
    return (random_mix(key) >> 32) * table->slot_count >> 32;
}

/* The key's slot, or the free one where it belongs. */
static inline uint64_t walking_table_slot(const WalkingTable *table, uint64_t key) {
    uint64_t slot = walking_table_first_slot(table, key);
    while (table->keys[slot] != key && table->keys[slot] != 0) slot = slot + 1 < table->slot_count ? slot + 1 : 0;
    return slot;
}

static inline uint32_t walking_table_distance(const WalkingTable *table, uint64_t key) {
    return table->distances[walking_table_slot(table, key)];
}

/* The key after a tile of that home line has gone from one line to the next, and the blank the other way. */
static inline uint64_t walking_key_after(const WalkingTable *table, uint64_t key, uint32_t home, uint32_t from,
                                         uint32_t to) {
    return key + table->weights[to][home] - table->weights[from][home] + from - to;
}

#endif
