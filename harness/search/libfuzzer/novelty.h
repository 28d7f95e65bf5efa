/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Rates a program by how seldom the search has had its operations together. Making
 * a program takes far less time than running it, so the search makes several and
 * runs the most novel. Left to chance, it would spend nearly all of its time on
 * the pairs of a few common operations.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_NOVELTY_H
#define CQFUZZ_SEARCH_LIBFUZZER_NOVELTY_H

#include "program/program.h"

/* Tells operations apart by their name, and by their widest choice, which says what they do. */
uint64_t op_kind(const struct op *op);

enum novelty_use {
	NOVELTY_RATE,
	/* The program is going to run, so it and its like are less novel from now on. */
	NOVELTY_COUNT,
};

/* Rates the sequences of two and three operations that each object goes through. */
unsigned int novelty_of_sequences(const struct program *program,
				  enum novelty_use use);
/* Rates the pairs of the operation at @victim with each of the last task. */
unsigned int novelty_of_rival(const struct program *program, int victim,
			      enum novelty_use use);

#endif
