// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The deterministic back end runs all actors on one thread, and asks the policy
 * at each scheduling point whose turn it is.
 */
#include "sim/policy.h"
#include "sim/sched.h"
#include "sim/trace_log.h"

/*
 * Round robin gives a starved actor its chance before a livelock is declared.
 */
static enum actor next_in_turn(actor_set runnable)
{
	const actor_set later = runnable &
				~((actor_bit(sim_running_actor) << 1) - 1);

	return first_actor(later ? later : runnable);
}

/* Returns the next actor to run, or ACTOR_NONE if the run is over. */
static __attribute__((noinline)) enum actor choose(void)
{
	const struct strategy *strategy = sim.config.schedule->strategy;
	const struct anchor at = { sim_running_actor,
				   sim_actors[sim_running_actor].unit };

	if (strategy && strategy->step_ended) {
		strategy->step_ended(sim_running_actor,
				     &sim_next_steps[sim_running_actor],
				     sim.footprint);
		sim.footprint = 0;
	}
	if (!sched_runnable() && !sched_let_time_pass())
		return ACTOR_NONE;
	if (sched_steps_stalled() < UNFAIR_STEPS)
		return policy_pick(at, sched_runnable(), sim_next_steps);
	if (sched_steps_stalled() < 2 * UNFAIR_STEPS)
		return next_in_turn(sched_runnable());
	sim.outcome = SIM_LIVELOCK;
	return ACTOR_NONE;
}

/* A search makes nearly all its choices here. */
static enum actor choose_quickly(void)
{
	const struct choice choice = { sched_runnable(), sim_running_actor,
				       sim_next_steps };

	if (!sim.sole_strategy || !choice.runnable ||
	    sched_steps_stalled() >= UNFAIR_STEPS)
		return choose();
	if (!(choice.runnable & (choice.runnable - 1)))
		return first_actor(choice.runnable);
	/* A call through a pointer costs more than this one's whole pick. */
	if (sim.sole_strategy == &random_strategy)
		return pick_uniformly(&policy_rng, choice.runnable);
	return sim.sole_strategy->pick(&policy_rng, &choice);
}

void turn_yield(void)
{
	const enum actor self = sim_running_actor;
	const struct next_step *step = &sim_next_steps[self];
	const enum actor next = choose_quickly();

	if (next == self)
		return;
	if (trace_enabled)
		trace_point(TRACE_LEAVE, step->point, step->object,
			    sim_actors[self].waits_for);
	sched_switch_to(next);
}

void turn_run_actors(void)
{
	sched_switch_to(ACTOR_INIT);
}
