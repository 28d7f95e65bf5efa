// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/costs.h"

#include <math.h>

#include "base/random.h"

#define SLOW_TIMES_USUAL 4
/* An unplug alone takes up to this many steps. */
#define NEVER_SLOW 10000
/* Making one more candidate takes about as long as this many steps. */
#define STEPS_PER_CANDIDATE 100
#define MIN_CANDIDATES 4
#define MAX_CANDIDATES 32

static double sum_of_logs;
static unsigned int nr_pioneers, usual = NEVER_SLOW, last_cost;
static bool allows_last;

bool program_has_boot_fault(const struct program *program)
{
	for (unsigned int i = 0; i < program->nr_faults; i++)
		if (program->faults[i].in.actor == ACTOR_INIT)
			return true;
	return false;
}

void costs_note_run(const struct program *program,
		    const struct run_result *result)
{
	last_cost = STEPS_TO_START + result->task_steps +
		    (program_has_boot_fault(program) ? result->boot_steps : 0);
	allows_last = !result->was_cut_short && costs_allow(last_cost);
}

/* A few very long programs would make up most of an arithmetic mean. */
void costs_note_pioneer(unsigned int cost)
{
	sum_of_logs += log(cost);
	usual = (unsigned int)exp(sum_of_logs / ++nr_pioneers);
}

unsigned int costs_usual(void)
{
	return usual;
}

unsigned int costs_nr_candidates(void)
{
	const unsigned int count = usual / STEPS_PER_CANDIDATE;

	if (count < MIN_CANDIDATES)
		return MIN_CANDIDATES;
	return count < MAX_CANDIDATES ? count : MAX_CANDIDATES;
}

bool costs_allow(unsigned int cost)
{
	static struct rng rng;

	return rng_below(&rng, cost) < usual;
}

bool costs_allow_last_run(void)
{
	return allows_last;
}

unsigned int costs_limit(unsigned int cost)
{
	return NEVER_SLOW + SLOW_TIMES_USUAL * usual + cost;
}

unsigned int costs_of_last_run(void)
{
	return last_cost;
}
