/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module lists the heap blocks of a traced run, with their names and
 * lifetimes, so that a report can say "cq0" in place of an address.
 */
#ifndef CQFUZZ_REPORT_OBJECTS_H
#define CQFUZZ_REPORT_OBJECTS_H

#include "report/report.h"

struct object {
	/* The program calls it this, or else the name is NULL. */
	const char *name;
	const struct trace_event *allocated;
	/* This is NULL if the block was never freed. */
	const struct trace_event *freed;
};

/* The blocks are in the order of allocation. The caller frees @all. */
struct objects {
	struct object *all;
	unsigned int count;
};

void objects_gather(struct objects *objects, const struct run_result *result);

/* Returns the block around @address, or NULL. */
struct object *objects_find(const struct objects *objects, uintptr_t address);

/* What one operation allocates is one thing to a reader: a CQ and its ring. */
bool objects_belong_together(const struct object *a, const struct object *b);

/* Returns its name, or else "#7" for the seventh block of the run. */
struct phrase object_label(const struct objects *objects,
			   const struct object *object);

#endif
