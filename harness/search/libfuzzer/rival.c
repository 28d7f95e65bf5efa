// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/rival.h"

#include <string.h>

#include "program/edit.h"
#include "program/mutate.h"
#include "search/libfuzzer/novelty.h"
#include "sim/sim.h"
#include "sim/strategy.h"

/* Seeds have few of the settings that their objects can have. */
#define EDIT_ONE_IN 3
#define WHOLE_ONE_IN 4
/* A round whose victim has met such a rival at each of its sites mostly ends early. */
#define REPEAT_ONE_IN 8
#define MAX_STEPS 4096
#define MAX_PROBES 24
/* A window may have the same outcome on both sides, so a few probes go anywhere. */
#define NR_BLIND_PROBES 2
#define SAMPLE_SIZE 16
#define NR_TALLIES (1U << 21)
#define MAX_TALLY 127
#define NR_SITES (1U << 13)

/* The rival was put before this step, and the run had this outcome. */
struct probe {
	unsigned int step;
	uint64_t outcome;
	/* The run ended early, as at a known bug, and its neighbours mostly would too. */
	bool failed;
};

static struct {
	enum {
		NO_ROUND,
		AT_BASE,
		PROBING
	} stage;
	/* The next run is this round's. In the base run the rival comes last. */
	bool has_run_due;
	struct program base;
	struct anchor victim;
	enum rival_sort sort;
	uint64_t rival_kind;
	/* At these steps of the base run, the rival could have come instead. */
	struct step_place steps[MAX_STEPS];
	unsigned int nr_steps;
	/* They are in the order of their steps, and the base run's is the last. */
	struct probe probes[MAX_PROBES];
	unsigned int nr_probes, nr_blind;
	struct probe next;
} this_round;

static struct {
	bool victim_began;
	unsigned int rival_steps;
	bool sites_seen[NR_SITES];
} run;

static enum actor rival(void)
{
	return ACTOR_TASK + this_round.base.nr_tasks - 1;
}

/* Says whether a round had this kind of rival and such a step, and how often it came there. */
static struct tally {
	uint8_t in_round : 1, probes : 7;
} *tally_of(const struct step_place *step)
{
	static struct tally tallies[NR_TALLIES];
	const enum actor actor = step->at.in.actor;
	/* What else an interrupt holds up depends on its CPU. */
	const uint64_t cpu = actor >= ACTOR_IRQ && actor < ACTOR_WORKER ?
				     actor :
				     0;

	return &tallies[random_mix(this_round.rival_kind + step->site +
				   (cpu << 48)) %
			NR_TALLIES];
}

int rival_add(struct program *program, enum rival_sort sort, uint64_t seed)
{
	struct rng rng;

	rng_seed(&rng, seed);
	if (rng_one_in(&rng, EDIT_ONE_IN))
		program_edit(program, rng_next(&rng));
	/* Such a fault is over before the tasks start, and each run would have to boot. */
	for (unsigned int i = program->nr_faults; i--;)
		if (program->faults[i].in.actor == ACTOR_INIT)
			program_remove_fault(program, i);
	return sort == RIVAL_ENDING ?
		       program_add_ending(program, rng_next(&rng)) :
		       program_add_rival(program, rng_next(&rng));
}

void rival_start(struct program *program, enum rival_sort sort, int victim,
		 uint64_t seed)
{
	struct rng rng;

	rng_seed(&rng, seed);
	if (sort == RIVAL_NEARBY && !rng_one_in(&rng, WHOLE_ONE_IN))
		victim = program_slice(program, victim);
	/* With few CPUs, an interrupt that is held up would mostly hold the rival up too. */
	if (sort == RIVAL_ENDING || rng_one_in(&rng, 2))
		program_set_cpus(program, SIM_MAX_CPUS);
	program->schedule.strategy = &late_strategy;
	program->schedule.seed = (uint32_t)rng_next(&rng);
	program->schedule.nr_switches = 0;
	program_copy(&this_round.base, program);
	this_round.victim = program_op_anchor(program, victim);
	this_round.sort = sort;
	this_round.stage = AT_BASE;
	this_round.nr_probes = this_round.nr_blind = 0;
	this_round.has_run_due = true;
}

/* Picks a step from @first up to @end, where this kind of rival has seldom come. */
static unsigned int pick_step(struct rng *rng, unsigned int first,
			      unsigned int end)
{
	unsigned int best = first, fewest = ~0U;

	for (unsigned int i = 0; i < SAMPLE_SIZE; i++) {
		const unsigned int step = first + rng_below(rng, end - first);
		const unsigned int tries =
			tally_of(&this_round.steps[step])->probes;

		if (tries < fewest) {
			fewest = tries;
			best = step;
		}
	}
	return best;
}

/* Picks a probe whose successor has another outcome, with steps in between. */
static const struct probe *pick_change(struct rng *rng)
{
	const struct probe *picked = NULL;
	unsigned int count = 0;

	for (const struct probe *each = this_round.probes;
	     each + 1 < this_round.probes + this_round.nr_probes; each++)
		if (each[0].outcome != each[1].outcome && !each[0].failed &&
		    !each[1].failed && each[1].step > each[0].step + 1 &&
		    rng_one_in(rng, ++count))
			picked = each;
	return picked;
}

