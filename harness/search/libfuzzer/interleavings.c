// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A feature is a pair of sites in two actors:
 *  - a read, and the write that it saw;
 *  - a step on an object, and the last step on it of an operation, interrupt or
 *    work item that is still under way. That stands for the object's state.
 */
#include "search/libfuzzer/interleavings.h"

#include <string.h>

#include "check/blocks.h"
#include "search/libfuzzer/stall.h"
#include "sim/control.h"
#include "base/random.h"
#include "sim/strategy.h"

#define NR_FEATURES (1U << 20)
#define NR_SLOTS 2039U
#define MAX_STEPS 2048U
#define RARE_HITS 4
#define DIRECT_TRIES 12
#define MAX_DIRECTED_SWITCHES 12

struct step {
	struct step_place place;
	/* This is the start of the block that the step touches, or 0. */
	uintptr_t block;
	/* The word that it touches held this value before. */
	uint32_t value;
	bool has_written;
	/* This is the step before it on the same object, or NULL. */
	const struct step *previous;
};

/*
 * This counts the runs that had each feature. A directed run mostly repeats its
 * base, so it counts only for features that are new.
 */
static uint16_t hits[NR_FEATURES];
static const uint16_t *rarest;
static bool run_is_directed;
/* The base was kept for this feature, which a variant may have too. */
static const uint16_t *wanted;
static bool has_wanted;

/* One log is this run's, and the other may hold the base run's. */
static struct step logs[2][MAX_STEPS];
static struct step *steps = logs[0];
static unsigned int nr_steps;

static struct {
	bool is_next_run, is_this_run;
	const struct step *steps;
	unsigned int nr_steps;
} base;

/* These map a hash of an address to an index into @steps, plus one. */
static uint16_t last_on_object[NR_SLOTS], last_write[NR_SLOTS];

/* Each actor took its last step in this unit of work. */
static unsigned int units[NR_ACTORS];

void interleavings_begin_input(bool is_directed)
{
	if (base.is_this_run) {
		base.steps = steps;
		base.nr_steps = nr_steps;
		steps = logs[steps == logs[0]];
	}
	base.is_this_run = base.is_next_run;
	base.is_next_run = false;
	run_is_directed = is_directed;
}

void interleavings_begin_run(void)
{
	rarest = NULL;
	has_wanted = false;
	memset(last_on_object, 0, sizeof(last_on_object));
	memset(last_write, 0, sizeof(last_write));
	nr_steps = 0;
}

static enum actor actor_of(const struct step *step)
{
	return step->place.at.in.actor;
}

static uintptr_t address_of(const struct step *step)
{
	return (uintptr_t)step->place.object;
}

static unsigned int feature_of(const struct step *first,
			       const struct step *then, bool overlapping)
{
	return random_mix(first->place.site * 31 + then->place.site * 2 +
			  overlapping) %
	       NR_FEATURES;
}

static void add_feature(unsigned int feature)
{
	has_wanted |= &hits[feature] == wanted;
	if (hits[feature] >= (run_is_directed ? 1 : UINT16_MAX))
		return;
	hits[feature]++;
	if (hits[feature] <= RARE_HITS && (!rarest || hits[feature] < *rarest))
		rarest = &hits[feature];
}

static unsigned int slot_of(uintptr_t address)
{
	return (address - heap.arena) / 4 % NR_SLOTS;
}

static const struct step *latest(const uint16_t *table, uintptr_t address)
{
	const unsigned int index = table[slot_of(address)];

	return index ? &steps[index - 1] : NULL;
}

static bool is_under_way(const struct step *step)
{
	return !sim_is_idle(actor_of(step)) &&
	       units[actor_of(step)] == step->place.at.in.unit;
}

static uint32_t value_at(uintptr_t address)
{
	return *(const uint32_t *)(address & ~(uintptr_t)3);
}

static void relate(struct step *step)
{
	const struct step *write = latest(last_write, address_of(step));
	const struct step *before = latest(last_on_object, step->block);

	if (write && address_of(write) == address_of(step) &&
	    actor_of(write) != actor_of(step))
		add_feature(feature_of(write, step, false));
	if (before && before->block == step->block) {
		step->previous = before;
		if (actor_of(before) != actor_of(step) && is_under_way(before))
			add_feature(feature_of(before, step, true));
	}
	last_on_object[slot_of(step->block)] = step - steps + 1;
	step->value = value_at(address_of(step));
}

