/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Inputs that the search keeps for later, as text: a program takes far more memory. */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_KEPT_H
#define CQFUZZ_SEARCH_LIBFUZZER_KEPT_H

#include "base/types.h"

struct kept {
	const uint8_t *data;
	size_t size;
	/* This is as costs.h counts it. */
	unsigned int cost;
};

/* Zeroed, it is empty. */
struct kept_list {
	struct kept *items;
	unsigned int count, room;
};

/* The copy is never freed, so callers keep only what is new in some way. */
struct kept kept_copy(struct kept input);
void kept_add(struct kept_list *list, struct kept input);

#endif
