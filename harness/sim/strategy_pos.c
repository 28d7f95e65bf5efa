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
 * "late" is the same, but for the last task. That takes a step only when nobody else
 * can, until a switch names it, and from then on whenever it can. So one switch puts the
 * whole of that task between two steps of the others.
 */
#define MAX_LATE_POLLS 16

static struct {
	actor_set task;
	bool has_come;
	unsigned int polls;
} late;

static void late_start(struct rng *rng)
{
	late = (typeof(late)){ 0 };
}

static enum actor late_pick(struct rng *rng, const struct choice *choice)
{
	struct choice others = *choice;

	if (late.has_come && choice->runnable & late.task)
		return first_actor(late.task);
	others.runnable &= ~late.task;
	return pos_pick(rng, &others);
}

static void late_observe(struct rng *rng, enum actor actor,
			 enum actor_news news)
{
	if (news == ACTOR_STARTED && actor_is_task(actor))
		late.task = actor_bit(actor);
	/* One that goes on polling is waiting for the others, and would hold them up. */
	if (news == ACTOR_YIELDED && late.task == actor_bit(actor) &&
	    ++late.polls == MAX_LATE_POLLS)
		late.task = 0;
	pos_observe(rng, actor, news);
}

static void late_switched_to(enum actor actor)
{
	late.has_come |= late.task == actor_bit(actor);
}

const struct strategy late_strategy = {
	.name = "late",
	.start = late_start,
	.pick = late_pick,
	.observe = late_observe,
	.switched_to = late_switched_to,
};

/*
 * "lag" is "pos" too, but now and then it holds an interrupt, a timer or a work item
 * until nobody else can run. A teardown takes hundreds of steps, and priorities that
 * are drawn for each step seldom let it overtake one of those, let alone two.
 */
#define MAX_BEGIN_BITS 4
#define MAX_STEP_BITS 6

static struct {
	/* The last of them was held most recently, and is the first to go on. */
	enum actor held[NR_ACTORS];
	unsigned int nr_held;
	actor_set held_set;
	/* One in this many is held before it begins, and one in that many steps. */
	uint32_t begins, steps;
} lag;

static void lag_start(struct rng *rng)
{
	lag.nr_held = 0;
	lag.held_set = 0;
	lag.begins = 2U << rng_below(rng, MAX_BEGIN_BITS);
	lag.steps = 32U << rng_below(rng, MAX_STEP_BITS);
}

static void let_one_go(void)
{
	lag.held_set &= ~actor_bit(lag.held[--lag.nr_held]);
}

static enum actor lag_pick(struct rng *rng, const struct choice *choice)
{
	struct choice free = *choice;

	for (;;) {
		enum actor picked;

		while (!(choice->runnable & ~lag.held_set))
			let_one_go();
		free.runnable = choice->runnable & ~lag.held_set;
		picked = pos_pick(rng, &free);
		if (picked < ACTOR_ADAPTER ||
		    free.runnable == actor_bit(picked) ||
		    !rng_one_in(rng, choice->next[picked].point == POINT_BEGIN ?
					     lag.begins :
					     lag.steps))
			return picked;
		lag.held[lag.nr_held++] = picked;
		lag.held_set |= actor_bit(picked);
	}
}

static void lag_observe(struct rng *rng, enum actor actor, enum actor_news news)
{
	/* It may be polling for one that is held. */
	if (news == ACTOR_YIELDED && lag.nr_held)
		let_one_go();
	pos_observe(rng, actor, news);
}

const struct strategy lag_strategy = {
	.name = "lag",
	.start = lag_start,
	.pick = lag_pick,
	.observe = lag_observe,
};
