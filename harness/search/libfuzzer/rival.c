// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/rival.h"

#include <string.h>

#include "program/mutate.h"
#include "sim/strategy.h"

#define START_ONE_IN 3
/* A round takes the least tried of this many pairs of a victim and a rival. */
#define NR_PROPOSALS 4
#define MAX_STEPS 4096
#define MAX_PROBES 24
/* A window may have the same outcome on both sides, so a few probes go anywhere. */
#define NR_BLIND_PROBES 2
#define SAMPLE_SIZE 16
#define NR_TALLIES (1U << 18)
#define NR_SITES (1U << 13)

/* The rival was put before this step, and the run had this outcome. */
struct probe {
	unsigned int step;
	uint64_t outcome;
	/* The run ended early, as at a known bug, and its neighbours mostly would too. */
	bool failed;
};

static struct {
	enum { NO_ROUND, AT_BASE, PROBING } stage;
	/* The next run is this round's. In the base run the rival comes last. */
	bool has_run_due;
	struct program base;
	struct anchor victim;
	enum actor rival;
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
	bool victim_began, rival_began;
	bool sites_seen[NR_SITES];
} run;

/* Counts how often the rival's kind has met a kind of victim, or a site. */
static uint16_t *tally_of(uint64_t rival_kind, uint64_t met)
{
	static uint16_t tallies[NR_TALLIES];

	return &tallies[random_mix(random_mix(rival_kind) + met) % NR_TALLIES];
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

bool rival_start(struct program *program, uint64_t seed)
{
	static struct program proposal;
	uint16_t *fewest = NULL;
	struct rng rng;

	rng_seed(&rng, seed);
	if (!rng_one_in(&rng, START_ONE_IN))
		return false;
	for (unsigned int i = 0; i < NR_PROPOSALS; i++) {
		uint16_t *tally;
		uint64_t kind;
		int victim;

		program_copy(&proposal, program);
		victim = program_add_rival(&proposal, rng_next(&rng));
		if (victim == ARG_ABSENT)
			continue;
		kind = kind_of(&proposal.ops[proposal.nr_ops - 1]);
		tally = tally_of(kind, kind_of(&proposal.ops[victim]));
		if (fewest && *fewest <= *tally)
			continue;
		fewest = tally;
		program_copy(&this_round.base, &proposal);
		this_round.victim = program_op_anchor(&proposal, victim);
		this_round.rival_kind = kind;
	}
	if (!fewest)
		return false;
	++*fewest;
	this_round.rival = ACTOR_TASK + this_round.base.nr_tasks - 1;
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
			*tally_of(this_round.rival_kind, this_round.steps[step].site);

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

		this_round.next.step = pick_step(rng, change[0].step + 1 + margin,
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
	if (this_round.stage != PROBING || this_round.has_run_due || !choose_probe(&rng)) {
		this_round.stage = NO_ROUND;
		this_round.has_run_due = false;
		return false;
	}
	step = &this_round.steps[this_round.next.step];
	++*tally_of(this_round.rival_kind, step->site);
	program_copy(program, &this_round.base);
	place_add_switch(&program->schedule, step, this_round.rival);
	this_round.has_run_due = true;
	return true;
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
	run.rival_began |= in.actor == this_round.rival;
	if (run.victim_began && !run.rival_began &&
	    place->others & actor_bit(this_round.rival) &&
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
	if (self != this_round.rival && self != this_round.victim.actor)
		return;
	slot = random_mix(place->site * 2 + (self == this_round.rival)) % NR_SITES;
	if (!run.sites_seen[slot])
		this_round.next.outcome += random_mix(slot);
	run.sites_seen[slot] = true;
}

void rival_end_run(const struct run_result *result)
{
	unsigned int at = this_round.nr_probes;

	if (!this_round.has_run_due)
		return;
	this_round.has_run_due = false;
	this_round.next.failed =
		!result->came_to_rest;
	if (this_round.stage == AT_BASE) {
		this_round.next.step = this_round.nr_steps;
		this_round.stage = this_round.next.failed ? NO_ROUND : PROBING;
	}
	for (; at && this_round.probes[at - 1].step > this_round.next.step; at--)
		this_round.probes[at] = this_round.probes[at - 1];
	this_round.probes[at] = this_round.next;
	this_round.nr_probes++;
}
