// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * After the selectively uniform random walk of Zhao, Wolff, Mathur and
 * Roychoudhury (ASPLOS 2025): only the order of the steps on one object is
 * sampled with care. An actor that comes to such a step waits there until all
 * that can have come too, and each then goes with a chance in proportion to the
 * steps on the object that it has left.
 *
 * The paper counts those steps in an earlier run. Here each input is a new
 * program, so the seed guesses the counts, and picks the object.
 */
#include "sim/strategy.h"

#define MAX_GUESS_BITS 5

static const volatile void *chosen;
static unsigned int until_chosen;
static uint32_t steps_left[NR_ACTORS];

static uint32_t guess_steps(struct rng *rng)
{
	return 1 + rng_below(rng, 1U << rng_below(rng, MAX_GUESS_BITS + 1));
}

static void surw_start(struct rng *rng)
{
	chosen = NULL;
	until_chosen = rng_below(rng, 16U << rng_below(rng, 4));
}

static enum actor pick_by_steps_left(struct rng *rng, actor_set set)
{
	enum actor picked = ACTOR_NONE;
	uint32_t total = 0;

	for_each_actor(actor, set) {
		total += steps_left[actor];
		if (rng_below(rng, total) < steps_left[actor])
			picked = actor;
	}
	if (!--steps_left[picked])
		steps_left[picked] = guess_steps(rng);
	return picked;
}

static enum actor surw_pick(struct rng *rng, const struct choice *choice)
{
	actor_set elsewhere = choice->runnable;
	enum actor picked;

	if (chosen)
		for_each_actor(actor, choice->runnable)
			if (strategy_object_at(choice->next[actor].object) ==
			    chosen)
				elsewhere &= ~actor_bit(actor);
	if (!elsewhere)
		return pick_by_steps_left(rng, choice->runnable);

	picked = pick_uniformly(rng, elsewhere);
	if (until_chosen)
		until_chosen--;
	else if (!chosen)
		chosen = strategy_object_at(choice->next[picked].object);
	return picked;
}

static void surw_observe(struct rng *rng, enum actor actor,
			 enum actor_news news)
{
	steps_left[actor] = guess_steps(rng);
}

const struct strategy surw_strategy = {
	.name = "surw",
	.start = surw_start,
	.pick = surw_pick,
	.observe = surw_observe,
};
