/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A strategy is an algorithm that picks the next actor at each scheduling
 * point. Each has a file of its own and a row in names.c. Its choices may
 * depend only on its random generator and on what it is shown here, so that a
 * seed replays.
 */
#ifndef CQFUZZ_SIM_STRATEGY_H
#define CQFUZZ_SIM_STRATEGY_H

#include "base/random.h"
#include "sim/schedule.h"

/*
 * This is what an actor will do when it next runs. Addresses differ between
 * builds, so a strategy may test objects for equality but never order them.
 */
struct next_step {
	enum sim_point point;
	const volatile void *object;
};

struct choice {
	/* This set has at least two actors. */
	actor_set runnable;
	/* This actor ran last. If it blocked or ended, it is not runnable. */
	enum actor last;
	const struct next_step *next;
};

enum actor_news {
	ACTOR_STARTED,
	/* It is polling, so running it again soon would show nothing new. */
	ACTOR_YIELDED,
};

/* A step can touch these, besides the object of the point that began it. */
enum step_footprint {
	STEP_TOUCHES_CPU = 1,
	/* That is the state of the adapter, the workqueues or the audit. */
	STEP_TOUCHES_HARNESS = 2,
	STEP_TOUCHES_EVERYTHING = 4,
};

struct strategy {
	const char *name;
	void (*start)(struct rng *rng);
	enum actor (*pick)(struct rng *rng, const struct choice *choice);
	/* This optional hook hears of actors that start or poll. */
	void (*observe)(struct rng *rng, enum actor actor,
			enum actor_news news);
	/* This optional hook hears that a switch has given @actor the turn. */
	void (*switched_to)(enum actor actor);
	/*
	 * This optional hook hears of each step, even with one actor runnable.
	 */
	void (*step_ended)(enum actor actor, const struct next_step *next,
			   enum step_footprint footprint);
	/*
	 * This optional hook returns one of the diversions in @offered, or
	 * ACTOR_NONE. Without it, they are drawn at random.
	 */
	enum actor (*divert)(diversion_set offered);
};

extern const struct strategy random_strategy, pct_strategy, pos_strategy,
	surw_strategy, late_strategy, lag_strategy, stall_strategy;

/* Returns whether random choices decide a run, and not only its switches. */
static inline bool schedule_is_seeded(const struct schedule *schedule)
{
	return schedule->strategy && schedule->strategy != &stall_strategy;
}

/*
 * Maps the address of a member, such as a lock or a work item, to its heap
 * block. It returns NULL outside the heap, because builds differ in which
 * variables come to share a stack address.
 */
const volatile void *strategy_object_at(const volatile void *address);

static inline enum actor pick_uniformly(struct rng *rng, actor_set set)
{
	const actor_set but_one = set & (set - 1);
	const actor_set but_two = but_one & (but_one - 1);
	const actor_set but_three = but_two & (but_two - 1);
	const actor_set tails[] = { set, but_one, but_two, but_three };

	/* Up to four actors is usual, and needs no unpredictable branch. */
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
