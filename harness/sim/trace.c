// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file keeps the events of one run in an array that later runs reuse. */
#include "sim/trace_log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "sim/control.h"
#include "base/raw.h"

/* Only a livelock comes near this, and its tail says nothing new. */
#define MAX_EVENTS (1U << 20)

bool trace_enabled;

static struct trace_event *events;
static unsigned int count;

void trace_start(bool enabled)
{
	if (enabled && !events)
		events = raw_reserve(MAX_EVENTS * sizeof(*events));
	trace_enabled = enabled;
	count = 0;
}

static struct trace_event *append(enum trace_kind kind,
				  const volatile void *object)
{
	struct trace_event *event = &events[count];

	*event = (struct trace_event){ .kind = kind,
				       .object = (uintptr_t)object };
	moment_capture(&event->when);
	trace_enabled = ++count < MAX_EVENTS;
	return event;
}

void trace_point(enum trace_kind kind, enum sim_point point,
		 const volatile void *object, const char *text)
{
	struct trace_event *event = append(kind, object);

	event->point = point;
	if (text)
		snprintf(event->text, sizeof(event->text), "%s", text);
}

void trace_record(enum trace_kind kind, const volatile void *object, long value,
		  const char *fmt, ...)
{
	struct trace_event *event = append(kind, object);
	va_list args;

	event->value = value;
	va_start(args, fmt);
	vsnprintf(event->text, sizeof(event->text), fmt, args);
	va_end(args);
}

const struct trace_event *sim_trace(unsigned int *nr_events)
{
	*nr_events = count;
	return events;
}

bool stack_equal(const struct call_stack *a, const struct call_stack *b)
{
	return a->depth == b->depth &&
	       !memcmp(a->pcs, b->pcs, a->depth * sizeof(a->pcs[0]));
}
