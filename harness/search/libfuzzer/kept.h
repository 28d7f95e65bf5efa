/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Programs that the search keeps for later. A struct program has room for the longest,
 * and text takes long to parse, so these hold just the parts in use.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_KEPT_H
#define CQFUZZ_SEARCH_LIBFUZZER_KEPT_H

#include "program/program.h"

struct kept {
	const char *parts;
	/* This is as costs.h counts it. */
	unsigned int cost;
};

/* Zeroed, it is empty. */
struct kept_list {
	struct kept *items;
	unsigned int count, room;
};

/* The copy is never freed, so callers keep only what is new in some way. */
struct kept kept_copy(const struct program *program, unsigned int cost);
void kept_add(struct kept_list *list, const struct program *program,
	      unsigned int cost);
/* Fills in @program, and returns its cost. */
unsigned int kept_open(const struct kept *kept, struct program *program);

#endif
