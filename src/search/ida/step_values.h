/* Judging a move in all sums at once, from the node's step words. */
#ifndef NPDB_SEARCH_IDA_STEP_VALUES_H
#define NPDB_SEARCH_IDA_STEP_VALUES_H

#include "search/ida/node_stack.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

typedef uint32_t Row __attribute__((vector_size(LANES * sizeof(uint32_t))));

/* A word for each place of a LaneMap. */
typedef union {
    _Alignas(64) Row rows[LANE_ROWS];
    uint32_t words[LANE_PLACES];
} Places;

/* A byte for each sum. Those past the last sum repeat the first. */
typedef uint8_t SumBytes __attribute__((vector_size(MAX_SUMS)));

typedef struct {
    const Places *words;
    const Places *own;      /* all ones where the pattern has the tile */
    const Row *bits;        /* in each lane's word, the one that stands for the move */
    const SumBytes *lanes;  /* a bit for the lane of the sum's pattern that has the tile */
    const SumBytes *values; /* before the move, none of them 0 */
    uint8_t limit;
} StepMove;

/* Sets the values after the move, and returns whether all are below the limit. */
typedef bool StepEvaluator(StepMove move, SumBytes *after);

/* In each lane, what the masks leave. */
ALWAYS_INLINE void places_pick(const Places *places, const Places *masks, Row *picked) {
    *picked = (places->rows[0] & masks->rows[0]) | (places->rows[1] & masks->rows[1]) |
              (places->rows[2] & masks->rows[2]) | (places->rows[3] & masks->rows[3]);
}

/* `falling` has a bit for each lane whose pattern's value falls. */
ALWAYS_INLINE SumBytes step_values(StepMove move, uint32_t falling) {
    return *move.values + ((SumBytes)((*move.lanes & (uint8_t)falling) == *move.lanes) | 1);
}

ALWAYS_INLINE bool step_evaluate_portable(StepMove move, SumBytes *after) {
    typedef uint64_t Words __attribute__((vector_size(sizeof(SumBytes))));
    Row words;
    places_pick(move.words, move.own, &words);
    words &= *move.bits;
    uint32_t falling = 0;
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < LANES; lane++) falling |= (uint32_t)(words[lane] == 0) << lane;
    const Words over = (Words)((*after = step_values(move, falling)) >= move.limit);
    return !(over[0] | over[1]);
}

#ifdef __x86_64__
TARGET_AVX2 ALWAYS_INLINE bool step_evaluate_avx2(StepMove move, SumBytes *after) {
    Row words;
    places_pick(move.words, move.own, &words);
    *after = step_values(move, (uint32_t)_mm256_movemask_ps((__m256)((words & *move.bits) == 0)));
    return !_mm_movemask_epi8((__m128i)(*after >= move.limit));
}
#endif

#endif
