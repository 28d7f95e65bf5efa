/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Runs one program from the boot to its findings. The same program on the same
 * build gives the same steps, the same trace hash and the same findings,
 * whatever ran before it in the process. A finding ends the run and leaves the
 * process usable.
 */
#ifndef CQFUZZ_RUN_RUN_H
#define CQFUZZ_RUN_RUN_H

#include "check/fault_plan.h"
#include "check/finding.h"
#include "program/program.h"

struct run_result;

struct run_options {
	/* Fill in @events. Several times slower. */
	bool trace;
	/*
	 * Keep no stacks, which is faster. A finding of such a run has no useful
	 * signature, so the caller runs the program again for one.
	 */
	bool without_stacks;
	/* Leave the visits of the tasks to fault sites out of @visits, which is faster. */
	bool without_visits;
	/* Fill in @recorded and @visits. */
	bool record;
	/*
	 * Call run_breakpoint(), on the actor's own stack, before this step
	 * (from 1). It is also called at each new finding.
	 */
	unsigned int break_step;
	/* May be NULL; as that of struct sim_config. */
	void (*on_point)(enum sim_point point, const volatile void *object,
			 uintptr_t site);
	/*
	 * May be NULL. A known data race or warning does not end the run.
	 * @so_far has the faults that have struck.
	 */
	bool (*is_known)(const struct finding *finding,
			 const struct program *program,
			 const struct run_result *so_far);
	/*
	 * May be NULL. It is called once the tasks have ended and their objects are
	 * destroyed. If it returns true, the run ends there without the final checks.
	 */
	bool (*may_skip_shutdown)(void);
	/*
	 * Unless this is 0, @more_steps is called when @task_steps of the result reaches
	 * it, and again after as many as that returns. If it returns 0, the run is cut
	 * short. This excludes @break_step.
	 */
	unsigned int step_limit;
	unsigned int (*more_steps)(void);
};

/* What it points to lasts until the next run. */
struct run_result {
	uint64_t trace_hash;
	unsigned int steps;
	/* So many of those were the boot's, and so many then came before the shutdown. */
	unsigned int boot_steps, task_steps;
	/* The run passed the final checks, or was allowed to skip them. */
	bool came_to_rest;
	bool was_cut_short;

	/* Known findings, then at most one new one. */
	const struct finding *findings;
	unsigned int nr_findings;

	/* Bit n: the program's fault n struck. */
	uint32_t faults_struck;
	/* The program's switches that were never reached, or could not be made. */
	unsigned int switches_missed;

	/* Switches alone that give this same run; NULL if it takes too many. */
	const struct schedule *recorded;
	const struct fault_visit *visits;
	unsigned int nr_visits;

	const struct trace_event *events;
	unsigned int nr_events;
};

/* @options may be NULL. */
void run_program(const struct program *program,
		 const struct run_options *options, struct run_result *result);

/* The same with @init in place of a program: for tests of primitives. */
void run_function(void (*init)(void), unsigned int cpus,
		  const struct schedule *schedule, struct run_result *result);

/* The finding with @signature, in any letter case, or NULL. */
const struct finding *run_find(const struct run_result *result,
			       const char *signature);

/* The finding that is not known, or NULL. */
const struct finding *run_new_finding(const struct run_result *result);

/* Does nothing: a debugger breaks here. */
void run_breakpoint(void);
/* For a debugger: prints each busy actor's stack on stderr. */
void run_print_actors(void);

#endif
