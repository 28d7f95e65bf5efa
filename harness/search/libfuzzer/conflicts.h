/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Learns which operations meet in the same memory, so that a rival need not be guessed.
 *
 * For each field, it keeps an example of each path that touches it: an operation, with the
 * program that got it there. Two examples conflict if one of them writes. The fewer paths
 * share a field, the less likely it is that chance brings two of them together, so those
 * come first. Snowboard (Gong et al., 2021) ranks pairs of system calls in a similar way.
 *
 * ThreadSanitizer's build sees plain accesses too. It takes only the conflicts that could
 * be data races: one side is plain, and no lock is held by both.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_CONFLICTS_H
#define CQFUZZ_SEARCH_LIBFUZZER_CONFLICTS_H

#include "search/libfuzzer/footprint.h"
#include "search/libfuzzer/kept.h"

#define CONFLICT_MAX_RIVALS 3

struct example {
	/* The program has one task, and the operation has this index in it. */
	struct kept input;
	int op;
};

struct conflict {
	struct example victim, rivals[CONFLICT_MAX_RIVALS];
	unsigned int nr_rivals;
	struct field field;
};

void conflicts_learn(const struct program *program, unsigned int cost,
		     const struct footprint *footprint);

/* Picks a conflict that has seldom been picked. Returns false if it finds none. */
bool conflicts_pick(struct conflict *conflict, uint64_t seed);

#endif
