/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The parts of the search that the benchmark can turn off, by naming them in
 * the environment variable CQFUZZ_WITHOUT.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_TUNING_H
#define CQFUZZ_SEARCH_LIBFUZZER_TUNING_H

#include "program/program.h"

struct tuning {
	/* "mutator": libFuzzer then mutates bytes. */
	bool mutator;
	/* "interleavings", as feedback; and "aim", at those not yet seen. */
	bool interleavings, aim;
	/* Strategies, by their names. Without any, schedules are random walks. */
	const struct strategy *strategies[8];
	unsigned int nr_strategies;
};

extern struct tuning tuning;

/* Exits if the variable has a word that it does not know. */
void tuning_load(void);
/* Replaces a strategy that is turned off. */
void tuning_restrict(struct program *program);

#endif
