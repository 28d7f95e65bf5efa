/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Runs every schedule of a program up to a number of preemptions. */
#ifndef CQFUZZ_SEARCH_ENUMERATE_H
#define CQFUZZ_SEARCH_ENUMERATE_H

#include "program/program.h"

struct enumeration {
	/* A preemption is a switch away from an actor that could have gone on. */
	unsigned int bound;
	/* Stop a run that has come to the same state as an earlier one. */
	bool skip_equivalent;
	/* Runs @program, by run_program(). False ends the enumeration. */
	bool (*run)(struct enumeration *enumeration,
		    const struct program *program);

	/* Runs that went to their end, and that were stopped as equivalent. */
	uint64_t schedules, skipped;
	/* Whether the run that has just ended was stopped so. */
	bool last_was_skipped;
	/* Whether a higher bound would allow more schedules. */
	bool bound_mattered;
	/* A run had more choices than are kept track of. */
	bool too_long;
};

/* Replaces the schedule of @program. True if every schedule has been run. */
bool enumerate(struct enumeration *enumeration, struct program *program);

#endif
