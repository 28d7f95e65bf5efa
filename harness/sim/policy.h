/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Who runs next: a program's switches first, then its strategy, then the
 * default rule. Also writes down any run as switches. Private to the simulator.
 */
#ifndef CQFUZZ_SIM_POLICY_H
#define CQFUZZ_SIM_POLICY_H

#include "sim/strategy.h"

/* What strategies draw from. */
extern struct rng policy_rng;

void policy_start(const struct schedule *schedule, bool record);
void policy_observe(enum actor actor, enum actor_news news);
void policy_begin_unit(struct anchor unit);

/* @at has come to next[at.actor].point. @runnable is not empty. */
enum actor policy_pick(struct anchor at, actor_set runnable,
		       const struct next_step *next);

#endif
