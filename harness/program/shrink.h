/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The shrinker cuts a program down to what one finding needs. It knows nothing
 * of how a program runs: its caller gives it an oracle, which runs a candidate
 * and says whether the finding is still there.
 */
#ifndef CQFUZZ_PROGRAM_SHRINK_H
#define CQFUZZ_PROGRAM_SHRINK_H

#include "program/program.h"
#include "sim/step_place.h"

#define SHRINK_DEFAULT_RUNS 60000

struct shrink_verdict {
	/* The run had the finding that is being shrunk. */
	bool same;
	unsigned int steps;
	/*
	 * If asked for, this is run_result.recorded, valid until the next call.
	 */
	const struct schedule *recorded;
};

struct shrink_steps {
	const struct step_place *steps;
	unsigned int count;
};

struct shrink_oracle {
	/* Runs @candidate. @verdict starts zeroed. */
	void (*run)(void *context, const struct program *candidate, bool record,
		    struct shrink_verdict *verdict);
	/* May be NULL. Runs @candidate, and gives its steps until the next call. */
	struct shrink_steps (*list_steps)(void *context,
					  const struct program *candidate);
	void *context;
	/*
	 * The search of schedules may spend this many runs; 0 means
	 * SHRINK_DEFAULT_RUNS. Each deletion is still tried once when they are
	 * spent, so the result is minimal anyway.
	 */
	unsigned int budget;
};

struct shrink_stats {
	unsigned int runs;
	/* This is false if the run has too many switches to write down. */
	bool explicit_schedule;
};

/*
 * Returns false, with @program unchanged, if that does not have the finding.
 * Otherwise the result has it, and loses it if any one operation, fault or
 * switch is deleted. The same input gives the same result. @stats may be NULL.
 */
bool program_shrink(struct program *program, const struct shrink_oracle *oracle,
		    struct shrink_stats *stats);

#endif
