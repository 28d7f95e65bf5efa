// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "run/run.h"

#include <strings.h>

#include "check/blocks.h"
#include "check/heap.h"
#include "check/leaks.h"
#include "check/progress.h"
#include "check/race.h"
#include "check/signals.h"
#include "check/finding_list.h"
#include "run/boot.h"
#include "sim/control.h"

extern const struct final_check *const __start_cqfuzz_final_checks[]
	__attribute__((weak));
extern const struct final_check *const __stop_cqfuzz_final_checks[]
	__attribute__((weak));

static struct {
	const struct program *program;
	void (*function)(void);
	const struct run_options *options;
	struct run_result *result;
	/* The tasks and the shutdown began after these steps, if they are not 0. */
	unsigned int tasks_began, shutdown_began;
} current;

static void on_point(enum sim_point point, const volatile void *object,
		     uintptr_t site)
{
	if (current.options->on_point)
		current.options->on_point(point, object, site);
	/* The heap has a better name for freeing a block twice. */
	if (!object || point == POINT_KFREE)
		return;
	if (heap_block_at((uintptr_t)object) ?
		    heap_is_unusable((uintptr_t)object) :
		    sim_frame_is_dead(object))
		access_fail((uintptr_t)object, 0, ACCESS_UNKNOWN);
}

static const volatile void *object_at(const volatile void *address)
{
	const struct heap_block *block = heap_block_at((uintptr_t)address);

	return block ? (const void *)block->start : NULL;
}

static void gather(struct run_result *result)
{
	result->trace_hash = sim_trace_hash();
	result->steps = sim_steps();
	result->boot_steps = current.tasks_began ?: result->steps;
	result->task_steps = (current.shutdown_began ?: result->steps) -
			     result->boot_steps;
	result->findings = run_findings.items;
	result->nr_findings = run_findings.count;
	result->faults_struck = faults_struck();
	result->switches_missed = sim_switches_missed();
	result->recorded = sim_recorded();
	result->visits = faults_visits(&result->nr_visits);
	result->events = sim_trace(&result->nr_events);
}

static bool is_known(const struct finding *finding)
{
	gather(current.result);
	if (current.options->is_known &&
	    current.options->is_known(finding, current.program, current.result))
		return true;
	run_breakpoint();
	return false;
}

static void run_final_checks(void)
{
	for (const struct final_check *const *check =
		     __start_cqfuzz_final_checks;
	     check != __stop_cqfuzz_final_checks; check++)
		(*check)->run();
	leaks_check();
	current.result->came_to_rest = true;
}

static void ask_to_go_on(void)
{
	const unsigned int steps = current.options->more_steps();

	current.result->was_cut_short = !steps;
	if (!steps)
		sim_abandon();
	sim_break_after(steps, ask_to_go_on);
}

void run_before_tasks(void)
{
	current.tasks_began = sim_steps();
	if (current.options->step_limit)
		sim_break_after(current.options->step_limit, ask_to_go_on);
}

void run_before_shutdown(void)
{
	current.shutdown_began = sim_steps();
	if (current.options->step_limit)
		sim_break_after(0, NULL);
	if (!current.options->may_skip_shutdown ||
	    !current.options->may_skip_shutdown())
		return;
	current.result->came_to_rest = true;
	sim_abandon();
}

static void start_function(void)
{
	sim_begin();
	current.function();
}

static enum sim_outcome simulate(const struct sim_config *config)
{
	if (current.program)
		return boot_and_run(current.program, config);
	heap_reset();
	return sim_run(config, start_function);
}

static void prepare_thread(void)
{
	signals_prepare_thread();
	race_reset_thread();
}

static void run_world(unsigned int cpus, const struct schedule *schedule)
{
	static bool catching_signals;
	const struct run_options *options = current.options;
	const struct sim_config config = {
		.cpus = cpus,
		.schedule = schedule,
		.record = options->record,
		.trace = options->trace,
		.without_stacks = options->without_stacks,
		.object_at = object_at,
		.on_point = on_point,
		.on_thread = prepare_thread,
		.break_step = options->break_step,
		.on_break = run_breakpoint,
	};

	if (!catching_signals)
		signals_catch();
	catching_signals = true;
	race_reset(options->trace);
	findings_reset(is_known);

	current.result->came_to_rest = current.result->was_cut_short = false;
	switch (simulate(&config)) {
	case SIM_AT_REST:
		sim_run_final_checks(run_final_checks);
		break;
	case SIM_DEADLOCK:
		progress_report_deadlock();
		break;
	case SIM_LIVELOCK:
		progress_report_livelock();
		break;
	case SIM_ABANDONED:
		break;
	}
	gather(current.result);
}

static const struct run_options no_options;

void run_program(const struct program *program,
		 const struct run_options *options, struct run_result *result)
{
	current = (typeof(current)){ .program = program,
				     .options = options ?: &no_options,
				     .result = result };
	faults_start(program->faults, program->nr_faults,
		     current.options->record);
	if (current.options->without_visits)
		faults_omit_visits();
	run_world(program_cpus(program), &program->schedule);
}

void run_function(void (*init)(void), unsigned int cpus,
		  const struct schedule *schedule, struct run_result *result)
{
	current = (typeof(current)){ .function = init,
				     .options = &no_options,
				     .result = result };
	faults_start(NULL, 0, false);
	run_world(cpus, schedule);
}

const struct finding *run_find(const struct run_result *result,
			       const char *signature)
{
	for (unsigned int i = 0; i < result->nr_findings; i++)
		if (!strcasecmp(result->findings[i].signature, signature))
			return &result->findings[i];
	return NULL;
}

const struct finding *run_new_finding(const struct run_result *result)
{
	for (unsigned int i = 0; i < result->nr_findings; i++)
		if (!result->findings[i].known)
			return &result->findings[i];
	return NULL;
}
