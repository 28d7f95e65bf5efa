/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Makes the next input of a search, from whichever source is due (shares.h). */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_SOURCES_H
#define CQFUZZ_SEARCH_LIBFUZZER_SOURCES_H

#include "base/random.h"
#include "program/program.h"
#include "search/libfuzzer/shares.h"

/* The build defines this for each target. */
extern const char fuzz_target_name[];

/* These say how an input is to be run. */
struct terms {
	enum source source;
	/* It is one of the files that the search loads at its start. */
	bool is_seed;
	/* The program that it is a variant of has this cost, or 0 if that is not known. */
	unsigned int base_cost;
	/* The search makes it only once, so if it is cut short it must be put off. */
	bool is_owed;
	bool needs_shutdown;
	/* Its footprint is wanted, for conflicts.h. */
	bool is_survey;
	/* It comes from rare_programs.h, or is a close variant. */
	bool is_directed;
};

struct input {
	struct program program;
	struct terms terms;
};

/* libFuzzer hands its mutator an input of its corpus, or else the one that just ran. */
struct offer {
	const uint8_t *data;
	size_t size;
	bool has_just_run;
	/* So many offers came before this one. */
	unsigned long nr_before;
	/* It is seeded by libFuzzer, and makes all the choices for this input. */
	struct rng *rng;
};

void sources_parse(struct program *program, const uint8_t *data, size_t size);
/* Fills in @program from a pioneer or a follower, or else the offer. Returns its cost. */
unsigned int sources_take_base(struct program *program,
			       const struct offer *offer);

/* @next is the last input that ran, until this replaces it. */
void sources_make_input(struct input *next, const struct offer *offer);

/* Keeps a copy of a slow input, which is run in full when slow runs are due. */
void sources_put_off(const struct program *program);

#endif
