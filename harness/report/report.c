// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/report.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "program/print.h"

#define LARGEST_ERRNO 4095

static NORETURN void out_of_memory(void)
{
	die_errno("cannot write the report");
}

struct phrase phrase(const char *fmt, ...)
{
	struct phrase made;
	va_list args;

	va_start(args, fmt);
	vsnprintf(made.text, sizeof(made.text), fmt, args);
	va_end(args);
	return made;
}

/* @phrase starts zeroed, and the writer leaves its last byte so. */
static struct writer writer_of(struct phrase *phrase)
{
	return (struct writer){ phrase->text, sizeof(phrase->text) - 1, 0 };
}

struct phrase report_context(const struct report *report, enum actor actor)
{
	if (actor >= NR_ACTORS)
		return phrase("the final check");
	if (actor_is_task(actor))
		return phrase("task %s",
			      program_actor_name(report->program, actor));
	if (actor == ACTOR_INIT)
		return phrase("init task");
	if (actor == ACTOR_RCU)
		return phrase("RCU callback");
	if (actor >= ACTOR_IRQ && actor < ACTOR_SOFTIRQ)
		return phrase("hard irq");
	if (actor >= ACTOR_SOFTIRQ && actor < ACTOR_WORKER)
		return phrase("softirq");
	return phrase("%s", sim_actor_name(actor));
}

struct phrase report_anchor(const struct report *report, struct anchor anchor)
{
	struct phrase made = { "" };
	struct writer out = writer_of(&made);

	if (anchor.actor >= NR_ACTORS)
		return phrase("end");
	program_write_anchor(&out, report->program, anchor);
	return made;
}

struct phrase report_op(const struct report *report, struct anchor anchor)
{
	int index = program_op_index(report->program, anchor);
	struct phrase made = { "" };
	struct writer out = writer_of(&made);

	if (index >= 0)
		program_write_op(&out, report->program,
				 &report->program->ops[index]);
	return made;
}

struct phrase report_who(const struct report *report, const struct moment *when)
{
	struct phrase context = report_context(report, when->at.actor);
	struct phrase op = report_op(report, when->at);

	if (when->at.actor >= NR_ACTORS || when->at.actor == ACTOR_ADAPTER)
		return context;
	if (!op.text[0])
		return phrase("%s on CPU%u", context.text, when->cpu);
	return phrase("%s on CPU%u, in %s (%s)", context.text, when->cpu,
		      report_anchor(report, when->at).text, op.text);
}

struct phrase report_outcome(const struct trace_event *event)
{
	const char *name = NULL;

	if (event->text[0])
		return phrase("%s", event->text);
	if (event->value < 0 && event->value >= -LARGEST_ERRNO)
		name = strerrorname_np((int)-event->value);
	return name ? phrase("-%s", name) : phrase("%ld", event->value);
}

struct phrase report_fault(const struct report *report, unsigned int index)
{
	struct phrase made = { "" };
	struct writer out = writer_of(&made);

	program_write_fault(&out, report->program,
			    &report->program->faults[index]);
	return made;
}

void *report_grow(void *array, size_t count, size_t size)
{
	/* Capacities are powers of two, so none has to be stored. */
	if (count & (count - 1))
		return array;
	return reallocate(array, count ? 2 * count : 1, size);
}

FILE *text_buffer_open(struct text_buffer *buffer)
{
	buffer->stream = open_memstream(&buffer->text, &buffer->size);
	if (!buffer->stream)
		out_of_memory();
	return buffer->stream;
}

char *text_buffer_close(struct text_buffer *buffer)
{
	if (fclose(buffer->stream))
		out_of_memory();
	return buffer->text;
}
