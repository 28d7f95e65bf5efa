/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Runs every schedule of a program up to a number of preemptions, for `cqfuzz
 * explore`. If that completes without a finding, no schedule within the bound
 * has one.
 */
#ifndef CQFUZZ_SEARCH_ENUMERATE_H
#define CQFUZZ_SEARCH_ENUMERATE_H

#include "program/program.h"

struct enumeration {
	/* A preemption is a switch away from an actor that could have gone on. */
	unsigned int bound;
	/*
	 * If this is set, a run stops once it is in the same state as an
	 * earlier one.
	 */
	bool skip_equivalent;
	/*
	 * This calls run_program(), and returns false to end the enumeration.
	 */
	bool (*run)(struct enumeration *enumeration,
		    const struct program *program);

	/*
	 * These count the runs that finished, and those stopped as equivalent.
	 */
	uint64_t schedules, skipped;
	/* The run that has just ended was stopped as equivalent. */
	bool last_was_skipped;
	/* A higher bound would have allowed more schedules. */
	bool bound_mattered;
	/* A run had more choices than the enumeration can keep track of. */
	bool too_long;
};

/* Replaces the schedule of @program, and returns whether all have been run. */
bool enumerate(struct enumeration *enumeration, struct program *program);

#endif
