// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/steer.h"

#include "base/text.h"
#include "check/fault_watch.h"
#include "program/generate.h"
#include "program/mutate.h"
#include "search/libfuzzer/edges.h"
#include "search/libfuzzer/focus.h"
#include "sim/control.h"
#include "sim/strategy.h"

#define NR_SLOTS 256U
#define MAX_OPENINGS 16
#define STEER_ONE_IN 3
/* New programs show which targets reach the focus, also those without seeds. */
#define GENERATE_ONE_IN 12
#define REPLACE_ONE_IN 16
/* A pick takes the rarest among this many blocks, drawn at random. */
#define SAMPLE_SIZE 2

/* This is a fair sample of the places in the focus where a run could be upset. */
struct openings {
	unsigned int nr_steps, nr_faults;
	struct step_place steps[MAX_OPENINGS];
	struct fault faults[MAX_OPENINGS];
};

static struct slot {
	struct program program;
	struct openings openings;
} *slots;

/* Each block has as many slots. If there are too few, blocks share a group. */
static struct group {
	uint64_t runs, last_run;
} groups[NR_SLOTS];
static unsigned int nr_groups, slots_per_group;
static unsigned int reached[NR_SLOTS], nr_reached;

static struct rng rng;
static uint64_t this_run;
static struct openings openings;

/* Counts one more opening. Returns its index in the sample, if it is to join. */
static unsigned int admit(unsigned int *count)
{
	return ++*count <= MAX_OPENINGS ? *count - 1 : rng_below(&rng, *count);
}

static unsigned int pick_opening(unsigned int count)
{
	return rng_below(&rng, count < MAX_OPENINGS ? count : MAX_OPENINGS);
}

static void note_visit(const struct fault_visit *visit,
		       const struct call_stack *stack)
{
	unsigned int depth = 0, index;

	while (depth < stack->depth && !focus_has_address(stack->pcs[depth]))
		depth++;
	if (depth == stack->depth)
		return;
	index = admit(&openings.nr_faults);
	if (index < MAX_OPENINGS)
		openings.faults[index] =
			(struct fault){ .site = visit->site,
					.in = visit->in,
					.nth = fault_visit_nth(visit) };
}

void steer_start(const char *path)
{
	focus_load(path);
	if (!focus.nr_blocks)
		return;
	nr_groups = focus.nr_blocks < NR_SLOTS ? focus.nr_blocks : NR_SLOTS;
	slots_per_group = NR_SLOTS / nr_groups;
	slots = allocate(NR_SLOTS, sizeof(*slots));
	fault_watcher = note_visit;
}

void steer_begin_run(void)
{
	if (!slots)
		return;
	this_run++;
	openings.nr_steps = openings.nr_faults = 0;
}

void steer_note(const struct step_place *place)
{
	unsigned int index;

	if (!slots || !place->others || !focus_has_address(place->site))
		return;
	index = admit(&openings.nr_steps);
	if (index < MAX_OPENINGS)
		openings.steps[index] = *place;
}

static void keep(unsigned int index, const struct program *program)
{
	struct group *group = &groups[index];
	struct slot *slot = &slots[(size_t)index * slots_per_group];

	if (group->last_run == this_run)
		return;
	group->last_run = this_run;
	if (!group->runs++)
		reached[nr_reached++] = index;
	if (group->runs <= slots_per_group)
		slot += group->runs - 1;
	else if (rng_one_in(&rng, REPLACE_ONE_IN))
		slot += rng_below(&rng, slots_per_group);
	else
		return;
	program_copy(&slot->program, program);
	slot->openings = openings;
}

void steer_end_run(const struct program *program)
{
	for (unsigned int i = 0; i < focus.nr_blocks; i++)
		if (edges_has(focus.blocks[i].edge))
			keep(i % nr_groups, program);
}

static const struct slot *pick_slot(void)
{
	unsigned int best = reached[rng_below(&rng, nr_reached)];

	for (unsigned int i = 1; i < SAMPLE_SIZE; i++) {
		const unsigned int other = reached[rng_below(&rng, nr_reached)];

		if (groups[other].runs < groups[best].runs)
			best = other;
	}
	return &slots[best * slots_per_group +
		      rng_below(&rng, groups[best].runs < slots_per_group ?
					      groups[best].runs :
					      slots_per_group)];
}

static bool add_switch(struct schedule *schedule, const struct openings *from)
{
	const struct step_place *step =
		&from->steps[pick_opening(from->nr_steps)];

	if (!from->nr_steps || schedule->nr_switches == SIM_MAX_SWITCHES)
		return false;
	place_add_switch(schedule, step, pick_uniformly(&rng, step->others));
	return true;
}

static bool add_fault(struct program *program, const struct openings *from)
{
	if (!from->nr_faults || program->nr_faults == PROGRAM_MAX_FAULTS)
		return false;
	program->faults[program->nr_faults++] =
		from->faults[pick_opening(from->nr_faults)];
	return true;
}

bool steer_pick(struct program *program, uint64_t seed)
{
	const struct slot *slot;

	rng_seed(&rng, seed);
	if (!focus.nr_targets || !rng_one_in(&rng, STEER_ONE_IN))
		return false;
	if (rng_one_in(&rng, GENERATE_ONE_IN)) {
		program_generate(
			program,
			focus.targets[rng_below(&rng, focus.nr_targets)],
			rng_next(&rng));
		return true;
	}
	if (!nr_reached)
		return false;
	slot = pick_slot();
	program_copy(program, &slot->program);
	if (rng_one_in(&rng, 3) &&
	    add_switch(&program->schedule, &slot->openings))
		return true;
	if (!rng_one_in(&rng, 4) || !add_fault(program, &slot->openings))
		program_mutate(program, rng_next(&rng));
	return true;
}
