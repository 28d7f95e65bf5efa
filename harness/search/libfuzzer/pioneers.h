/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Keeps each input that was the first to reach some edge. libFuzzer prefers the
 * newest inputs of its corpus, but drawing evenly from these gives all code its turn.
 *
 * A follower reaches an edge more often than its pioneer, or is much shorter. There
 * are many of those, and a search soon has them again, so they are never saved.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_PIONEERS_H
#define CQFUZZ_SEARCH_LIBFUZZER_PIONEERS_H

#include "search/libfuzzer/kept.h"

/* These take the program that has just run. */
void pioneers_add(const struct program *program);
void pioneers_add_follower(const struct program *program);

/* Returns each pioneer once, in turn, and NULL while there is no new one. */
const struct kept *pioneers_take_next(void);

/* These return NULL if they find none that costs.h allows. */
const struct kept *pioneers_pick(uint64_t seed);
const struct kept *pioneers_pick_follower(uint64_t seed);

#endif
