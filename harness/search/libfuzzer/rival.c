// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/rival.h"

#include <string.h>

#include "program/edit.h"
#include "program/mutate.h"
#include "search/libfuzzer/costs.h"
#include "sim/strategy.h"

#define PERCENT_OF_RUNS 50
/* Rounds start after this many inputs, since shallow bugs show sooner without. */
#define FIRST_INPUT 500
/* A round whose victim has met such a rival at each of its sites mostly ends early. */
#define REPEAT_ONE_IN 8
#define MAX_STEPS 4096
#define MAX_PROBES 24
/* A window may have the same outcome on both sides, so a few probes go anywhere. */
#define NR_BLIND_PROBES 2
#define SAMPLE_SIZE 16
#define NR_TALLIES (1U << 22)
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

static unsigned long nr_inputs_made;

static enum actor rival(void)
{
	return ACTOR_TASK + this_round.base.nr_tasks - 1;
}

/* Says whether a round had this kind of rival and @site, and how often it came there. */
static struct tally {
	bool in_round;
	uint8_t probes;
} *tally_of(uintptr_t site)
{
	static struct tally tallies[NR_TALLIES];

	return &tallies[random_mix(this_round.rival_kind + site) % NR_TALLIES];
}

/* The first choice among an operation's arguments mostly says what it does. */
static uint64_t kind_of(const struct op *op)
{
	const uint64_t def = (uintptr_t)op->def - (uintptr_t)kind_of;

	for_each_arg(i, op->def)
		if (op->def->args[i].kind == ARG_CHOICE &&
		    !op->def->args[i].is_rare)
			return def + op->args[i];
	return def;
}

bool rival_is_due(unsigned long nr_inputs)
{
	return nr_inputs > FIRST_INPUT &&
	       nr_inputs_made * 100 <
		       (nr_inputs - FIRST_INPUT) * PERCENT_OF_RUNS;
}

bool rival_start(struct program *program, uint64_t seed)
{
	struct rng rng;
	int victim;

	rng_seed(&rng, seed);
	program_copy(&this_round.base, program);
	/* Such a fault is over before the tasks start, and each run would have to boot. */
	for (unsigned int i = program->nr_faults; i--;)
		if (program->faults[i].in.actor == ACTOR_INIT)
			program_remove_fault(&this_round.base, i);
	victim = program_add_rival(&this_round.base, rng_next(&rng));
	if (victim == ARG_ABSENT)
		return false;
	this_round.victim = program_op_anchor(&this_round.base, victim);
	nr_inputs_made++;
	this_round.base.schedule.strategy = &late_strategy;
	this_round.base.schedule.seed = (uint32_t)rng_next(&rng);
	this_round.base.schedule.nr_switches = 0;
	this_round.stage = AT_BASE;
	this_round.nr_probes = this_round.nr_blind = 0;
	this_round.has_run_due = true;
	program_copy(program, &this_round.base);
	return true;
}

/* Picks a step from @first up to @end, where this kind of rival has seldom come. */
static unsigned int pick_step(struct rng *rng, unsigned int first,
			      unsigned int end)
{
	unsigned int best = first, fewest = ~0U;

	for (unsigned int i = 0; i < SAMPLE_SIZE; i++) {
		const unsigned int step = first + rng_below(rng, end - first);
		const unsigned int tries =
			tally_of(this_round.steps[step].site)->probes;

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

static bool choose_probe(struct rng *rng)
{
	const struct probe *change = pick_change(rng);

	this_round.next = (struct probe){ 0 };
	if (!this_round.nr_steps || this_round.nr_probes == MAX_PROBES)
		return false;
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
	tally_of(step->site)->probes += tally_of(step->site)->probes <
					UINT8_MAX;
	nr_inputs_made++;
	program_copy(program, &this_round.base);
	place_add_switch(&program->schedule, step, rival());
	this_round.has_run_due = true;
	return true;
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
	if (run.victim_began && !run.rival_steps &&
	    place->others & actor_bit(rival()) &&
	    this_round.nr_steps < MAX_STEPS)
		this_round.steps[this_round.nr_steps++] = *place;
}

/* An outcome is the set of sites that the rival and the victim's task came to. */
void rival_note(const struct step_place *place)
{
	const enum actor self = place->at.in.actor;
	unsigned int slot;

	if (!this_round.has_run_due)
		return;
	if (this_round.stage == AT_BASE)
		note_base_step(place);
	if (self != rival() && self != this_round.victim.actor)
		return;
	slot = random_mix(place->site * 2 + (self == rival())) % NR_SITES;
	if (!run.sites_seen[slot])
		this_round.next.outcome += random_mix(slot);
	run.sites_seen[slot] = true;
}

/* The number of its steps tells a rival that was refused from one that was not. */
static bool is_worth_probing(uint64_t luck)
{
	const struct program *base = &this_round.base;
	bool has_news = false;

	this_round.rival_kind =
		random_mix(kind_of(&base->ops[base->nr_ops - 1]) * 32 +
			   __builtin_clz(run.rival_steps | 1));
	for (unsigned int i = 0; i < this_round.nr_steps; i++) {
		struct tally *tally = tally_of(this_round.steps[i].site);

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
			result->came_to_rest && costs_allow_last_run() &&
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
