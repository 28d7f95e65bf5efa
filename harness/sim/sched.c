// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The scheduler tracks which actors can run, and starts and ends runs. The back
 * ends choose among the runnable actors, and time.c keeps virtual time.
 */
#include <limits.h>
#include <assert.h>

#include "sim/memory.h"
#include "sim/policy.h"
#include "sim/sched.h"
#include "sim/trace_log.h"

enum actor sim_running_actor = ACTOR_NONE;
struct sim_state sim;
struct actor_state sim_actors[NR_ACTORS + 1];
struct next_step sim_next_steps[NR_ACTORS];
static void (*final_checks)(void);
/* With the count of this run, which may start above 0, this makes up all steps. */
static uint64_t steps_of_other_runs;

unsigned int sim_cpu(void)
{
	return sim_actors[sim_running_actor].cpu;
}

unsigned int sim_read_cpu(void)
{
	sim.read_cpu |= actor_bit(sim_running_actor);
	return sim_cpu();
}

bool sim_cpu_was_read(void)
{
	return sim.read_cpu & actor_bit(sim_running_actor);
}

unsigned int sim_cpu_of(enum actor actor)
{
	return sim_actors[actor].cpu;
}

unsigned int sim_nr_cpus(void)
{
	return sim.config.cpus;
}

struct anchor sim_anchor(void)
{
	return (struct anchor){ sim_running_actor,
				sim_actors[sim_running_actor].unit };
}

void sim_hash(uint64_t value)
{
	sim.hash = (__builtin_rotateleft64(sim.hash, 23) ^ value) *
		   0x9e3779b97f4a7c15ULL;
}

void sched_end_run(enum sim_outcome outcome)
{
	sim.outcome = outcome;
	sim.over = true;
	sched_switch_to(ACTOR_NONE);
}

void sim_abandon(void)
{
	/* A strategy can end a run at an actor's exit, too. */
	sim.entered |= actor_bit(sim_running_actor);
	sched_end_run(SIM_ABANDONED);
	__builtin_trap();
}

/* Returns when the running actor is to go on. */
static void yield_at(enum sim_point point, const volatile void *object)
{
	sim_next_steps[sim_running_actor] = (struct next_step){ point, object };
	if (sim.polling)
		sched_unblock(sim.polling & ~actor_bit(sim_running_actor));
	turn_yield();
}

/* Accounts for the step that the running actor takes from @point on. */
static void take_step(enum sim_point point, const volatile void *object)
{
	sim_actors[sim_running_actor].last_step = ++sim.steps;
	sim_hash(sim_running_actor << 8 | point);
	if (trace_enabled)
		trace_point(TRACE_POINT, point, object, NULL);
	if (sim.steps == sim.config.break_step)
		sim.config.on_break();
}

void sim_point(enum sim_point point, const volatile void *object)
{
	const uintptr_t *frame = __builtin_frame_address(0);

	if (!sim_in_actor())
		return;
	yield_at(point, object);
	take_step(point, object);
	if (point == POINT_KFREE)
		sim.idle_timeouts = 0;
	/* The site mixes the return addresses of two frames of callers. */
	sim.config.on_point(
		point, object,
		frame[1] - (uintptr_t)sim_point +
			(((const uintptr_t *)frame[0])[1] - frame[1]) * 257);
}

void sim_allow_steps(unsigned int steps)
{
	if (sim.extra_steps < UINT_MAX / 4)
		sim.extra_steps += steps;
	/* A long operation gets on too, and the timers of its new work must not be put off. */
	sim.alarm.idle_rings = 0;
}

void sim_begin(void)
{
	struct actor_state *self = &sim_actors[sim_running_actor];

	self->unit++;
	self->polls = 0;
	sim.idle_timeouts = 0;
	sim.read_cpu &= ~actor_bit(sim_running_actor);
	if (sim_running_actor < ACTOR_ADAPTER) {
		sim.steps_at_progress = sim.steps;
		sim.alarm.idle_rings = 0;
	}
	policy_begin_unit(sim_anchor());
	if (!self->just_started)
		yield_at(POINT_BEGIN, NULL);
	self->just_started = false;
	take_step(POINT_BEGIN, NULL);
}

void sim_start(enum actor actor, unsigned int cpu, void (*body)(void))
{
	assert(sim_is_idle(actor) && cpu < SIM_MAX_CPUS);
	sim_actors[actor].body = body;
	sim_actors[actor].cpu = cpu;
	sim_actors[actor].just_started = true;
	sim_next_steps[actor] = (struct next_step){ POINT_BEGIN, NULL };
	sim.busy |= actor_bit(actor);
	/* Earlier runs happen before this one. */
	sim_last_acquire[actor] = ++sim_nr_acquires;
	sim_set_migratable(actor, actor_is_task(actor));
	cpu_assign(actor, cpu);
	policy_observe(actor, ACTOR_STARTED);
}

