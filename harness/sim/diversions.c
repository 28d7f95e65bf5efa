// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Each seed turns on only some kinds of diversion, and draws how far apart they
 * are. Most bugs need none, and a few well-spaced ones leave the rest of a run
 * to the strategy.
 */
#include "sim/diversions.h"

#include "base/random.h"

#define MAX_JUMPS 16
#define MAX_MIGRATIONS 4

/* A plan takes up to @left diversions, each after fewer than @max_gap offers. */
struct plan {
	unsigned int left, max_gap, until_next;
};

static struct rng rng;
static struct plan jumps, migrations;
static bool goes_elsewhere;

static struct plan draw_plan(unsigned int one_in, unsigned int most)
{
	struct plan plan = {};

	if (rng_one_in(&rng, one_in)) {
		plan.left = 1 + rng_below(&rng, most);
		plan.max_gap = 2U << rng_below(&rng, 9);
		plan.until_next = rng_below(&rng, plan.max_gap);
	}
	return plan;
}

void diversions_start(uint32_t seed)
{
	rng_seed(&rng, ~(uint64_t)seed);
	jumps = draw_plan(2, MAX_JUMPS);
	migrations = draw_plan(4, MAX_MIGRATIONS);
	goes_elsewhere = rng_one_in(&rng, 4);
}

bool diversions_are_left(void)
{
	return jumps.left || migrations.left;
}

static bool is_due(struct plan *plan)
{
	if (!plan->left || plan->until_next--)
		return false;
	plan->left--;
	plan->until_next = rng_below(&rng, plan->max_gap);
	return true;
}

enum actor diversions_draw(diversion_set offered)
{
	enum actor cpu;

	if (offered & diversion_bit(DIVERT_ELSEWHERE))
		return goes_elsewhere && rng_one_in(&rng, 2) ?
			       DIVERT_ELSEWHERE :
			       ACTOR_NONE;
	if (offered & diversion_bit(DIVERT_CLOCK) && is_due(&jumps))
		return DIVERT_CLOCK;
	if (offered < diversion_bit(DIVERT_CPU) || !is_due(&migrations))
		return ACTOR_NONE;
	do
		cpu = DIVERT_CPU + rng_below(&rng, SIM_MAX_CPUS);
	while (!(offered & diversion_bit(cpu)));
	return cpu;
}
