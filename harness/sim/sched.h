/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The scheduler's state, which its two back ends share. sim/turns.c runs one
 * actor at a time in a chosen order, and sim/threads/turns.c runs them on real
 * threads. Nothing outside sim/ includes this header.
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
	/* This is set if the strategy alone decides and nothing is recorded. */
	const struct strategy *sole_strategy;
	enum sim_outcome outcome;
	bool over;
	bool in_final_checks;
	/* This counts the fixed actors and those that sim_spawn() has made. */
	unsigned int nr_actors;
	/* Busy actors are started and not ended. Entered ones have also run. */
	actor_set busy, entered;
	/*
	 * Of the blocked actors, the timed ones have a deadline, and the
	 * polling ones are also woken by any step of another actor.
	 */
	actor_set blocked, timed, polling;
	/* These are the RCU readers, and those who wait for some of them. */
	actor_set reading, in_grace_period;
	/* With real threads, these actors are running on their fibers. */
	actor_set on_threads;
	enum step_footprint footprint;
	unsigned int steps, steps_at_progress;
	unsigned int idle_timeouts;
	uint64_t idle_ns;
	uint64_t hash;
};

extern struct sim_state sim;
extern struct actor_state sim_actors[NR_ACTORS + 1];
extern struct next_step sim_next_steps[NR_ACTORS];

static inline actor_set sched_runnable(void)
{
	return sim.busy & ~sim.blocked & ~cpu_excluded;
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

/*
 * Advances virtual time until an actor can run. Returns false, with the outcome
 * set, if none ever will.
 */
bool sched_let_time_pass(void);
/* Returns only in a later run, and only to an actor that was idle. */
void sched_end_run(enum sim_outcome outcome);

/* A back end provides these two, sim_set_reading() and sim_wait_for_readers(). */

/* Starts with ACTOR_INIT, and returns when the run is over. */
void turn_run_actors(void);
/* The running actor is at a point. Returns when it is to go on. */
void turn_yield(void);

#endif
