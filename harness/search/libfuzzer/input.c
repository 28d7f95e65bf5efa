// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/input.h"

#include <string.h>

#include "program/mutate.h"
#include "program/parse.h"
#include "program/print.h"
#include "search/libfuzzer/tuning.h"

/* libFuzzer would cross over every other time, which mostly breaks programs. */
#define CROSSOVER_ONE_IN 16

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/*
 * libFuzzer runs what the mutator has just printed, and then mutates it again.
 * Keeping the program next to its text saves parsing it both times.
 */
static struct input current;
static char current_text[PROGRAM_MAX_BYTES];
/* This is 0 if @current_text is not the text of @current. */
static size_t current_size;

static unsigned long nr_mutated;

unsigned long input_nr_mutated(void)
{
	return nr_mutated;
}

static bool is_current(const uint8_t *data, size_t size)
{
	return size && size == current_size &&
	       !memcmp(data, current_text, size);
}

const struct input *input_from(const uint8_t *data, size_t size)
{
	if (is_current(data, size))
		return &current;
	sources_parse(&current.program, data, size);
	current.terms = (struct terms){ .source = SOURCE_MUTATION,
					.is_seed = !nr_mutated,
					.is_owed = tuning.mutator };
	current_size = 0;
	return &current;
}

/* Returns 0, so that libFuzzer tries again, if the program is too long. */
static size_t print_current(uint8_t *out, size_t max_size)
{
	size_t size;

	tuning_restrict(&current.program);
	size = program_print(&current.program, NULL, current_text,
			     sizeof(current_text));

	current_size = size <= max_size ? size : 0;
	memcpy(out, current_text, current_size);
	return current_size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size,
			       unsigned int seed)
{
	struct rng rng;
	const struct offer offer = { .data = data,
				     .size = size,
				     .has_just_run = is_current(data, size),
				     .nr_before = nr_mutated++,
				     .rng = &rng };

	if (!tuning.mutator)
		return LLVMFuzzerMutate(data, size, max_size);
	rng_seed(&rng, seed);
	sources_make_input(&current, &offer);
	return print_current(data, max_size);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
				 const uint8_t *donor_data, size_t donor_size,
				 uint8_t *out, size_t max_size,
				 unsigned int seed)
{
	static struct program donor;

	if (seed % CROSSOVER_ONE_IN || current.terms.is_directed ||
	    !tuning.mutator)
		return 0;
	input_from(data, size);
	sources_parse(&donor, donor_data, donor_size);
	program_crossover(&current.program, &donor, seed);
	current.terms = (struct terms){ .source = SOURCE_MUTATION };
	return print_current(out, max_size);
}
