/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module looks a word up among those that are valid in one place, in any
 * letter case. For a misspelt word it finds what was probably meant, so that
 * every error can offer a correction.
 */
#ifndef CQFUZZ_PROGRAM_NAMES_H
#define CQFUZZ_PROGRAM_NAMES_H

#include "program/lines.h"
#include "program/program.h"
#include "base/writer.h"

/* This is the set of words that are valid in one place. */
struct names {
	/* Messages call such a word this, as in "unknown fault site". */
	const char *what;
	/*
	 * Returns NULL past the last, and "" for an index that is not in use.
	 */
	const char *(*at)(const void *table, unsigned int index);
	const void *table;
};

/* Indexes are those of vocabulary(), enum sim_point and sim_strategy(). */
extern const struct names op_names, device_option_names, fault_site_names,
	target_names, point_names, strategy_names;

/* @list ends with NULL. */
struct names listed_names(const char *what, const char *const *list);
/* The indexes are those of enum actor. */
struct names actor_names(const struct program *program);
struct names argument_names(const struct op_def *def);

/* Returns the index of @word, or -1. */
int names_find(const struct names *names, struct word word);
/* Searches op_names by bisection, since most lines of a program need it. */
const struct op_def *find_op(struct word word);

/* Says whether @word is within a few typing mistakes of @name. */
bool is_typo_of(struct word word, const char *name);
/* Writes "; did you mean ...?", or else the valid words if they are few. */
void names_suggest(const struct names *names, struct word word,
		   struct writer *out);

#endif
