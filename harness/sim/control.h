/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The simulator as the runner and the checks see it. */
#ifndef CQFUZZ_SIM_CONTROL_H
#define CQFUZZ_SIM_CONTROL_H

#include "sim/sim.h"
#include "sim/trace.h"

struct sim_config {
	unsigned int cpus;
	const struct schedule *schedule;
	bool record;
	bool trace;
	/* The start of the block that holds @address, or else NULL. */
	const volatile void *(*object_at)(const volatile void *address);
	/*
	 * Called as an actor goes through a point. @site tells the callers of
	 * that point apart.
	 */
	void (*on_point)(enum sim_point point, const volatile void *object,
			 uintptr_t site);
	/* Called once on each thread that is to run actors. */
	void (*on_thread)(void);
	unsigned int break_step;
	void (*on_break)(void);
};

enum sim_outcome {
	SIM_AT_REST,
	SIM_DEADLOCK,
	SIM_LIVELOCK,
	SIM_ABANDONED,
};

/* Forgets the last run, and runs @init as ACTOR_INIT until nothing can run. */
enum sim_outcome sim_run(const struct sim_config *config, void (*init)(void));

/*
 * After sim_run(), calls @checks on a stack of its own, so that it too can
 * sim_abandon(). Its points do nothing.
 */
void sim_run_final_checks(void (*checks)(void));

/* Makes sim_run() or sim_run_final_checks() return. */
NORETURN void sim_abandon(void);

/* Safe in a signal handler. */
bool sim_in_run(void);
bool sim_in_actor(void);
unsigned int sim_steps(void);
/* The set of actors that could run now. */
actor_set sim_runnable(void);
uint64_t sim_trace_hash(void);
const struct schedule *sim_recorded(void);
unsigned int sim_switches_missed(void);
const struct trace_event *sim_trace(unsigned int *nr_events);

struct actor_status {
	/* NULL unless it is blocked or polling. */
	const char *waits_for;
	const volatile void *channel;
	enum actor holder;
	bool polls;
	/* Its step is the last that the actor took. */
	struct moment where;
};

/* False if @actor is idle or has yet to run. */
bool sim_actor_status(enum actor actor, struct actor_status *status);

/* The running actor as it was at @pc, with the frame pointer at @frame. */
void moment_capture_at(struct moment *moment, uintptr_t pc, uintptr_t frame);

bool sim_frame_is_dead(const volatile void *address);

#endif
