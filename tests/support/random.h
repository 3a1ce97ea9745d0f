/* Seeded random numbers. */
#ifndef GYRE_TESTS_SUPPORT_RANDOM_H
#define GYRE_TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

/* Scrambles two numbers into one, with the finaliser of SplitMix64. */
static inline uint64_t mix(uint64_t a, uint64_t b) {
    uint64_t x = (a ^ (a >> 29)) * 0xD1342543DE82EF95U + (b + 1) * 0x9E3779B97F4A7C15U;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9U;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBU;
    return x ^ (x >> 31);
}

/* Maps random bits to [0, 1). */
static inline double to_unit(uint64_t bits) {
    return (double)(int64_t)(bits >> 11) * 0x1p-53;
}

typedef struct rng {
    uint64_t seed, draws;
} rng;

static inline uint64_t draw_bits(rng *r) {
    return mix(r->seed, r->draws++);
}

/* From `low` to `high`, both included. */
static inline int draw(rng *r, int low, int high) {
    return high <= low ? low : low + (int)(draw_bits(r) % (uint64_t)(high - low + 1));
}

static inline bool one_in(rng *r, int n) {
    return draw(r, 1, n) == 1;
}

#endif
