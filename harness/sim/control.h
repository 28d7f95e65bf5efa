/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The simulator's interface to those who start runs and judge them. A run is a
 * function of its configuration alone: the same schedule gives the same steps,
 * in every build.
 */
#ifndef CQFUZZ_SIM_CONTROL_H
#define CQFUZZ_SIM_CONTROL_H

#include "sim/sim.h"
#include "sim/trace.h"

struct sim_snapshot;

struct sim_config {
	/* The run goes on from here, or else starts with nothing. */
	const struct sim_snapshot *snapshot;
	/* The trace keeps the events of the run that led to @snapshot. */
	bool continues_trace;
	unsigned int cpus;
	const struct schedule *schedule;
	/* With this set, sim_recorded() gives the run as a list of switches. */
	bool record;
	bool trace;
	/* moment_capture() leaves its stacks empty. That changes no step. */
	bool without_stacks;
	/* Returns the start of the heap block that holds @address, or NULL. */
	const volatile void *(*object_at)(const volatile void *address);
	/*
	 * The simulator calls this as an actor goes through a point. @site
	 * tells the callers of that point apart.
	 */
	void (*on_point)(enum sim_point point, const volatile void *object,
			 uintptr_t site);
	/* Each thread that is to run actors calls this first, in every run. */
	void (*on_thread)(void);
	/* The simulator calls @on_break at this step, so that gdb can stop. */
	unsigned int break_step;
	void (*on_break)(void);
};

enum sim_outcome {
	/* Every actor has ended. */
	SIM_AT_REST,
	/* Some actors are blocked, and nothing is left to wake them. */
	SIM_DEADLOCK,
	/* Actors keep running, but no task gets any further. */
	SIM_LIVELOCK,
	/* A detector called sim_abandon(). */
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

/* Tells whether this thread is on a fiber. A signal handler may call it. */
bool sim_in_run(void);
bool sim_in_actor(void);
unsigned int sim_steps(void);
/* This counts those of all runs so far, but none that a snapshot has saved taking. */
uint64_t sim_steps_in_all(void);
/* Calls @on_break after @steps more steps of this run, or never if they are 0. */
void sim_break_after(unsigned int steps, void (*on_break)(void));
/* Returns the set of actors that could run now. */
actor_set sim_runnable(void);
/* Two runs that took the same steps have the same hash. */
uint64_t sim_trace_hash(void);
/* Returns NULL unless the run was recorded and its switches fitted. */
const struct schedule *sim_recorded(void);
/*
 * Tells whether the running actor has asked for its CPU's number in this unit
 * of work. If not, a migration changes little but which interrupts it meets.
 */
bool sim_cpu_was_read(void);
/* Counts the switches of the schedule that the run did not make. */
unsigned int sim_switches_missed(void);
const struct trace_event *sim_trace(unsigned int *nr_events);

struct actor_status {
	/* This is NULL unless the actor is blocked or polling. */
	const char *waits_for;
	const volatile void *channel;
	enum actor holder;
	bool polls;
	/* The step in here is the last one that the actor took. */
	struct moment where;
};

/* Returns false if @actor is idle or has yet to run. */
bool sim_actor_status(enum actor actor, struct actor_status *status);

/* Describes the running actor as it was at @pc, with frame pointer @frame. */
void moment_capture_at(struct moment *moment, uintptr_t pc, uintptr_t frame);

/*
 * Tells whether @address is in a frame from which another actor has returned.
 */
bool sim_frame_is_dead(const volatile void *address);

#endif
