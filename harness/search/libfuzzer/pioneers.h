/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Keeps each input that was the first to reach some edge. libFuzzer prefers the
 * newest inputs of its corpus, which mostly differ from older ones just in a count
 * or an interleaving. Drawing evenly from these gives all code its turn instead.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_PIONEERS_H
#define CQFUZZ_SEARCH_LIBFUZZER_PIONEERS_H

#include "base/types.h"

struct pioneer {
	const uint8_t *data;
	size_t size;
	unsigned int steps;
};

void pioneers_add(const uint8_t *data, size_t size, unsigned int steps);
/* Returns NULL if it finds none that costs.h allows. */
const struct pioneer *pioneers_pick(uint64_t seed);

#endif
