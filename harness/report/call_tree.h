/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A call tree is a timeline laid out as nested calls, one to a row. The diagram
 * and the HTML page both draw these rows, so they show the same thing.
 */
#ifndef CQFUZZ_REPORT_CALL_TREE_H
#define CQFUZZ_REPORT_CALL_TREE_H

#include "check/symbols.h"
#include "report/timeline.h"

enum row_kind {
	/*
	 * This says who runs from here on: "task a: free_cq cq0", "hard irq".
	 */
	ROW_CONTEXT,
	ROW_CALL,
	/* This line of source reached a primitive, or made a party's access. */
	ROW_STATEMENT,
	ROW_REMARK,
	/* This marks a party or a fault. */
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

struct call_tree {
	const struct timeline *timeline;
	struct row *rows;
	unsigned int nr_rows;
};

/* Takes as much of what matters as fits on a page. The caller frees @rows. */
void call_tree_brief(struct call_tree *tree, const struct timeline *timeline);
/* Takes all that kernel code did, or the end of a very long run. */
void call_tree_full(struct call_tree *tree, const struct timeline *timeline);

#endif
