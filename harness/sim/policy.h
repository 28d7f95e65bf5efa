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

void policy_start(const struct schedule *schedule, bool record);
void policy_observe(enum actor actor, enum actor_news news);
void policy_begin_unit(struct anchor unit);

/* @at has come to next[at.actor].point. @runnable is not empty. */
enum actor policy_pick(struct anchor at, actor_set runnable,
		       const struct next_step *next);

#endif
