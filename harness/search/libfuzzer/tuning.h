/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Lets the benchmark turn parts of the search off, to measure what each adds.
 * It names them in the environment variable CQFUZZ_WITHOUT. Without that
 * variable, all parts are on.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_TUNING_H
#define CQFUZZ_SEARCH_LIBFUZZER_TUNING_H

#include "program/program.h"

#ifdef CQFUZZ_TSAN
#define WATCHES_FOR_RACES true
#else
#define WATCHES_FOR_RACES false
#endif

struct tuning {
	/* Without "mutator", libFuzzer mutates the bytes of the text. */
	bool mutator;
	/* "interleavings" is the feedback, and "aim" the directed switches. */
	bool interleavings, aim;
	/* "faults" is the queue of error paths that have not been taken. */
	bool faults;
	/* "rivals" runs one operation at chosen steps of another. */
	bool rivals;
	/* "conflicts" chooses those two by the memory that they share. */
	bool conflicts;
	/* "novelty" runs the most unusual of several programs. */
	bool novelty;
	/* "skips" ends most runs before a needless shutdown, and slow ones sooner. */
	bool skips;
	/*
	 * Strategies go by their names. Without any, schedules are random
	 * walks.
	 */
	const struct strategy *strategies[8];
	unsigned int nr_strategies;
};

extern struct tuning tuning;

/* Reads the variable, and exits if it has an unknown word. */
void tuning_load(void);
/* Replaces @program's strategy if that is turned off. */
void tuning_restrict(struct program *program);

#endif
