// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Partial-order sampling, from Yuan, Yang and Gu, "Partial Order Aware
 * Concurrency Sampling" (CAV 2018): each pending step has a random priority and
 * the highest runs. Steps that race with it draw again; the others keep theirs,
 * so an unlucky one can be put off for a long time.
 */
#include "sim/strategy.h"

static uint32_t priority[NR_ACTORS];

static void pos_start(struct rng *rng)
{
}

static bool steps_race(const struct next_step *a, const struct next_step *b)
{
	return a->object && a->object == b->object &&
	       (sim_point_effect(a->point) == EFFECT_WRITE ||
		sim_point_effect(b->point) == EFFECT_WRITE);
}

static enum actor pos_pick(struct rng *rng, const struct choice *choice)
{
	const enum actor best = pick_highest(priority, choice->runnable);

	for_each_actor(actor, choice->runnable)
		if (actor == best ||
		    steps_race(&choice->next[actor], &choice->next[best]))
			priority[actor] = rng_next(rng);
	return best;
}

static void pos_observe(struct rng *rng, enum actor actor, enum actor_news news)
{
	priority[actor] = rng_next(rng);
}

const struct strategy pos_strategy = {
	.name = "pos",
	.start = pos_start,
	.pick = pos_pick,
	.observe = pos_observe,
};

/*
 * "late" is the same, but for the last task. That waits until a switch names it
 * or nobody else can run, and from then on runs whenever it can. So one switch
 * puts the whole of that task between two steps of the others.
 */
static actor_set latecomer;
static bool has_come;

static void late_start(struct rng *rng)
{
	latecomer = 0;
	has_come = false;
}

static enum actor late_pick(struct rng *rng, const struct choice *choice)
{
	struct choice others = *choice;

	has_come |= latecomer &&
		    choice->next[first_actor(latecomer)].point != POINT_BEGIN;
	if (has_come && choice->runnable & latecomer)
		return first_actor(latecomer);
	others.runnable &= ~latecomer;
	return pos_pick(rng, &others);
}

static void late_observe(struct rng *rng, enum actor actor,
			 enum actor_news news)
{
	if (news == ACTOR_STARTED && actor_is_task(actor))
		latecomer = actor_bit(actor);
	/* A task that polls would keep those whom it waits for from running. */
	if (news == ACTOR_YIELDED && latecomer == actor_bit(actor))
		latecomer = 0;
	pos_observe(rng, actor, news);
}

const struct strategy late_strategy = {
	.name = "late",
	.start = late_start,
	.pick = late_pick,
	.observe = late_observe,
};
