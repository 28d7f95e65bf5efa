/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The scheduler's state, which its two back ends share. sim/turns.c runs one
 * actor at a time in a chosen order, and sim/threads/turns.c runs them on real
 * threads. Outside sim/, only code that runs at every step or memory access
 * reads it.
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
	/* Of the timed actors, these may time out while others can run. */
	actor_set expirable;
	/* These are inside sim_spin(). */
	actor_set spinning;
	/* These may change CPU, and these have asked for its number. */
	actor_set migratable, read_cpu;
	/* These are the RCU readers, and those who wait for some of them. */
	actor_set reading, in_grace_period;
	/* With real threads, these actors are running on their fibers. */
	actor_set on_threads;
	enum step_footprint footprint;
	unsigned int steps, steps_at_progress;
	/* See sim_allow_steps(). */
	unsigned int extra_steps;
	unsigned int idle_timeouts;
	uint64_t idle_ns;
	/* Of that, these parts were skipped for deadlines and for sleeps. */
	uint64_t rushed_ns, slept_ns;
	struct {
		void (*ring)(void);
		uint64_t deadline, last_rung;
		/* This counts rings for want of other work, since a task got on. */
		unsigned int idle_rings;
	} alarm;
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

static inline unsigned int sched_steps_allowed(void)
{
	return 2 * UNFAIR_STEPS + sim.extra_steps;
}

static inline bool sched_is_livelocked(void)
{
	return sched_steps_stalled() >= sched_steps_allowed();
}

static inline void sched_unblock(actor_set set)
{
	sim.blocked &= ~set;
	sim.timed &= ~set;
	sim.polling &= ~set;
	sim.expirable &= ~set;
}

static inline bool sched_has_kernel_deadline(void)
{
	return sim.expirable || sim.alarm.ring;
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
/* Jumps to the next deadline of kernel code, which must exist, or else by @least_ns. */
void sched_expire_early(uint64_t least_ns);
/* Offers the policy what can happen at this point, besides a switch. */
void sched_divert(void);
/* Blocks the running actor until it is unblocked and picked again. */
void sched_block(enum sim_point point, const volatile void *channel,
		 const char *what, enum actor holder);
/* Returns only in a later run, and only to an actor that was idle. */
void sched_end_run(enum sim_outcome outcome);

/* A back end provides these two, sim_set_reading() and sim_wait_for_readers(). */

/* Starts with ACTOR_INIT, and returns when the run is over. */
void turn_run_actors(void);
/* The running actor is at a point. Returns when it is to go on. */
void turn_yield(void);

#endif
