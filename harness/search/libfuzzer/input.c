// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/input.h"

#include <string.h>

#include "search/libfuzzer/rare_programs.h"
#include "search/libfuzzer/costs.h"
#include "search/libfuzzer/focus.h"
#include "search/libfuzzer/interleavings.h"
#include "search/libfuzzer/limits.h"
#include "search/libfuzzer/pioneers.h"
#include "search/libfuzzer/rival.h"
#include "search/libfuzzer/stall.h"
#include "search/libfuzzer/steer.h"
#include "search/libfuzzer/tuning.h"
#include "search/libfuzzer/untried_faults.h"
#include "program/mutate.h"
#include "program/parse.h"
#include "program/print.h"

/* libFuzzer would cross over every other time, which mostly breaks programs. */
#define CROSSOVER_ONE_IN 8
/*
 * One in this many of the inputs that libFuzzer takes from its corpus is
 * replaced by a program with a rare interleaving. Each of the next few
 * mutations is then directed: it adds one switch to that run, or makes one edit
 * that keeps its schedule.
 */
#define DIRECT_ONE_IN 3
#define EDIT_ONE_IN 3
#define PIONEER_ONE_IN 2
/* While error paths are waiting to be tried, they get this share of the runs. */
#define UNTRIED_FAULT_ONE_IN 3

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/*
 * libFuzzer runs what the mutator has just printed, and then mutates it again.
 * Keeping the program next to its text saves parsing it both times.
 */
static struct program current;
static char current_text[PROGRAM_MAX_BYTES];
/* This is 0 if @current_text is not the text of @current. */
static size_t current_size;

static bool directing, needs_shutdown;
static unsigned long nr_mutated;

unsigned long input_nr_mutated(void)
{
	return nr_mutated;
}

bool input_is_directed(void)
{
	return directing;
}

bool input_needs_shutdown(void)
{
	return needs_shutdown || !nr_mutated;
}

static bool is_current(const uint8_t *data, size_t size)
{
	return size && size == current_size &&
	       !memcmp(data, current_text, size);
}

const struct program *input_program(const uint8_t *data, size_t size)
{
	static const struct target *target;

	if (is_current(data, size))
		return &current;
	if (!target)
		target = vocabulary_target(fuzz_target_name);
	program_parse_lenient((const char *)data, size, &current, NULL);
	/* In a review, one process searches the programs of several targets. */
	if (!focus_has_target(current.target))
		current.target = target;
	current_size = 0;
	return &current;
}

/* Returns 0, so that libFuzzer tries again, if the program is too long. */
static size_t print_current(uint8_t *out, size_t max_size)
{
	size_t size;

	tuning_restrict(&current);
	size = program_print(&current, NULL, current_text,
			     sizeof(current_text));

	current_size = size <= max_size ? size : 0;
	memcpy(out, current_text, current_size);
	return current_size;
}

/* libFuzzer hands each mutator one of its inputs, or else the result of the last call. */
struct offer {
	const uint8_t *data;
	size_t size;
	bool has_just_run;
};

static void take_base(const struct offer *offer, bool prefers_pioneer,
		      unsigned int seed)
{
	const struct pioneer *pioneer = prefers_pioneer ? pioneers_pick(seed) :
							  NULL;

	if (pioneer)
		input_program(pioneer->data, pioneer->size);
	else
		input_program(offer->data, offer->size);
}

static void mutate_freely(const struct offer *offer, unsigned int seed)
{
	take_base(offer,
		  offer->has_just_run ? !costs_allow_last_run() :
					seed % PIONEER_ONE_IN == 0,
		  seed);
	/* Most bugs show in the first few thousand runs, which should stay fast. */
	if (nr_mutated < WARM_UP_RUNS / 2 || !limits_raise(&current, seed))
		program_mutate(&current, seed);
}

static bool start_round(const struct offer *offer, unsigned int seed)
{
	if (!tuning.rivals || !rival_is_due(nr_mutated))
		return false;
	take_base(offer, true, seed);
	return rival_start(&current, seed);
}

static bool try_fault(unsigned int seed)
{
	needs_shutdown = seed % UNTRIED_FAULT_ONE_IN == 0 &&
			 untried_faults_pick(&current);
	return needs_shutdown;
}

/* Takes whether a switch was just added to @current, and returns that. */
static bool note_switch(bool added)
{
	const struct schedule *schedule = &current.schedule;

	needs_shutdown =
		added &&
		schedule->switches[schedule->nr_switches - 1].in.actor ==
			ACTOR_INIT;
	return added;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size,
			       unsigned int seed)
{
	static struct program base;
	const struct offer offer = { data, size, is_current(data, size) };
	const bool may_direct = tuning.aim && nr_mutated > WARM_UP_RUNS;

	nr_mutated++;
	if (!tuning.mutator)
		return LLVMFuzzerMutate(data, size, max_size);
	needs_shutdown = false;
	directing &= offer.has_just_run && costs_allow_last_run();
	if (rival_go_on(&current, seed) || try_fault(seed) ||
	    (!directing && start_round(&offer, seed)) ||
	    (may_direct && note_switch(stall_take(&current, seed))) ||
	    (!directing && steer_pick(&current, seed))) {
		directing = false;
	} else if (directing) {
		program_copy(&current, &base);
		if (seed % EDIT_ONE_IN == 0 ||
		    !note_switch(interleavings_direct(&current, seed)))
			program_edit(&current, seed);
	} else if (!offer.has_just_run && may_direct &&
		   seed % DIRECT_ONE_IN == 0 &&
		   rare_programs_pick(&current, seed)) {
		directing = true;
		program_copy(&base, &current);
		interleavings_keep_next_run();
	} else {
		mutate_freely(&offer, seed);
	}
	return print_current(data, max_size);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
				 const uint8_t *donor_data, size_t donor_size,
				 uint8_t *out, size_t max_size,
				 unsigned int seed)
{
	static struct program donor;

	if (seed % CROSSOVER_ONE_IN || directing || !tuning.mutator)
		return 0;
	input_program(data, size);
	program_parse_lenient((const char *)donor_data, donor_size, &donor,
			      NULL);
	program_crossover(&current, &donor, seed);
	return print_current(out, max_size);
}
