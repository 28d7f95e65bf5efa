// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* One run, from boot to shutdown: ACTOR_INIT, and the tasks that it starts. */
#include "check/fault.h"
#include "run/call.h"
#include "run/world.h"
#include "kernel/boot.h"
#include "kernel/context.h"
#include "kernel/syscall.h"
#include "run/boot.h"
#include "sim/sim.h"
#include "sim/trace.h"

/* Longer than any timeout in the code under test; an SRQ drain has 60 s. */
#define STUCK_TIMEOUT (90 * SIM_SEC)

extern const struct world_hook *const __start_cqfuzz_world_hooks[];
extern const struct world_hook *const __stop_cqfuzz_world_hooks[];

DEFINE_DEVICE_OPTION(cpus, "CPUs, each with one interrupt vector",
		     .kind = ARG_NUMBER, .min = 1, .usual_max = 3,
		     .max = SIM_MAX_CPUS, .fallback = 2);

static const struct program *running;
static unsigned int nr_busy_tasks;
static unsigned int nr_ops_ended;
static bool loaded, winding_up;
/* The tasks have begun, and the teardown has not. */
static bool is_open;
/* Keys for ThreadSanitizer: before all tasks, and after an operation. */
static char booted, worked;

int world_option(const struct device_option *option)
{
	return program_device(running, option);
}

bool world_uses(const char *subsystem)
{
	return !*subsystem || program_uses(running, subsystem);
}

bool world_is_settling(void)
{
	return is_open && !nr_busy_tasks;
}

static void run_hooks(enum world_stage stage)
{
	for (const struct world_hook *const *hook = __start_cqfuzz_world_hooks;
	     hook != __stop_cqfuzz_world_hooks; hook++)
		if ((*hook)->stage == stage &&
		    world_uses((*hook)->file->subsystem))
			(*hook)->run();
}

static void run_op(const struct op *op)
{
	struct op_call call;
	int ret = OP_SKIPPED;

	if (call_begin(&call, op) && op->def->run && !winding_up)
		ret = op->def->run(&call);
	kernel_return_to_user();
	kernel_clear_signal();
	kernel_check_balanced("the operation");
	run_hooks(STAGE_OP_END);
	call_end(&call);
	sim_release(&worked);
	nr_ops_ended++;

	sim_hash(ret);
	if (ret == OP_SKIPPED)
		trace_add(TRACE_OP_END, NULL, 0, "skipped");
	else
		trace_add(TRACE_OP_END, NULL, ret, "%s", "");
}

static void task_main(void)
{
	const struct task *task = &running->tasks[sim_self() - ACTOR_TASK];

	sim_acquire(&booted);
	for (unsigned int i = 0; i < task->nr_ops; i++) {
		sim_begin();
		run_op(&running->ops[task->first_op + i]);
	}
	if (!--nr_busy_tasks)
		sim_wake(&nr_busy_tasks);
}

static void start_tasks(void)
{
	sim_release(&booted);
	for (unsigned int n = 0; n < running->nr_tasks; n++) {
		if (!running->tasks[n].nr_ops)
			continue;
		nr_busy_tasks++;
		sim_start(ACTOR_TASK + n, n % sim_nr_cpus(), task_main);
	}
}

static void signal_tasks(void)
{
	for (unsigned int n = 0; n < running->nr_tasks; n++)
		if (!sim_is_idle(ACTOR_TASK + n))
			kernel_send_signal(ACTOR_TASK + n);
}

/* Until they have all ended, or not even a signal gets one to go on. */
static void run_tasks(void)
{
	bool signalled = false;

	start_tasks();
	while (nr_busy_tasks) {
		unsigned int before = nr_ops_ended;

		sim_wait_timeout(&nr_busy_tasks, "the tasks", STUCK_TIMEOUT);
		if (nr_ops_ended != before) {
			signalled = false;
		} else if (!signalled) {
			signal_tasks();
			signalled = true;
		} else {
			return;
		}
	}
}

static void come_to_rest(void)
{
	/* Nobody wakes this, and time passes only when nobody can run. */
	sim_wait_timeout(&winding_up, "the world to come to rest", SIM_SEC);
	run_hooks(STAGE_AT_REST);
}

static void run_tasks_and_shut_down(void)
{
	objects_init(running);
	run_before_tasks();
	fault_set_window(FAULTS_BEYOND_INIT);
	is_open = true;
	run_tasks();

	sim_begin();
	winding_up = true;
	fault_set_window(FAULTS_NOWHERE);
	come_to_rest();
	is_open = false;
	sim_acquire(&worked);
	world_destroy_objects();
	/* An unplug may be waiting for just this. */
	run_hooks(STAGE_CLOSE);
	while (nr_busy_tasks)
		sim_wait(&nr_busy_tasks, "the tasks", ACTOR_NONE);
	sim_acquire(&worked);

	run_before_shutdown();
	sim_begin();
	run_hooks(STAGE_LEAVE);
	run_hooks(STAGE_REMOVE);
	run_hooks(STAGE_UNLOAD);
	kernel_shutdown();
}

void world_run(const struct program *program, enum world_phase first,
	       enum world_phase last)
{
	running = program;
	sim_begin();
	kernel_hold_threads(last != PHASE_TASKS);
	if (first == PHASE_LOAD) {
		loaded = kernel_boot(kernel_select(world_uses));
		if (loaded)
			run_hooks(STAGE_LOAD);
		else
			kernel_shutdown();
	}
	if (loaded && first <= PHASE_PROBE && last >= PHASE_PROBE)
		run_hooks(STAGE_PROBE);
	if (loaded && last == PHASE_TASKS)
		run_tasks_and_shut_down();
}
