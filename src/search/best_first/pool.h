/* A growing array of records of one size, named by 32-bit indexes. It grows by segments, so that a large one is never
 * copied and holds little spare room. */
#ifndef NPDB_SEARCH_POOL_H
#define NPDB_SEARCH_POOL_H

#include "runtime/memory.h"

typedef struct {
    Budget *budget;
    size_t record_size;
    uint32_t segment_bits; /* a full segment has 2^segment_bits records */
    uint32_t count, capacity;
    uint32_t segment_count;
    char **segments;
} Pool;

void pool_init(Pool *pool, Budget *budget, size_t record_size);
void pool_free(Pool *pool);

/* Adds room. The first segment starts small and moves as it doubles, so pointers to records do not outlive this. */
npdb_code pool_grow(Pool *pool);

/* Makes sure that so many more records fit. */
static inline npdb_code pool_reserve(Pool *pool, uint32_t more) {
    while (pool->capacity - pool->count < more) TRY(pool_grow(pool));
    return NPDB_OK;
}

static inline void *pool_at(const Pool *pool, uint32_t index) {
    return pool->segments[index >> pool->segment_bits] + (index & ((1U << pool->segment_bits) - 1)) * pool->record_size;
}

#endif
