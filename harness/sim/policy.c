// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file replays switches, consults the strategy, and records the choices.
 */
#include "sim/policy.h"

#include <string.h>

#include "sim/control.h"
#include "sim/diversions.h"

static struct {
	const struct schedule *schedule;
	/*
	 * A switch may name the present unit of these, so their points count.
	 */
	actor_set counted;
	/* These are polling, so the default rule prefers the others. */
	actor_set yielded;
	actor_set preempted;
	/* A switch preempted these, so the strategy is not offered them. */
	actor_set held_back;
	uint32_t nr_preemptions;
	unsigned int switches_made;
	bool recording;
	/* A switch or the strategy may take a diversion at any point. */
	bool wants_every_offer;
} policy;

struct rng policy_rng;
bool policy_may_divert;
actor_set policy_heeded;
static uint32_t preempted_at[NR_ACTORS];
static unsigned int points_seen[NR_ACTORS][NR_POINTS];
static struct schedule recorded;

/* The others are in none of the sets, so picking one again would change nothing. */
static void update_heeded(void)
{
	const struct strategy *strategy = policy.schedule->strategy;

	policy_heeded = strategy && strategy->step_ended ?
				~(actor_set)0 :
				policy.counted | policy.yielded |
					policy.preempted | policy.held_back;
}

void policy_start(const struct schedule *schedule, bool record)
{
	policy = (typeof(policy)){ .schedule = schedule, .recording = record };
	update_heeded();
	recorded.nr_switches = 0;
	rng_seed(&policy_rng, schedule->seed);
	for (unsigned int i = 0; i < schedule->nr_switches; i++)
		policy.wants_every_offer |= schedule->switches[i].to >
					    ACTOR_NONE;
	policy_may_divert = policy.wants_every_offer;
	if (!schedule->strategy)
		return;
	schedule->strategy->start(&policy_rng);
	if (schedule->strategy->divert)
		policy.wants_every_offer = true;
	else
		diversions_start(schedule->seed);
	policy_may_divert = policy.wants_every_offer || diversions_are_left();
}

void policy_observe(enum actor actor, enum actor_news news)
{
	const struct strategy *strategy = policy.schedule->strategy;

	if (news == ACTOR_YIELDED)
		policy.yielded |= actor_bit(actor);
	update_heeded();
	if (strategy && strategy->observe)
		strategy->observe(&policy_rng, actor, news);
}

static bool switch_is_in(const struct sim_switch *sw, struct anchor unit)
{
	return sw->in.actor == unit.actor && sw->in.unit == unit.unit;
}

void policy_begin_unit(struct anchor unit)
{
	const struct schedule *schedule = policy.schedule;
	bool count = policy.recording;

	for (unsigned int i = 0; !count && i < schedule->nr_switches; i++)
		count = switch_is_in(&schedule->switches[i], unit);

	policy.counted &= ~actor_bit(unit.actor);
	if (count) {
		policy.counted |= actor_bit(unit.actor);
		memset(points_seen[unit.actor], 0, sizeof(points_seen[0]));
	}
	update_heeded();
}

static enum actor default_pick(enum actor last, actor_set runnable)
{
	if (runnable & actor_bit(last))
		return last;
	if (runnable & policy.preempted)
		return pick_highest(preempted_at, runnable & policy.preempted);
	if (runnable & ~policy.yielded)
		runnable &= ~policy.yielded;
	return first_actor(runnable);
}

/*
 * Returns what a switch names for this place, if it is among @runnable or
 * @offered, or else ACTOR_NONE.
 */
static enum actor asked_for(const struct sim_switch *here, actor_set runnable,
			    diversion_set offered)
{
	const struct schedule *schedule = policy.schedule;

	for (unsigned int i = 0; i < schedule->nr_switches; i++) {
		const struct sim_switch *sw = &schedule->switches[i];

		if (switch_is_in(sw, here->in) && sw->point == here->point &&
		    sw->nth == here->nth &&
		    (runnable & actor_bit(sw->to) ||
		     offered & diversion_bit(sw->to))) {
			policy.switches_made++;
			return sw->to;
		}
	}
	return ACTOR_NONE;
}

static void record(const struct sim_switch *made)
{
	if (recorded.nr_switches == SIM_MAX_SWITCHES)
		policy.recording = false;
	else
		recorded.switches[recorded.nr_switches++] = *made;
}

static enum actor strategy_pick(enum actor last, actor_set runnable,
				const struct next_step *next)
{
	/* Pollers may be waiting for just the one that is held back. */
	const actor_set offered = runnable & ~policy.held_back &
						  ~policy.yielded ?
					  runnable & ~policy.held_back :
					  runnable;
	const struct choice choice = { offered, last, next };

	if (!(offered & (offered - 1)))
		return first_actor(offered);
	return policy.schedule->strategy->pick(&policy_rng, &choice);
}

static void obey(const struct sim_switch *made)
{
	const struct strategy *strategy = policy.schedule->strategy;

	policy.held_back |= actor_bit(made->in.actor);
	if (strategy && strategy->switched_to)
		strategy->switched_to(made->to);
}

enum actor policy_pick(struct anchor at, actor_set runnable,
		       const struct next_step *next)
{
	struct sim_switch here = {
		.in = at,
		.point = next[at.actor].point,
		.to = ACTOR_NONE,
	};

	if (policy.counted & actor_bit(at.actor)) {
		here.nth = ++points_seen[at.actor][here.point];
		here.to = asked_for(&here, runnable, 0);
	}
	if (here.to != ACTOR_NONE)
		obey(&here);
	else if (policy.schedule->strategy)
		here.to = strategy_pick(at.actor, runnable, next);
	else
		here.to = default_pick(at.actor, runnable);
	if (policy.recording && here.to != default_pick(at.actor, runnable))
		record(&here);

	if (runnable & actor_bit(at.actor) && here.to != at.actor) {
		policy.preempted |= actor_bit(at.actor);
		preempted_at[at.actor] = ++policy.nr_preemptions;
	}
	policy.preempted &= ~actor_bit(here.to);
	policy.yielded &= ~actor_bit(here.to);
	policy.held_back &= ~actor_bit(here.to);
	update_heeded();
	return here.to;
}

enum actor policy_divert(struct anchor at, enum sim_point point,
			 diversion_set offered)
{
	const struct strategy *strategy = policy.schedule->strategy;
	struct sim_switch here = { .in = at, .point = point, .to = ACTOR_NONE };

	if (policy.counted & actor_bit(at.actor)) {
		here.nth = points_seen[at.actor][point] + 1;
		here.to = asked_for(&here, 0, offered);
	}
	if (here.to == ACTOR_NONE && strategy)
		here.to = strategy->divert ? strategy->divert(offered) :
					     diversions_draw(offered);
	if (here.to == ACTOR_NONE)
		return ACTOR_NONE;
	if (policy.recording)
		record(&here);
	policy_may_divert = policy.wants_every_offer || diversions_are_left();
	return here.to;
}

bool policy_choose_elsewhere(struct anchor at, enum sim_point point)
{
	const enum actor taken = policy_divert(at, point,
					       diversion_bit(DIVERT_ELSEWHERE));

	points_seen[at.actor][point]++;
	return taken == DIVERT_ELSEWHERE;
}

const struct schedule *sim_recorded(void)
{
	return policy.recording ? &recorded : NULL;
}

unsigned int sim_switches_missed(void)
{
	return policy.schedule->nr_switches - policy.switches_made;
}