bool sim_set_migratable(enum actor actor, bool migratable)
{
	const bool before = sim.migratable & actor_bit(actor);

	if (migratable != before)
		sim.migratable ^= actor_bit(actor);
	return before;
}

static void migrate(unsigned int cpu)
{
	trace_note(NULL, "migrates to CPU%u", cpu);
	cpu_leave(sim_running_actor, sim_cpu());
	sim_actors[sim_running_actor].cpu = cpu;
	cpu_assign(sim_running_actor, cpu);
}

void sched_divert(void)
{
	const enum actor self = sim_running_actor;
	diversion_set offered = 0;
	enum actor taken;

	if (sched_has_kernel_deadline() && sched_runnable())
		offered = diversion_bit(DIVERT_CLOCK);
	if (sim.migratable & sim.entered & actor_bit(self))
		offered |= cpu_destinations(self, sim_cpu());
	if (!offered)
		return;
	taken = policy_divert(sim_anchor(), sim_next_steps[self].point,
			      offered);
	if (taken == ACTOR_NONE)
		return;
	sim_hash(taken);
	if (taken == DIVERT_CLOCK)
		sched_expire_early(0);
	else
		migrate(taken - DIVERT_CPU);
}

bool sim_choose_elsewhere(enum sim_point point)
{
	const bool elsewhere = sim_in_actor() &&
			       policy_choose_elsewhere(sim_anchor(), point);

	if (elsewhere)
		sim_hash(DIVERT_ELSEWHERE);
	return elsewhere;
}

enum actor sim_spawn(void)
{
	return sim.nr_actors < NR_ACTORS ? sim.nr_actors++ : ACTOR_NONE;
}

bool sim_is_idle(enum actor actor)
{
	return !(sim.busy & actor_bit(actor));
}

void sim_touch_everything(void)
{
	sim.footprint |= STEP_TOUCHES_EVERYTHING;
}

/*
 * The compiler calls this on entry to each harness function with state of its
 * own, which tells `explore` that the step has touched such state.
 */
void __cyg_profile_func_enter_bare(void)
{
	sim.footprint |= STEP_TOUCHES_HARNESS;
}

void sim_hold_cpu(enum sim_hold hold)
{
	sim.footprint |= STEP_TOUCHES_CPU;
	cpu_hold(sim_running_actor, sim_cpu(), hold);
}

void sched_block(enum sim_point point, const volatile void *channel,
		 const char *what, enum actor holder)
{
	struct actor_state *self = &sim_actors[sim_running_actor];

	self->channel = channel;
	self->waits_for = what;
	self->holder = holder;
	self->timed_out = false;
	sim.blocked |= actor_bit(sim_running_actor);
	yield_at(point, channel);
	self->waits_for = NULL;
	take_step(point, channel);
}

void sim_wait(const volatile void *channel, const char *what, enum actor holder)
{
	sched_block(POINT_BLOCK, channel, what, holder);
}

void sim_wake(const volatile void *channel)
{
	for_each_actor(actor, sim.blocked)
		if (sim_actors[actor].channel == channel)
			sched_unblock(actor_bit(actor));
}

void sim_wake_actor(enum actor actor)
{
	sched_unblock(actor_bit(actor));
}

static void run_body(void)
{
	const enum actor self = sim_running_actor;

	sim.entered |= actor_bit(self);
	cpu_enter(self, sim_cpu());
	sim_actors[self].body();
	cpu_leave(self, sim_cpu());
	sim.busy &= ~actor_bit(self);
	sim.entered &= ~actor_bit(self);
	yield_at(POINT_EXIT, NULL);
}

/* An idle fiber stays parked in here, from one run to the next too. */
static void actor_main(void)
{
	for (;;) {
		if (!sim.in_final_checks) {
			run_body();
			continue;
		}
		sim.entered |= actor_bit(sim_running_actor);
		final_checks();
		sim.entered &= ~actor_bit(sim_running_actor);
		sched_end_run(SIM_AT_REST);
	}
}

static void forget_last_run(void)
{
	static bool have_fibers;

	if (!have_fibers)
		fibers_init(actor_main);
	have_fibers = true;
	for_each_actor(actor, sim.entered)
		fiber_drop(actor);
	for (enum actor actor = 0; actor < sim.nr_actors; actor++) {
		sim_actors[actor].unit = 0;
		sim_actors[actor].waits_for = NULL;
	}
	cpus_reset();
}

