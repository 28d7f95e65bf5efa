/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The actors of a run, and the schedule by which a program says in which order
 * they run. Stored programs name actors, so the names and the default order
 * never change.
 */
#ifndef CQFUZZ_SIM_SCHEDULE_H
#define CQFUZZ_SIM_SCHEDULE_H

#include "sim/points.h"
#include "base/types.h"

#define SIM_MAX_CPUS 4
#define SIM_MAX_TASKS 6
#define SIM_MAX_WORKERS 8
#define SIM_MAX_SWITCHES 1024

enum actor {
	/* This one boots, starts the tasks and tears down what they leave. */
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
	/*
	 * The rest are diversions. They are no actors, but a switch can name
	 * one to make something happen that the default schedule leaves out.
	 * With the first, time jumps to the next timer or timeout although
	 * actors can still run.
	 */
	DIVERT_CLOCK,
	/* sim_choose_elsewhere() returns true. */
	DIVERT_ELSEWHERE,
	/* With DIVERT_CPU + n, the running actor migrates to CPU n. */
	DIVERT_CPU,
	NR_SWITCH_TARGETS = DIVERT_CPU + SIM_MAX_CPUS,
};

/* A set of actors is a bit mask. ACTOR_NONE is in no set. */
typedef uint64_t actor_set;

static inline actor_set actor_bit(enum actor actor)
{
	return (actor_set)(actor < NR_ACTORS) << (actor % NR_ACTORS);
}

/* Returns the lowest member of @set, which must not be empty. */
static inline enum actor first_actor(actor_set set)
{
	return (enum actor)__builtin_ctzll(set);
}

#define for_each_actor(actor, set)                          \
	for (actor_set left_ = (set), actor;                \
	     left_ && ((actor) = first_actor(left_), true); \
	     left_ &= left_ - 1)

/* A set of diversions is a bit mask too. */
typedef unsigned int diversion_set;

static inline diversion_set diversion_bit(enum actor target)
{
	return target > ACTOR_NONE ? 1U << (target - DIVERT_CLOCK) : 0;
}

static inline bool actor_is_task(enum actor actor)
{
	return actor >= ACTOR_TASK && actor < ACTOR_ADAPTER;
}

/*
 * The names look like "init", "task0", "adapter", "irq1", "softirq1",
 * "worker0", "rcu" and "thread0". Those of diversions are "+clock",
 * "+elsewhere" and "+cpu1".
 */
const char *sim_actor_name(enum actor actor);

/*
 * An anchor names a part of a run in a way that survives edits elsewhere in the
 * program, as in "a:5" or "irq1:2". @unit counts from 1. It is the number of a
 * task's operation, or for any other actor how often it has called sim_begin():
 * once for each interrupt taken or work item run.
 */
struct anchor {
	enum actor actor;
	unsigned int unit;
};

static inline bool anchor_equal(struct anchor a, struct anchor b)
{
	return a.actor == b.actor && a.unit == b.unit;
}

/* A switch runs @to just before the @nth (from 1) @point of the unit @in. */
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

/* Lists the strategies, and returns NULL past the last one. */
const struct strategy *sim_strategy(unsigned int index);
/* Lists in the same way those among which a search chooses. */
const struct strategy *sim_search_strategy(unsigned int index);
const char *sim_strategy_name(const struct strategy *strategy);

#endif
