// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/shutdowns.h"

#include "check/finding_list.h"
#include "check/remains.h"
#include "sim/control.h"

#define NR_SLOTS (1U << 16)
#ifdef CQFUZZ_TSAN
/* A shutdown costs more here, and has few races: it comes after all the tasks. */
#define ANYWAY_ONE_IN 32
#else
#define ANYWAY_ONE_IN 8
#endif

/* A shutdown has passed with each of these sums. A clash only forgets one. */
static uint64_t passed[NR_SLOTS];

static struct {
	bool must_shut_down, skips;
	/* These two are from just before the shutdown. */
	uint64_t remains;
	unsigned int nr_findings;
} run;

void shutdowns_begin_run(bool insist)
{
	static unsigned long nr_runs;

	insist |= ++nr_runs % ANYWAY_ONE_IN == 0;
	run = (typeof(run)){ .must_shut_down = insist };
}

bool shutdowns_may_skip(void)
{
	const actor_set at_work = sim_runnable() & ~actor_bit(ACTOR_INIT) &
				  ~actor_bit(ACTOR_RCU);

	run.remains = remains_sum;
	run.nr_findings = run_findings.count;
	run.skips = !run.must_shut_down && !at_work &&
		    passed[run.remains % NR_SLOTS] == run.remains;
	return run.skips;
}

void shutdowns_end_run(const struct run_result *result)
{
	if (result->came_to_rest && result->nr_findings == run.nr_findings)
		passed[run.remains % NR_SLOTS] = run.remains;
}

bool shutdowns_last_was_skipped(void)
{
	return run.skips;
}
