/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The scheduler's state, for the two back ends: sim/turns.c, which runs one
 * actor at a time in a chosen order, and threads/turns.c.
 */
#ifndef CQFUZZ_SIM_SCHED_H
#define CQFUZZ_SIM_SCHED_H

#include "sim/control.h"
#include "sim/cpu.h"
#include "sim/fiber.h"
#include "sim/strategy.h"

/*
 * A strategy may starve an actor that a busy one depends on. So when no task
 * has begun an operation for this many steps, actors take turns, and only if
 * as many steps again do not help is it a livelock.
 */
#define UNFAIR_STEPS 100000U

struct actor_state {
	void (*body)(void);
	unsigned int cpu;
	unsigned int unit;
	unsigned int polls;
	unsigned int last_step;
	bool just_started;
	bool timed_out;
	enum actor holder;
	const volatile void *channel;
	const char *waits_for;
	uint64_t deadline;
};

struct sim_state {
	struct sim_config config;
	/* The strategy, if it has the only say and nothing is recorded. */
	const struct strategy *sole_strategy;
	enum sim_outcome outcome;
	bool over;
	bool in_final_checks;
	/* The fixed actors, and those that sim_spawn() has made. */
	unsigned int nr_actors;
	/* Started and not ended; of those, the ones that have run. */
	actor_set busy, entered;
	/* Blocked; of those, with a deadline; of those, woken by any step. */
	actor_set blocked, timed, polling;
	/* RCU's readers, and those who wait for some of them. */
	actor_set reading, in_grace_period;
	/* With real threads, the actors whose fibers are running. */
	actor_set on_threads;
	enum step_footprint footprint;
	unsigned int steps, steps_at_progress;
	unsigned int fruitless_timeouts;
	uint64_t idle_ns;
	uint64_t hash;
};

extern struct sim_state sim;
extern struct actor_state sim_actors[NR_ACTORS + 1];
extern struct next_step sim_next_steps[NR_ACTORS];

static inline actor_set sched_runnable(void)
{
	return sim.busy & ~sim.blocked & ~cpu_shut_out;
}

static inline unsigned int sched_steps_stalled(void)
{
	return sim.steps - sim.steps_at_progress;
}

static inline void sched_switch_to(enum actor to)
{
	const enum actor from = sim_running_actor;

	sim_running_actor = to;
	fiber_switch(from, to);
}

/* Until someone can run. False, with the outcome set, if nobody ever will. */
bool sched_let_time_pass(void);
/* Returns only in a later run, and only to an actor that was idle. */
void sched_end_run(enum sim_outcome outcome);

/* A back end provides these two, sim_set_reading() and sim_wait_for_readers(). */

/* Starts with ACTOR_INIT, and returns when the run is over. */
void turn_run_actors(void);
/* The running actor is at a point. Returns when it is to go on. */
void turn_yield(void);

#endif
