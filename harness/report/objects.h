/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The heap blocks of a traced run, with their names and lifetimes. */
#ifndef CQFUZZ_REPORT_OBJECTS_H
#define CQFUZZ_REPORT_OBJECTS_H

#include "report/report.h"

struct object {
	/* As the program calls it, or NULL. */
	const char *name;
	const struct trace_event *allocated;
	/* NULL if it never was. */
	const struct trace_event *freed;
};

/* In the order of allocation. */
struct objects {
	struct object *all;
	unsigned int count;
};

void objects_gather(struct objects *objects, const struct run_result *result);

/* The block around @address, or NULL. */
struct object *objects_find(const struct objects *objects, uintptr_t address);

/* Its name, or else "#7" for the seventh block of the run. */
struct phrase object_label(const struct objects *objects,
			   const struct object *object);

#endif
