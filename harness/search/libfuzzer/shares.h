/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Shares a search out among the sources of its inputs. The runs of one source can
 * be ten times as long as those of another, so shares are of steps and not of runs.
 * Steps stand for time, so that a seed still gives the same search on every machine.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_SHARES_H
#define CQFUZZ_SEARCH_LIBFUZZER_SHARES_H

#include "base/types.h"

enum source {
	SOURCE_FAULTS,
	/* These three are the sorts of round in rival.h. */
	SOURCE_RIVALS,
	SOURCE_CONFLICTS,
	SOURCE_ENDINGS,
	/* This one always has an input. */
	SOURCE_MUTATION,
	/* Stalls, and switches towards new interleavings. */
	SOURCE_AIM,
	/* Runs that take far longer than most. */
	SOURCE_SLOW,
	NR_SOURCES,
};

/*
 * Returns the source that is furthest behind, leaving out those that have a bit in
 * @idle. They have nothing to run, and may not save their share up for later.
 */
enum source shares_next(unsigned int idle);
bool shares_is_due(enum source source);
void shares_charge(enum source source, uint64_t steps);

#endif
