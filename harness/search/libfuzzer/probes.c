// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/probes.h"

#include "base/random.h"

#define MAX_STEPS 4096
#define MAX_AIMS 64
#define MAX_PROBES 24
#define MAX_AIMED_PROBES 4
/* A window may have the same outcome on both sides, so a few probes go anywhere. */
#define NR_BLIND_PROBES 2
#define SAMPLE_SIZE 16
#define NR_TALLIES (1U << 21)
#define MAX_TALLY 127

/* The rival was put before this step, and the run had this outcome. */
struct probe {
	unsigned int step;
	uint64_t outcome;
	/* The run ended early, as at a known bug, and its neighbours mostly would too. */
	bool failed;
};

static struct {
	enum probe_plan plan;
	uint64_t rival_kind;
	/* At these steps of the first run, the rival could have come instead. */
	struct step_place steps[MAX_STEPS];
	unsigned int nr_steps;
	/* These are indices into @steps, and have not been tried. */
	unsigned int aims[MAX_AIMS], nr_aims;
	/* They are in the order of their steps, and the first run's is the last. */
	struct probe probes[MAX_PROBES];
	unsigned int nr_probes, nr_aimed, nr_blind;
	unsigned int next;
} this_round;

static struct rng rng;

/* Says whether a round had this kind of rival and such a step, and how often it came there. */
static struct tally {
	uint8_t in_round : 1, probes : 7;
} *tally_of(unsigned int index)
{
	static struct tally tallies[NR_TALLIES];
	const struct step_place *step = &this_round.steps[index];
	const enum actor actor = step->at.in.actor;
	/* What else an interrupt holds up depends on its CPU. */
	const uint64_t cpu = actor >= ACTOR_IRQ && actor < ACTOR_WORKER ?
				     actor :
				     0;

	return &tallies[random_mix(this_round.rival_kind + step->site +
				   (cpu << 48)) %
			NR_TALLIES];
}

void probes_begin_round(enum probe_plan plan)
{
	this_round.plan = plan;
	this_round.nr_probes = this_round.nr_aimed = this_round.nr_blind = 0;
}

void probes_forget_steps(void)
{
	this_round.nr_steps = this_round.nr_aims = 0;
}

void probes_offer(const struct step_place *step, bool is_aim)
{
	if (this_round.nr_steps == MAX_STEPS)
		return;
	if (is_aim && this_round.nr_aims < MAX_AIMS)
		this_round.aims[this_round.nr_aims++] = this_round.nr_steps;
	this_round.steps[this_round.nr_steps++] = *step;
}

bool probes_meet(uint64_t kind)
{
	bool has_news = this_round.nr_aims;

	this_round.rival_kind = kind;
	for (unsigned int i = 0; i < this_round.nr_steps; i++) {
		struct tally *tally = tally_of(i);

		has_news |= !tally->in_round;
		tally->in_round = true;
	}
	return has_news;
}

/*
 * Sets the next step to the least probed among @looks of those from @first up to @end, and
 * returns its number of probes.
 */
static unsigned int choose_among(unsigned int first, unsigned int end,
				 unsigned int looks)
{
	const unsigned int count = end - first, start = rng_below(&rng, count);
	unsigned int fewest = ~0U;

	for (unsigned int i = 0; fewest && i < looks; i++) {
		const unsigned int step =
			first + (looks < count ? rng_below(&rng, count) :
						 (start + i) % count);
		const unsigned int tries = tally_of(step)->probes;

		if (tries < fewest) {
			fewest = tries;
			this_round.next = step;
		}
	}
	return fewest;
}

static bool choose_aim(void)
{
	const unsigned int count = this_round.nr_aims;
	const unsigned int start = rng_below(&rng, count);
	unsigned int *best = &this_round.aims[start];

	if (!count || this_round.nr_aimed++ >= MAX_AIMED_PROBES)
		return false;
	for (unsigned int i = 1; i < count; i++) {
		unsigned int *aim = &this_round.aims[(start + i) % count];

		if (tally_of(*aim)->probes < tally_of(*best)->probes)
			best = aim;
	}
	this_round.next = *best;
	*best = this_round.aims[--this_round.nr_aims];
	return true;
}

/* Picks a probe whose successor has another outcome, with steps in between. */
static const struct probe *pick_change(void)
{
	const struct probe *picked = NULL;
	unsigned int count = 0;

	for (const struct probe *each = this_round.probes;
	     each + 1 < this_round.probes + this_round.nr_probes; each++)
		if (each[0].outcome != each[1].outcome && !each[0].failed &&
		    !each[1].failed && each[1].step > each[0].step + 1 &&
		    rng_one_in(&rng, ++count))
			picked = each;
	return picked;
}

/* A round that comes to where many others have been mostly ends there. */
static bool bisect(const struct probe *change)
{
	const unsigned int margin = (change[1].step - change[0].step - 1) / 3;
	const unsigned int tries = choose_among(change[0].step + 1 + margin,
						change[1].step - margin,
						SAMPLE_SIZE);

	return rng_below(&rng, 2 + tries) < 2;
}

/* A site gets its first probes at once, and later ones ever more seldom. */
static bool choose_least_probed(void)
{
	const unsigned int tries = choose_among(0, this_round.nr_steps,
						this_round.nr_steps);

	return rng_one_in(&rng, tries * tries / 4 + 1);
}

static bool choose(void)
{
	const struct probe *change;

	if (this_round.plan == PROBE_EVERY_SITE)
		return choose_least_probed();
	if (this_round.plan == PROBE_AIMS_ONLY)
		return choose_aim();
	this_round.next = 0;
	if (this_round.nr_probes == 1 || choose_aim())
		return true;
	change = pick_change();
	if (change)
		return bisect(change);
	choose_among(0, this_round.nr_steps, SAMPLE_SIZE);
	return this_round.nr_blind++ < NR_BLIND_PROBES;
}

const struct step_place *probes_choose(uint64_t seed)
{
	struct tally *tally;

	rng_seed(&rng, seed);
	if (!this_round.nr_steps || this_round.nr_probes == MAX_PROBES ||
	    !choose())
		return NULL;
	tally = tally_of(this_round.next);
	tally->probes += tally->probes < MAX_TALLY;
	return &this_round.steps[this_round.next];
}

void probes_note_result(uint64_t outcome, bool failed)
{
	unsigned int at = this_round.nr_probes++;
	const unsigned int step = at ? this_round.next : this_round.nr_steps;

	for (; at && this_round.probes[at - 1].step > step; at--)
		this_round.probes[at] = this_round.probes[at - 1];
	this_round.probes[at] = (struct probe){ step, outcome, failed };
}
