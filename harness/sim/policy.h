/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The policy decides which actor runs next. It obeys a program's switches
 * first, then its strategy, and otherwise the default rule in schedule.h. It
 * can also record any run as a list of switches, which replays that run without
 * the strategy. This header is private to the simulator.
 */
#ifndef CQFUZZ_SIM_POLICY_H
#define CQFUZZ_SIM_POLICY_H

#include "sim/strategy.h"

/* Strategies draw from this generator, which the program's seed starts. */
extern struct rng policy_rng;

/* This is false if policy_divert() would decline every further offer. */
extern bool policy_may_divert;

/* policy_pick() has to see each point of these, even if nobody else can run. */
extern actor_set policy_heeded;

void policy_start(const struct schedule *schedule, bool record);
void policy_observe(enum actor actor, enum actor_news news);
void policy_begin_unit(struct anchor unit);

/* @at has come to next[at.actor].point. @runnable is not empty. */
enum actor policy_pick(struct anchor at, actor_set runnable,
		       const struct next_step *next);

/*
 * Returns the diversion to take now that @at has come to @point, or ACTOR_NONE.
 * It is called before policy_pick() for the same point.
 */
enum actor policy_divert(struct anchor at, enum sim_point point,
			 diversion_set offered);
bool policy_choose_elsewhere(struct anchor at, enum sim_point point);

#endif
