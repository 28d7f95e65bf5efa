// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This one draws nothing: an actor runs until it blocks, as with no strategy at all.
 * But it is a strategy, so the actor that a switch preempts stays put for as long as
 * another can run. One switch then does for a stall that outlasts many waits.
 */
#include "sim/strategy.h"

/* These are polling, and go after the others. */
static actor_set yielded;

static void stall_start(struct rng *rng)
{
	yielded = 0;
}

static enum actor stall_pick(struct rng *rng, const struct choice *choice)
{
	if (!(choice->runnable & ~yielded))
		yielded = actor_bit(choice->last);
	if (choice->runnable & ~yielded & actor_bit(choice->last))
		return choice->last;
	return first_actor(choice->runnable & ~yielded);
}

static void stall_observe(struct rng *rng, enum actor actor,
			  enum actor_news news)
{
	if (news == ACTOR_YIELDED)
		yielded |= actor_bit(actor);
	else
		yielded &= ~actor_bit(actor);
}

static enum actor never_divert(diversion_set offered)
{
	return ACTOR_NONE;
}

const struct strategy stall_strategy = {
	.name = "stall",
	.start = stall_start,
	.pick = stall_pick,
	.observe = stall_observe,
	.divert = never_divert,
};
