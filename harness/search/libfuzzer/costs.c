// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/costs.h"

#define SLOW_TIMES_MEAN 4
#define SLOW_SHARE_ONE_IN 4
/* The counts are halved after this many runs, so that old ones fade. */
#define MEMORY_RUNS 4096

static uint64_t nr_runs, steps_in_all, steps_in_slow_runs;
static unsigned int last_steps;

static bool is_slow(unsigned int steps)
{
	return steps * nr_runs > SLOW_TIMES_MEAN * steps_in_all;
}

void costs_note_run(unsigned int steps)
{
	last_steps = steps;
	steps_in_slow_runs += is_slow(steps) ? steps : 0;
	steps_in_all += steps;
	if (++nr_runs < MEMORY_RUNS)
		return;
	nr_runs /= 2;
	steps_in_all /= 2;
	steps_in_slow_runs /= 2;
}

bool costs_allow(unsigned int steps)
{
	return !is_slow(steps) ||
	       steps_in_slow_runs < steps_in_all / SLOW_SHARE_ONE_IN;
}

bool costs_allow_last_run(void)
{
	return costs_allow(last_steps);
}
