/* Judging all four moves of a node in four sums at once, from the node's step words. */
#ifndef NPDB_SEARCH_IDA_STEP_VALUES_H
#define NPDB_SEARCH_IDA_STEP_VALUES_H

#include "search/ida/node_stack.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum { LANES = 4, HALVES = 2 };

/* A word for each of four sums; and two of those, for two of their parts. */
typedef uint32_t Lanes __attribute__((vector_size(LANES * sizeof(uint32_t))));
typedef uint32_t Pair __attribute__((vector_size(2 * sizeof(Lanes))));

/* A word for each part of four sums. */
typedef union {
    Pair halves[HALVES];
    uint32_t words[MAX_STEP_PARTS * LANES];
} Parts;

/* The bit that stands for a move of the blank and the tile that it displaces. */
typedef struct {
    Parts of[MOVE_COUNT][MAX_NARROW_CELLS];
} MoveBits;

/* Of four sums: a node's own until it is judged, and then its children's. A lane without a sum stays 0. */
typedef union {
    uint8_t own[LANES];
    uint8_t children[MOVE_COUNT][LANES];
    Lanes whole;
} Values;

/* Returns a bit for each move that leaves every sum below the limit. The node is not the goal. */
typedef uint32_t StepEvaluator(const Parts *words, const MoveBits *bits, const size_t tiles[MOVE_COUNT], uint8_t limit,
                               Values *values);

ALWAYS_INLINE uint32_t step_evaluate_portable(const Parts *words, const MoveBits *bits, const size_t tiles[MOVE_COUNT],
                                              uint8_t limit, Values *values) {
    const Lanes own = {values->own[0], values->own[1], values->own[2], values->own[3]};
    uint32_t within = 0;
    for (uint32_t move = 0; move < MOVE_COUNT; move++) {
        const Parts *mask = &bits->of[move][tiles[move]];
        const Pair both = (words->halves[0] & mask->halves[0]) | (words->halves[1] & mask->halves[1]);
        const Lanes rises =
            __builtin_shufflevector(both, both, 0, 1, 2, 3) | __builtin_shufflevector(both, both, 4, 5, 6, 7);
        const Lanes one_above = own + ((Lanes)(rises != 0) & 2), child = one_above + (Lanes)(one_above != 0);
        const Lanes over = (Lanes)(one_above > limit);
        for (uint32_t lane = 0; lane < LANES; lane++) values->children[move][lane] = (uint8_t)child[lane];
        within |= (uint32_t) !(over[0] | over[1] | over[2] | over[3]) << move;
    }
    return within;
}

#ifdef __x86_64__
TARGET_AVX2 ALWAYS_INLINE __m256i step_rises(const Parts *words, const Parts *mask) {
    return (__m256i)((words->halves[0] & mask->halves[0]) | (words->halves[1] & mask->halves[1]));
}

/* Packing saturates, so it leaves a byte for each move and sum that is 0 only where the word was. */
TARGET_AVX2 ALWAYS_INLINE uint32_t step_evaluate_avx2(const Parts *words, const MoveBits *bits,
                                                      const size_t tiles[MOVE_COUNT], uint8_t limit, Values *values) {
    const __m256i packed = _mm256_packs_epi16(
        _mm256_packs_epi32(step_rises(words, &bits->of[0][tiles[0]]), step_rises(words, &bits->of[1][tiles[1]])),
        _mm256_packs_epi32(step_rises(words, &bits->of[2][tiles[2]]), step_rises(words, &bits->of[3][tiles[3]])));
    const __m128i rises = _mm256_castsi256_si128(packed) | _mm256_extracti128_si256(packed, 1);
    const __m128i one_above =
        _mm_add_epi8(_mm_set1_epi32((int)values->whole[0]), _mm_sign_epi8(_mm_set1_epi8(2), rises));
    const __m128i over = _mm_subs_epu8(one_above, _mm_set1_epi8((char)limit));
    values->whole = (Lanes)_mm_subs_epu8(one_above, _mm_set1_epi8(1));
    return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(over, _mm_setzero_si128())));
}
#endif

#endif
