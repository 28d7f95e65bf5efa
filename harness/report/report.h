/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Every kind of report is made from a struct report. The helpers here put
 * actors, operations and outcomes into words, so that all reports agree.
 */
#ifndef CQFUZZ_REPORT_REPORT_H
#define CQFUZZ_REPORT_REPORT_H

#include "program/parse.h"
#include "run/run.h"

/* The width of a commit message. */
#define REPORT_WIDTH 72

struct report {
	const char *path;
	const struct program *program;
	const struct program_source *source;
	const struct run_result *result;
	/* This is one of the result's findings, or NULL for a clean run. */
	const struct finding *finding;
};

/* A phrase is returned by value, so that nobody has to own it. */
struct phrase {
	char text[512];
};

struct phrase phrase(const char *fmt, ...) PRINTF_LIKE(1, 2);

/* Names an actor, as in "task a", "hard irq", "worker0" or "thread0". */
struct phrase report_context(const struct report *report, enum actor actor);
/* Names a place, as in "a:5" or "irq1:2". */
struct phrase report_anchor(const struct report *report, struct anchor anchor);
/* Names both, as in "task a on CPU0, in a:5 (free_cq cq0)". */
struct phrase report_who(const struct report *report,
			 const struct moment *when);
/* Returns the text of the operation at @anchor, if it is one. */
struct phrase report_op(const struct report *report, struct anchor anchor);
/* Gives the result of a TRACE_OP_END, as in "0", "-EBUSY" or "skipped". */
struct phrase report_outcome(const struct trace_event *event);
struct phrase report_fault(const struct report *report, unsigned int index);

static inline bool report_fault_struck(const struct report *report,
				       unsigned int index)
{
	return report->result->faults_struck & (1u << index);
}

static inline const char *plural(unsigned long count)
{
	return count == 1 ? "" : "s";
}

/* Makes room for one more in an array that began as NULL and holds @count. */
void *report_grow(void *array, size_t count, size_t size);

struct text_buffer {
	FILE *stream;
	char *text;
	size_t size;
};

FILE *text_buffer_open(struct text_buffer *buffer);
/* Returns all that was written to it, for the caller to free. */
char *text_buffer_close(struct text_buffer *buffer);

#endif