static void run_actors(void)
{
	sim.over = false;
	fibers_fork();
	turn_run_actors();
	fibers_join();
}

enum sim_outcome sim_run(const struct sim_config *config, void (*init)(void))
{
	const struct strategy *strategy = config->schedule->strategy;

	forget_last_run();
	steps_of_other_runs += sim.steps;
	if (config->snapshot) {
		memory_restore(config->snapshot);
	} else {
		memory_reset();
		sim = (typeof(sim)){ .nr_actors = ACTOR_THREAD };
	}
	steps_of_other_runs -= sim.steps;
	sim.config = *config;
	if (strategy && !strategy->step_ended && !config->record &&
	    !config->schedule->nr_switches)
		sim.sole_strategy = strategy;
	if (!config->continues_trace)
		trace_start(config->trace);
	policy_start(config->schedule, config->record);
	sim_start(ACTOR_INIT, 0, init);
	run_actors();
	/* Code that gave up waiting may leak, so the final checks are skipped. */
	if (sim.outcome == SIM_AT_REST && sim_has_stalled())
		return SIM_ABANDONED;
	return sim.outcome;
}

void sim_run_final_checks(void (*checks)(void))
{
	assert(!sim.entered);
	sim.in_final_checks = true;
	final_checks = checks;
	sim.busy = actor_bit(ACTOR_INIT);
	run_actors();
}

bool sim_in_actor(void)
{
	return sim_running_actor != ACTOR_NONE && !sim.in_final_checks;
}

actor_set sim_runnable(void)
{
	return sched_runnable();
}

unsigned int sim_steps(void)
{
	return sim.steps;
}

uint64_t sim_steps_in_all(void)
{
	return steps_of_other_runs + sim.steps;
}

void sim_break_after(unsigned int steps, void (*on_break)(void))
{
	sim.config.break_step = steps ? sim.steps + steps : 0;
	sim.config.on_break = on_break;
}

uint64_t sim_trace_hash(void)
{
	return random_mix(sim.hash);
}

static void stamp(struct moment *moment, enum actor actor)
{
	moment->at = (struct anchor){ actor, sim_actors[actor].unit };
	moment->cpu = sim_actors[actor].cpu;
	moment->step = sim.steps;
	moment->stack.depth = 0;
}

void moment_capture(struct moment *moment)
{
	stamp(moment, sim_running_actor);
	if (!sim.config.without_stacks && sim_in_run())
		fiber_unwind(sim_running_actor,
			     (uintptr_t)__builtin_frame_address(0),
			     &moment->stack);
}

uint32_t stack_hash(const struct call_stack *stack, unsigned int first,
		    unsigned int end)
{
	uint32_t hash = 0;

	for (unsigned int i = first; i < end; i++)
		hash = hash * 31 + (stack->pcs[i] - (uintptr_t)stack_hash);
	return hash;
}

uint32_t sim_call_path(unsigned int depth)
{
	/* Starting part of the way in leaves room for just @depth frames. */
	const unsigned int first = STACK_MAX_FRAMES - depth;
	struct call_stack stack;

	stack.depth = first;
	if (sim_in_run())
		fiber_unwind(sim_running_actor,
			     (uintptr_t)__builtin_frame_address(0), &stack);
	return stack_hash(&stack, first, stack.depth);
}

void moment_capture_at(struct moment *moment, uintptr_t pc, uintptr_t frame)
{
	stamp(moment, sim_running_actor);
	moment->stack.pcs[moment->stack.depth++] = pc;
	fiber_unwind(sim_running_actor, frame, &moment->stack);
}

bool sim_actor_status(enum actor actor, struct actor_status *status)
{
	if (!(sim.entered & actor_bit(actor)))
		return false;
	status->waits_for = sim_actors[actor].waits_for;
	status->channel = status->waits_for ? sim_actors[actor].channel : NULL;
	status->holder = status->waits_for ? sim_actors[actor].holder :
					     ACTOR_NONE;
	status->polls = sim_next_steps[actor].point == POINT_SLEEP;
	if (actor == sim_running_actor) {
		moment_capture(&status->where);
	} else {
		stamp(&status->where, actor);
		status->where.step = sim_actors[actor].last_step;
		fiber_unwind_parked(actor, &status->where.stack);
	}
	return true;
}

bool sim_frame_is_dead(const volatile void *address)
{
	return fiber_has_address((uintptr_t)address) &&
	       fiber_frame_is_dead((uintptr_t)address,
				   sim.on_threads |
					   actor_bit(sim_running_actor));
}

const volatile void *strategy_object_at(const volatile void *address)
{
	return sim.config.object_at(address);
}
