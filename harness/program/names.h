/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Looks words up in the vocabulary, and finds what a misspelt one meant. */
#ifndef CQFUZZ_PROGRAM_NAMES_H
#define CQFUZZ_PROGRAM_NAMES_H

#include "program/lines.h"
#include "program/program.h"
#include "base/writer.h"

/* The words that are valid in one place. */
struct names {
	/* For messages: "fault site". */
	const char *what;
	/* NULL past the last, and empty for an index that is not in use. */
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

/* The index of @word, or -1. */
int names_find(const struct names *names, struct word word);
/* The same for op_names, but faster. */
const struct op_def *find_op(struct word word);

/* Whether few enough slips of the finger turn @name into @word. */
bool is_typo_of(struct word word, const char *name);
/* Writes "; did you mean ...?", or else the valid words if they are few. */
void names_suggest(const struct names *names, struct word word,
		   struct writer *out);

#endif
