// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/shutdowns.h"

#include "check/finding_list.h"
#include "check/remains.h"
#include "sim/control.h"

#define NR_SLOTS (1U << 16)

/* A shutdown has passed with each of these sums. A clash only forgets one. */
static uint64_t passed[NR_SLOTS];
/* In hundredths of a step: a shutdown that is not needed may begin if this is above 0. */
static int64_t credit;

static struct {
	unsigned int percent;
	bool is_needless, skips;
	/* These two are from just before the shutdown. */
	uint64_t remains;
	unsigned int nr_findings;
} run;

void shutdowns_begin_run(unsigned int percent)
{
	run = (typeof(run)){ .percent = percent };
}

bool shutdowns_may_skip(void)
{
	const actor_set at_work = sim_runnable() & ~actor_bit(ACTOR_INIT) &
				  ~actor_bit(ACTOR_RCU);

	run.remains = remains_sum;
	run.nr_findings = run_findings.count;
	run.is_needless = run.percent < 100 && !at_work &&
			  passed[run.remains % NR_SLOTS] == run.remains;
	run.skips = run.is_needless && credit <= 0;
	return run.skips;
}

void shutdowns_end_run(const struct run_result *result)
{
	const int64_t steps = result->steps - result->boot_steps;

	if (result->came_to_rest && result->nr_findings == run.nr_findings)
		passed[run.remains % NR_SLOTS] = run.remains;
	if (run.is_needless)
		credit += steps * run.percent -
			  (steps - result->task_steps) * 100;
}

bool shutdowns_last_was_skipped(void)
{
	return run.skips;
}
