// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/input.h"

#include <string.h>

#include "search/libfuzzer/rare_programs.h"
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

static bool directing;
static unsigned long nr_mutated;

unsigned long input_nr_mutated(void)
{
	return nr_mutated;
}

bool input_is_directed(void)
{
	return directing;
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

static void mutate_freely(unsigned int seed)
{
	/* Most bugs show in the first few thousand runs, which should stay fast. */
	if (nr_mutated < WARM_UP_RUNS / 2 || !limits_raise(&current, seed))
		program_mutate(&current, seed);
}

static bool take_pioneer(unsigned int seed)
{
	const struct pioneer *pioneer = pioneers_pick(seed);

	if (pioneer)
		input_program(pioneer->data, pioneer->size);
	return pioneer;
}

static bool start_round(unsigned int seed)
{
	if (!tuning.rivals || !rival_is_due(nr_mutated))
		return false;
	take_pioneer(seed);
	return rival_start(&current, seed);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size,
			       unsigned int seed)
{
	static struct program base;
	const bool has_just_run = is_current(data, size);
	const bool may_direct = tuning.aim && nr_mutated > WARM_UP_RUNS;

	nr_mutated++;
	if (!tuning.mutator)
		return LLVMFuzzerMutate(data, size, max_size);
	if (has_just_run || seed % PIONEER_ONE_IN || !take_pioneer(seed))
		input_program(data, size);
	if (rival_go_on(&current, seed) ||
	    (seed % UNTRIED_FAULT_ONE_IN == 0 &&
	     untried_faults_pick(&current)) ||
	    (!(has_just_run && directing) && start_round(seed)) ||
	    (may_direct && stall_take(&current, seed)) ||
	    ((!has_just_run || !directing) && steer_pick(&current, seed))) {
		directing = false;
	} else if (!has_just_run) {
		directing = may_direct && seed % DIRECT_ONE_IN == 0 &&
			    rare_programs_pick(&current, seed);
		if (directing) {
			program_copy(&base, &current);
			interleavings_keep_next_run();
		} else {
			mutate_freely(seed);
		}
	} else if (!directing) {
		mutate_freely(seed);
	} else {
		program_copy(&current, &base);
		if (seed % EDIT_ONE_IN == 0 ||
		    !interleavings_direct(&current, seed))
			program_edit(&current, seed);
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
