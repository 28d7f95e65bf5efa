/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* How a scheduling strategy plugs into the simulator. */
#ifndef CQFUZZ_SIM_STRATEGY_H
#define CQFUZZ_SIM_STRATEGY_H

#include "base/random.h"
#include "sim/schedule.h"

/* What an actor will do when it next runs. Compare objects, never order them. */
struct next_step {
	enum sim_point point;
	const volatile void *object;
};

struct choice {
	/* At least two actors. */
	actor_set runnable;
	/* Who ran last; not in @runnable if it has blocked or ended. */
	enum actor last;
	const struct next_step *next;
};

enum actor_news {
	ACTOR_STARTED,
	/* It is polling, so running it again soon would show nothing new. */
	ACTOR_YIELDED,
};

/* What a step has touched, besides the object of the point that began it. */
enum step_footprint {
	STEP_TOUCHES_CPU = 1,
	/* The state of the harness: the adapter, the workqueues, the audit. */
	STEP_TOUCHES_HARNESS = 2,
	STEP_TOUCHES_EVERYTHING = 4,
};

struct strategy {
	const char *name;
	void (*start)(struct rng *rng);
	enum actor (*pick)(struct rng *rng, const struct choice *choice);
	/* May be NULL. */
	void (*observe)(struct rng *rng, enum actor actor,
			enum actor_news news);
	/* May be NULL. @actor has come to @next, whether or not it has rivals. */
	void (*step_ended)(enum actor actor, const struct next_step *next,
			   enum step_footprint footprint);
};

extern const struct strategy random_strategy, pct_strategy, pos_strategy,
	surw_strategy;

/*
 * One object has many addresses: a lock, a count, a work item. NULL outside the
 * heap: which variables come to share a stack address differs between builds.
 */
const volatile void *strategy_object_at(const volatile void *address);

static inline enum actor pick_uniformly(struct rng *rng, actor_set set)
{
	const actor_set but_one = set & (set - 1);
	const actor_set but_two = but_one & (but_one - 1);
	const actor_set but_three = but_two & (but_two - 1);
	const actor_set tails[] = { set, but_one, but_two, but_three };

	/* The usual case, without a branch that the processor cannot predict. */
	if (!(but_three & (but_three - 1)))
		return first_actor(tails[rng_below(
			rng, 1 + !!but_one + !!but_two + !!but_three)]);
	for (uint32_t skip = rng_below(rng, __builtin_popcountll(set)); skip;
	     skip--)
		set &= set - 1;
	return first_actor(set);
}

static inline enum actor pick_highest(const uint32_t priority[NR_ACTORS],
				      actor_set set)
{
	enum actor best = first_actor(set);

	for_each_actor(actor, set & (set - 1))
		if (priority[actor] > priority[best])
			best = actor;
	return best;
}

#endif
