/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The beats of a run as nested calls: the rows of a diagram. */
#ifndef CQFUZZ_REPORT_STORY_H
#define CQFUZZ_REPORT_STORY_H

#include "check/symbols.h"
#include "report/timeline.h"

enum row_kind {
	/* Who runs from here on: "task a: free_cq cq0", "hard irq". */
	ROW_CONTEXT,
	ROW_CALL,
	/* A line of source that reached a primitive, or a party's access. */
	ROW_STATEMENT,
	ROW_REMARK,
	/* A party or a fault. */
	ROW_ALERT,
};

struct row {
	enum row_kind kind;
	const struct beat *beat;
	unsigned int depth;
	/* The source to show for it; the file may be NULL. */
	struct frame site;
	struct phrase text;
};

struct story {
	const struct timeline *timeline;
	struct row *rows;
	unsigned int nr_rows;
};

/* As much of what matters as fits on a page. */
void story_tell_briefly(struct story *story, const struct timeline *timeline);
/* All that kernel code did; of a very long run, the end. */
void story_tell_fully(struct story *story, const struct timeline *timeline);

#endif
