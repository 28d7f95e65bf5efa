/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A small random number generator (SplitMix64). A seed gives the same numbers
 * on every machine, which stored programs depend on.
 */
#ifndef CQFUZZ_BASE_RANDOM_H
#define CQFUZZ_BASE_RANDOM_H

#include "base/types.h"

struct rng {
	uint64_t state;
};

static inline uint64_t random_mix(uint64_t bits)
{
	bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
	bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
	return bits ^ (bits >> 31);
}

static inline void rng_seed(struct rng *rng, uint64_t seed)
{
	rng->state = random_mix(seed);
}

static inline uint64_t rng_next(struct rng *rng)
{
	rng->state += 0x9e3779b97f4a7c15ULL;
	return random_mix(rng->state);
}

/* Returns a number from 0 to @bound - 1, or 0 if @bound is 0. */
static inline uint32_t rng_below(struct rng *rng, uint32_t bound)
{
	return ((rng_next(rng) >> 32) * bound) >> 32;
}

static inline bool rng_one_in(struct rng *rng, uint32_t n)
{
	return rng_below(rng, n) == 0;
}

#endif