/* A site gets its first probes at once, and later ones ever more seldom. */
static bool choose_least_probed(struct rng *rng)
{
	const unsigned int first = rng_below(rng, this_round.nr_steps);
	unsigned int fewest = ~0U;

	for (unsigned int i = 0; fewest && i < this_round.nr_steps; i++) {
		const unsigned int step = (first + i) % this_round.nr_steps;
		const unsigned int tries =
			tally_of(&this_round.steps[step])->probes;

		if (tries < fewest) {
			fewest = tries;
			this_round.next.step = step;
		}
	}
	return rng_one_in(rng, fewest * fewest / 4 + 1);
}

static bool choose_probe(struct rng *rng)
{
	const struct probe *change;

	this_round.next = (struct probe){ 0 };
	if (!this_round.nr_steps || this_round.nr_probes == MAX_PROBES)
		return false;
	if (this_round.sort == RIVAL_ENDING)
		return choose_least_probed(rng);
	change = pick_change(rng);
	if (change) {
		const unsigned int margin =
			(change[1].step - change[0].step - 1) / 3;

		this_round.next.step = pick_step(rng,
						 change[0].step + 1 + margin,
						 change[1].step - margin);
	} else if (this_round.nr_probes > 1) {
		this_round.next.step = pick_step(rng, 0, this_round.nr_steps);
		return this_round.nr_blind++ < NR_BLIND_PROBES;
	}
	return true;
}

bool rival_go_on(struct program *program, uint64_t seed)
{
	const struct step_place *step;
	struct rng rng;

	rng_seed(&rng, seed);
	/* If the last input never ran, it was too long for libFuzzer. */
	if (this_round.stage != PROBING || this_round.has_run_due ||
	    !choose_probe(&rng)) {
		this_round.stage = NO_ROUND;
		this_round.has_run_due = false;
		return false;
	}
	step = &this_round.steps[this_round.next.step];
	tally_of(step)->probes += tally_of(step)->probes < MAX_TALLY;
	program_copy(program, &this_round.base);
	place_add_switch(&program->schedule, step, rival());
	this_round.has_run_due = true;
	return true;
}

bool rival_is_at_base(void)
{
	return this_round.has_run_due && this_round.stage == AT_BASE;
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
	this_round.next.outcome = 0;
	if (this_round.stage == AT_BASE)
		this_round.nr_steps = 0;
}

static void note_base_step(const struct step_place *place)
{
	const struct anchor in = place->at.in;

	run.victim_began |= in.actor == this_round.victim.actor &&
			    in.unit == this_round.victim.unit;
	run.rival_steps += in.actor == rival();
	if (this_round.sort == RIVAL_ENDING &&
	    (in.actor < ACTOR_IRQ || !sim_is_idle(this_round.victim.actor)))
		return;
	if (run.victim_began && !run.rival_steps &&
	    place->others & actor_bit(rival()) &&
	    this_round.nr_steps < MAX_STEPS)
		this_round.steps[this_round.nr_steps++] = *place;
}

/* An outcome is the set of sites that the rival and the victim's task came to. */
void rival_note_site(uintptr_t site)
{
	const enum actor self = sim_self();
	unsigned int slot;

	if (self != rival() && self != this_round.victim.actor)
		return;
	slot = random_mix(site * 2 + (self == rival())) % NR_SITES;
	if (!run.sites_seen[slot])
		this_round.next.outcome += random_mix(slot);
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
static bool is_worth_probing(uint64_t luck)
{
	const struct program *base = &this_round.base;
	bool has_news = false;

	if (this_round.sort == RIVAL_ENDING) {
		this_round.rival_kind = 0;
		return true;
	}
	this_round.rival_kind =
		random_mix(op_kind(&base->ops[base->nr_ops - 1]) * 32 +
			   __builtin_clz(run.rival_steps | 1));
	for (unsigned int i = 0; i < this_round.nr_steps; i++) {
		struct tally *tally = tally_of(&this_round.steps[i]);

		has_news |= !tally->in_round;
		tally->in_round = true;
	}
	return has_news || luck % REPEAT_ONE_IN == 0;
}

void rival_end_run(const struct run_result *result)
{
	unsigned int at = this_round.nr_probes;

	if (!this_round.has_run_due)
		return;
	this_round.has_run_due = false;
	this_round.next.failed = !result->came_to_rest;
	if (this_round.stage == AT_BASE) {
		this_round.next.step = this_round.nr_steps;
		this_round.stage =
			result->came_to_rest &&
					is_worth_probing(result->trace_hash) ?
				PROBING :
				NO_ROUND;
	}
	for (; at && this_round.probes[at - 1].step > this_round.next.step;
	     at--)
		this_round.probes[at] = this_round.probes[at - 1];
	this_round.probes[at] = this_round.next;
	this_round.nr_probes++;
}
