/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Keeps each input that was the first to reach some edge. libFuzzer prefers the
 * newest inputs of its corpus, which mostly differ from older ones just in a count
 * or an interleaving. Drawing evenly from these gives all code its turn instead.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_PIONEERS_H
#define CQFUZZ_SEARCH_LIBFUZZER_PIONEERS_H

#include "search/libfuzzer/kept.h"

void pioneers_add(struct kept input);
/* Returns NULL if it finds none that costs.h allows. */
const struct kept *pioneers_pick(uint64_t seed);

#endif
