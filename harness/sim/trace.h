/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The trace lists what happened in one run, for reports and diagrams. It is
 * kept only when someone is going to read it, and never changes the run.
 */
#ifndef CQFUZZ_SIM_TRACE_H
#define CQFUZZ_SIM_TRACE_H

#include "sim/schedule.h"

#define STACK_MAX_FRAMES 20

/* Each address lies inside a call instruction. The innermost comes first. */
struct call_stack {
	unsigned int depth;
	uintptr_t pcs[STACK_MAX_FRAMES];
};

bool stack_equal(const struct call_stack *a, const struct call_stack *b);
/* Hashes the frames from @first up to @end. The result is the same in each process. */
uint32_t stack_hash(const struct call_stack *stack, unsigned int first,
		    unsigned int end);

/* A moment says who did something, where and when, for a later report. */
struct moment {
	struct anchor at;
	unsigned int cpu;
	unsigned int step;
	struct call_stack stack;
};

enum trace_kind {
	/* The actor goes through a scheduling point. */
	TRACE_POINT,
	/* The actor lost the processor here; @text is what it waits for. */
	TRACE_LEAVE,
	TRACE_ALLOC, /* @value: size */
	TRACE_FREE,
	TRACE_NAME, /* @text names the block at @object */
	TRACE_LOCK, /* @text: the lock's name or type */
	TRACE_UNLOCK,
	TRACE_FAULT, /* @text: the site */
	TRACE_OP_END, /* @value: what the operation returned; @text: "skipped" */
	TRACE_DRIVER_CALL, /* @text: the member of ib_device_ops */
	TRACE_NOTE, /* @text: a few words for the reader: "CQE for cq0" */
	/* @object, a work item say, is set to run, and later does. */
	TRACE_CAUSE,
	TRACE_EFFECT,
};

struct trace_event {
	enum trace_kind kind;
	enum sim_point point;
	struct moment when;
	uintptr_t object;
	long value;
	char text[64];
};

extern bool trace_enabled;

void trace_record(enum trace_kind kind, const volatile void *object, long value,
		  const char *fmt, ...) PRINTF_LIKE(4, 5);

/* This costs one test when tracing is off, and is never a point. */
#define trace_add(...)                             \
	do {                                       \
		if (trace_enabled)                 \
			trace_record(__VA_ARGS__); \
	} while (0)

#define trace_note(object, ...) trace_add(TRACE_NOTE, object, 0, __VA_ARGS__)
#define trace_cause(object) trace_add(TRACE_CAUSE, object, 0, "%s", "")
#define trace_effect(object) trace_add(TRACE_EFFECT, object, 0, "%s", "")

/* Describes the running actor now. It is cheap enough for every allocation. */
void moment_capture(struct moment *moment);
/* Hashes the innermost @depth calls of the running actor, in any kind of run. */
uint32_t sim_call_path(unsigned int depth);

#endif
