// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/rival.h"

#include <string.h>

#include "program/edit.h"
#include "program/mutate.h"
#include "search/libfuzzer/novelty.h"
#include "search/libfuzzer/probes.h"
#include "search/libfuzzer/tuning.h"
#include "sim/sim.h"
#include "sim/strategy.h"

/* What seems to have no bearing on the two is kept in this many rounds, as it may have. */
#define NEARBY_WHOLE_ONE_IN 4
#define BORROWED_WHOLE_ONE_IN 2
#define OWN_CPUS_ONE_IN 6
/* A round whose victim has met such a rival at each of its sites mostly ends early. */
#define REPEAT_ONE_IN 8
/* Each time that the others poll, the rival gets a step before its time. */
#define MAX_EARLY_STEPS 8
#define NR_SITES (1U << 13)

static struct {
	enum {
		NO_ROUND,
		AT_BASE,
		PROBING
	} stage;
	/* The next run is this round's. */
	bool has_run_due;
	struct program base;
	struct anchor victim;
	enum rival_sort sort;
	struct field field;
} this_round;

static struct {
	bool victim_began;
	unsigned int rival_steps;
	/* These have touched the round's field since their last step began. */
	actor_set on_field;
	/* An outcome is the set of sites that the rival and the victim's task came to. */
	uint64_t outcome;
	bool sites_seen[NR_SITES];
} run;

static enum actor rival(void)
{
	return ACTOR_TASK + this_round.base.nr_tasks - 1;
}

static enum probe_plan probe_plan_for(enum rival_sort sort)
{
	if (sort == RIVAL_ENDING)
		return PROBE_EVERY_SITE;
	/* A data race shows as soon as the victim is stopped just after its access. */
	if (sort == RIVAL_BORROWED && WATCHES_FOR_RACES)
		return PROBE_AIMS_ONLY;
	return PROBE_TO_BISECT;
}

void rival_start(struct program *program, const struct round_plan *plan,
		 uint64_t seed)
{
	const enum rival_sort sort = plan->sort;
	int victim = plan->victim;
	struct rng rng;

	rng_seed(&rng, seed);
	/* Such a fault is over before the tasks start, and each run would have to boot. */
	for (unsigned int i = program->nr_faults; i--;)
		if (program->faults[i].in.actor == ACTOR_INIT)
			program_remove_fault(program, i);
	if (sort != RIVAL_ENDING &&
	    !rng_one_in(&rng, sort == RIVAL_NEARBY ? NEARBY_WHOLE_ONE_IN :
						     BORROWED_WHOLE_ONE_IN))
		victim = program_slice(program, victim);
	/* With few CPUs, an interrupt that is held up would mostly hold the rival up too. */
	if (sort == RIVAL_ENDING || !rng_one_in(&rng, OWN_CPUS_ONE_IN))
		program_set_cpus(program, SIM_MAX_CPUS);
	program->schedule.strategy = &late_strategy;
	program->schedule.seed = (uint32_t)rng_next(&rng);
	program->schedule.nr_switches = 0;
	program_copy(&this_round.base, program);
	this_round.victim = program_op_anchor(program, victim);
	this_round.sort = sort;
	this_round.field = plan->field;
	this_round.stage = AT_BASE;
	this_round.has_run_due = true;
	probes_begin_round(probe_plan_for(sort));
}

bool rival_go_on(struct program *program, uint64_t seed)
{
	/* If the last input never ran, it was too long for libFuzzer. */
	const struct step_place *step =
		this_round.stage == PROBING && !this_round.has_run_due ?
			probes_choose(seed) :
			NULL;

	this_round.has_run_due = step;
	if (!step) {
		this_round.stage = NO_ROUND;
		return false;
	}
	program_copy(program, &this_round.base);
	place_add_switch(&program->schedule, step, rival());
	return true;
}

bool rival_is_at_base(void)
{
	return this_round.has_run_due && this_round.stage == AT_BASE;
}

bool rival_is_aiming(void)
{
	return rival_is_at_base() && this_round.sort == RIVAL_BORROWED;
}

bool rival_is_probing(void)
{
	return this_round.has_run_due && this_round.stage == PROBING;
}

void rival_begin_run(void)
{
	if (!this_round.has_run_due)
		return;
	memset(&run, 0, sizeof(run));
	if (this_round.stage == AT_BASE)
		probes_forget_steps();
}

void rival_note_access(uintptr_t address)
{
	if (run.victim_began && rival_is_aiming() &&
	    field_has(this_round.field, address))
		run.on_field |= actor_bit(sim_self());
}

static void note_base_step(const struct step_place *place)
{
	const struct anchor in = place->at.in;
	const actor_set was_on_field = run.on_field;

	run.victim_began |= anchor_equal(in, this_round.victim);
	run.rival_steps += in.actor == rival();
	run.on_field &= ~actor_bit(in.actor);
	rival_note_access((uintptr_t)place->object);
	if (this_round.sort == RIVAL_ENDING &&
	    (in.actor < ACTOR_IRQ || !sim_is_idle(this_round.victim.actor)))
		return;
	/* The rival may have to come just before the field is touched, or just after. */
	if (run.victim_began && run.rival_steps <= MAX_EARLY_STEPS &&
	    place->others & actor_bit(rival()))
		probes_offer(place, (was_on_field | run.on_field) &
					    actor_bit(in.actor));
}

void rival_note_site(uintptr_t site)
{
	const enum actor self = sim_self();
	unsigned int slot;

	if (self != rival() && self != this_round.victim.actor)
		return;
	slot = random_mix(site * 2 + (self == rival())) % NR_SITES;
	if (!run.sites_seen[slot])
		run.outcome += random_mix(slot);
	run.sites_seen[slot] = true;
}

void rival_note(const struct step_place *place)
{
	if (!this_round.has_run_due)
		return;
	if (this_round.stage == AT_BASE)
		note_base_step(place);
	rival_note_site(place->site);
}

/* The number of its steps tells a rival that was refused from one that was not. */
static uint64_t rival_kind(void)
{
	const struct program *base = &this_round.base;

	if (this_round.sort == RIVAL_ENDING)
		return 0;
	return random_mix(op_kind(&base->ops[base->nr_ops - 1]) * 32 +
			  __builtin_clz(run.rival_steps | 1));
}

static bool is_worth_probing(const struct run_result *result)
{
	return result->came_to_rest &&
	       (probes_meet(rival_kind()) || this_round.sort == RIVAL_ENDING ||
		result->trace_hash % REPEAT_ONE_IN == 0);
}

void rival_end_run(const struct run_result *result)
{
	if (!this_round.has_run_due)
		return;
	this_round.has_run_due = false;
	if (this_round.stage == AT_BASE)
		this_round.stage = is_worth_probing(result) ? PROBING :
							      NO_ROUND;
	probes_note_result(run.outcome, !result->came_to_rest);
}
