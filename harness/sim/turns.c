// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The deterministic back end runs all actors on one thread, and asks the policy
 * at each scheduling point whose turn it is.
 */
#include "sim/policy.h"
#include "sim/sched.h"
#include "sim/trace_log.h"

#define STEPS_BETWEEN_JUMPS 1024U
/* Together these outlast the retries of a connection manager. */
#define LONG_JUMP_STEPS (128 * STEPS_BETWEEN_JUMPS)
#define LONG_JUMP_NS (4 * SIM_SEC)

const bool sim_has_real_threads = false;

/*
 * Round robin gives a starved actor its chance before a livelock is declared.
 */
static enum actor next_in_turn(actor_set runnable)
{
	const actor_set later = runnable &
				~((actor_bit(sim_running_actor) << 1) - 1);

	return first_actor(later ? later : runnable);
}

/*
 * Traffic that is tried again on a short timer may go on until a long one has run
 * out. So a run that has traffic gets a few long jumps before it is given up, and then
 * the steps for that traffic once more.
 */
static bool is_given_up(unsigned int overdue)
{
	return !sim.extra_steps || overdue >= LONG_JUMP_STEPS + sim.extra_steps;
}

/* A busy loop may be waiting for a timer, so time passes for it as well. */
static enum actor choose_fairly(void)
{
	const unsigned int overdue = sched_steps_stalled() -
				     sched_steps_allowed();
	const bool is_late = sched_is_livelocked();

	if (is_late && is_given_up(overdue)) {
		sim.outcome = SIM_LIVELOCK;
		return ACTOR_NONE;
	}
	if (!(sim.steps % STEPS_BETWEEN_JUMPS) && sched_has_kernel_deadline())
		sched_expire_early(is_late && overdue < LONG_JUMP_STEPS ?
					   LONG_JUMP_NS :
					   0);
	return next_in_turn(sched_runnable());
}

/* Returns the next actor to run, or ACTOR_NONE if the run is over. */
static enum actor choose(void)
{
	const struct strategy *strategy = sim.config.schedule->strategy;
	const enum actor self = sim_running_actor;
	struct choice choice = { .last = self, .next = sim_next_steps };

	if (strategy && strategy->step_ended) {
		strategy->step_ended(self, &sim_next_steps[self],
				     sim.footprint);
		sim.footprint = 0;
	}
	if (policy_may_divert)
		sched_divert();
	if (!sched_runnable() && !sched_let_time_pass())
		return ACTOR_NONE;
	if (sched_steps_stalled() >= UNFAIR_STEPS)
		return choose_fairly();

	choice.runnable = sched_runnable();
	if (!sim.sole_strategy)
		return policy_pick((struct anchor){ self,
						    sim_actors[self].unit },
				   choice.runnable, sim_next_steps);
	/* With no switch to obey or record, the policy has nothing to add. */
	if (!(choice.runnable & (choice.runnable - 1)))
		return first_actor(choice.runnable);
	return sim.sole_strategy->pick(&policy_rng, &choice);
}

/* Most steps leave nothing to choose, and choose() would take long to see that. */
static bool goes_on_alone(enum actor self)
{
	return sched_runnable() == actor_bit(self) &&
	       !(policy_heeded & actor_bit(self)) &&
	       !(policy_may_divert && sim.migratable & actor_bit(self)) &&
	       !(policy_may_divert && sched_has_kernel_deadline()) &&
	       sched_steps_stalled() < UNFAIR_STEPS;
}

static __attribute__((noinline)) void give_turn(enum actor self)
{
	const struct next_step *step = &sim_next_steps[self];
	const enum actor next = choose();

	if (next == self)
		return;
	if (trace_enabled)
		trace_point(TRACE_LEAVE, step->point, step->object,
			    sim_actors[self].waits_for);
	sched_switch_to(next);
}

void turn_yield(void)
{
	if (!goes_on_alone(sim_running_actor))
		give_turn(sim_running_actor);
}

void turn_run_actors(void)
{
	sched_switch_to(ACTOR_INIT);
}
