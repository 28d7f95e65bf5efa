/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Who can run, and how a program says in which order they do. */
#ifndef CQFUZZ_SIM_SCHEDULE_H
#define CQFUZZ_SIM_SCHEDULE_H

#include "sim/points.h"
#include "base/types.h"

#define SIM_MAX_CPUS 4
#define SIM_MAX_TASKS 6
#define SIM_MAX_WORKERS 8
#define SIM_MAX_SWITCHES 1024

enum actor {
	/* Boots the world, starts the tasks and tears down what they leave. */
	ACTOR_INIT,
	ACTOR_TASK,
	ACTOR_ADAPTER = ACTOR_TASK + SIM_MAX_TASKS,
	ACTOR_IRQ,
	ACTOR_SOFTIRQ = ACTOR_IRQ + SIM_MAX_CPUS,
	ACTOR_WORKER = ACTOR_SOFTIRQ + SIM_MAX_CPUS,
	ACTOR_RCU = ACTOR_WORKER + SIM_MAX_WORKERS,
	/* The rest are made during a run, by sim_spawn(). */
	ACTOR_THREAD,
	NR_ACTORS = 64,
	ACTOR_NONE = NR_ACTORS,
};

/* A set of actors is a bit mask. ACTOR_NONE is in no set. */
typedef uint64_t actor_set;

static inline actor_set actor_bit(enum actor actor)
{
	return (actor_set)(actor < NR_ACTORS) << (actor % NR_ACTORS);
}

/* @set is not empty. */
static inline enum actor first_actor(actor_set set)
{
	return (enum actor)__builtin_ctzll(set);
}

#define for_each_actor(actor, set)                          \
	for (actor_set left_ = (set), actor;                \
	     left_ && ((actor) = first_actor(left_), true); \
	     left_ &= left_ - 1)

static inline bool actor_is_task(enum actor actor)
{
	return actor >= ACTOR_TASK && actor < ACTOR_ADAPTER;
}

/* "init", "task0", "adapter", "irq1", "softirq1", "worker0", "rcu", "thread0". */
const char *sim_actor_name(enum actor actor);

/*
 * A place in a run that survives edits elsewhere: "a:5" or "irq1:2". @unit
 * counts from 1: a task's operations, or the times that any other actor has
 * called sim_begin() (interrupts taken, work items run).
 */
struct anchor {
	enum actor actor;
	unsigned int unit;
};

/* Just before the @nth (from 1) point of kind @point in @in, run @to. */
struct sim_switch {
	struct anchor in;
	enum sim_point point;
	unsigned int nth;
	enum actor to;
};

/*
 * With no strategy, an actor runs until it blocks or ends; then the one that a
 * switch preempted last goes on, or else the first that can run in the order
 * of enum actor. Switches override that rule, and any strategy too, which then
 * leaves the preempted actor alone for as long as another can run.
 */
struct schedule {
	const struct strategy *strategy;
	uint32_t seed;
	unsigned int nr_switches;
	struct sim_switch switches[SIM_MAX_SWITCHES];
};

/* For listing and parsing; sim_strategy() is NULL past the last one. */
const struct strategy *sim_strategy(unsigned int index);
/* Likewise, for those among which a search chooses. */
const struct strategy *sim_search_strategy(unsigned int index);
const char *sim_strategy_name(const struct strategy *strategy);

#endif
