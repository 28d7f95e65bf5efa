/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The focus of a review is the functions that its patches change. This finds
 * their basic blocks among those that libFuzzer counts, inlined copies too, so it
 * needs no special build. Without focus_load(), the focus is empty.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_FOCUS_H
#define CQFUZZ_SEARCH_LIBFUZZER_FOCUS_H

#include "program/program.h"

#define FOCUS_MAX_TARGETS 32

struct focus_block {
	uintptr_t start, end;
	/* This is its number for edges_has(). */
	size_t edge;
};

struct focus {
	/* These are in the order of their addresses. */
	struct focus_block *blocks;
	unsigned int nr_blocks;
	const struct target *targets[FOCUS_MAX_TARGETS];
	unsigned int nr_targets;
};

extern struct focus focus;

/* Reads a file as search/focus_file.h describes it, or exits. */
void focus_load(const char *path);
bool focus_has_address(uintptr_t address);
bool focus_has_target(const struct target *target);

#endif