/* A compare that fails, or a bit that was set already, writes nothing. */
static void note_if_written(struct step *step)
{
	step->has_written = step->block &&
			    value_at(address_of(step)) != step->value;
	if (step->has_written)
		last_write[slot_of(address_of(step))] = step - steps + 1;
}

void interleavings_note(const struct step_place *place)
{
	const struct heap_block *block =
		heap_block_at((uintptr_t)place->object);

	units[place->at.in.actor] = place->at.in.unit;
	stall_note(place);
	if (nr_steps == MAX_STEPS)
		return;
	if (nr_steps)
		note_if_written(&steps[nr_steps - 1]);
	steps[nr_steps] = (struct step){ .place = *place,
					 .block = block ? block->start : 0 };
	if (block)
		relate(&steps[nr_steps]);
	nr_steps++;
}

/* Picks another actor's earlier step on the same object, or returns NULL. */
static const struct step *pick_earlier(const struct step *step, struct rng *rng)
{
	const struct step *picked = NULL;
	unsigned int count = 0;

	for (const struct step *each = step->previous; each;
	     each = each->previous)
		if (actor_of(each) != actor_of(step) &&
		    rng_one_in(rng, ++count))
			picked = each;
	return picked;
}

/*
 * Finds where to preempt the actor of @first so that @then comes next on their
 * object.
 */
static const struct step *find_pause(const struct step *first,
				     const struct step *then)
{
	for (const struct step *step = first + 1; step < then; step++)
		if (actor_of(step) == actor_of(first))
			return step->place.at.in.unit == first->place.at.in
								 .unit &&
					       step->place.others ?
				       step :
				       NULL;
	return NULL;
}

/* Picks another actor's marked read of the word that @write changes, or returns NULL. */
static const struct step *pick_reader(const struct step *log,
				      unsigned int count,
				      const struct step *write, struct rng *rng)
{
	const struct step *picked = NULL;
	unsigned int total = 0;

	for (const struct step *each = log; each < log + count; each++)
		if (address_of(each) == address_of(write) &&
		    actor_of(each) != actor_of(write) &&
		    sim_point_effect(each->place.at.point) == EFFECT_READ &&
		    rng_one_in(rng, ++total))
			picked = each;
	return picked;
}

/*
 * Makes a read that takes no lock see the state just after some write. If the read came
 * too soon for that, its actor is held up before it.
 */
static bool direct_read(struct schedule *schedule, const struct step *log,
			unsigned int count, struct rng *rng)
{
	const struct step *write = &log[rng_below(rng, count)];
	const struct step *pause = write->has_written ?
					   find_pause(write, log + count) :
					   NULL;
	const struct step *read = pause ? pick_reader(log, count, write, rng) :
					  NULL;

	if (!read || (read < write && !read->place.others))
		return false;
	if (read < write)
		place_add_switch(schedule, &read->place,
				 pick_uniformly(rng, read->place.others));
	place_add_switch(schedule, &pause->place, actor_of(read));
	return true;
}

const uint16_t *interleavings_rarest(void)
{
	return rarest;
}

bool interleavings_is_like_base(void)
{
	return run_is_directed && has_wanted;
}

void interleavings_keep_next_run(const uint16_t *feature)
{
	wanted = feature;
	base.is_next_run = true;
}

bool interleavings_direct(struct program *program, uint64_t seed)
{
	const struct step *log = base.is_this_run ? steps : base.steps;
	const unsigned int count = base.is_this_run ? nr_steps : base.nr_steps;
	struct schedule *schedule = &program->schedule;
	struct rng rng;

	if (!count || schedule->nr_switches >= MAX_DIRECTED_SWITCHES)
		return false;
	rng_seed(&rng, seed);
	if (rng_one_in(&rng, 2))
		for (unsigned int tries = 0; tries < DIRECT_TRIES; tries++)
			if (direct_read(schedule, log, count, &rng))
				return true;
	for (unsigned int tries = 0; tries < 2 * DIRECT_TRIES; tries++) {
		const struct step *then = &log[rng_below(&rng, count)];
		const struct step *first = pick_earlier(then, &rng);
		const struct step *pause = first ? find_pause(first, then) :
						   NULL;

		/*
		 * The later tries accept a pair that is not new, since it may
		 * still lead somewhere new in this program.
		 */
		if (!pause || (tries < DIRECT_TRIES &&
			       hits[feature_of(first, then, true)]))
			continue;
		place_add_switch(
			schedule, &pause->place,
			pick_uniformly(
				&rng,
				pause->place.others & actor_bit(actor_of(then)) ?:
					pause->place.others));
		return true;
	}
	return false;
}
