/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A call tree is part of a timeline laid out as nested calls, one to a row. The
 * diagram and the HTML page both draw these rows, so they show the same thing.
 *
 * The rows are in the order of the trace. A row is inside each call row above it
 * that belongs to the same actor and is less deep, as it was on that actor's stack.
 */
#ifndef CQFUZZ_REPORT_CALL_TREE_H
#define CQFUZZ_REPORT_CALL_TREE_H

#include "check/symbols.h"
#include "report/timeline.h"

/* A call starts with this if those between it and its caller are left out. */
#define CALLS_LEFT_OUT "... "

enum row_kind {
	/*
	 * This says who runs from here on: "task a: free_cq cq0", "hard irq".
	 */
	ROW_CONTEXT,
	ROW_CALL,
	/* This line of source reached a primitive, or made a party's access. */
	ROW_STATEMENT,
	ROW_REMARK,
	/* This marks a party, a fault, or a turn in the life of the object. */
	ROW_ALERT,
};

struct row {
	enum row_kind kind;
	const struct timeline_entry *entry;
	unsigned int depth;
	/* The page shows the source at this frame, unless its file is NULL. */
	struct frame site;
	struct phrase text;
};

/* The caller frees @rows. */
struct call_tree {
	const struct timeline *timeline;
	struct row *rows;
	unsigned int nr_rows;
};

/*
 * Takes the entries for whose index @chosen is set, and leaves out the calls that
 * only lead from one function to the next.
 */
void call_tree_of(struct call_tree *tree, const struct timeline *timeline,
		  const bool *chosen);
/* Takes all that kernel code did, or the end of a very long run. */
void call_tree_full(struct call_tree *tree, const struct timeline *timeline);

#endif
