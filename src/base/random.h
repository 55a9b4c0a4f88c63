/* SplitMix64 (Steele, Lea and Flood, 2014). Seeded boards depend on this sequence, so it must never change. */
#ifndef NPDB_BASE_RANDOM_H
#define NPDB_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* A bijection that spreads every input bit over the word; also serves as a hash. */
static inline uint64_t random_mix(uint64_t word) {
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
    word = (word ^ word >> 27) * 0x94d049bb133111ebU;
    return word ^ word >> 31;
}

static inline uint64_t random_next(Random *random) { return random_mix(random->state += 0x9e3779b97f4a7c15U); }

/* Uniform from 0 up to 1. */
static inline double random_fraction(Random *random) { return (double)(random_next(random) >> 11) * 0x1p-53; }

/* Uniform over 0 .. count - 1. */
static inline uint32_t random_below(Random *random, uint32_t count) {
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): no count is 0 */
    const uint64_t biased = -(uint64_t)count % count;
    uint64_t word = random_next(random);
    while (word < biased) word = random_next(random);
    return (uint32_t)(word % count);
}

#endif
