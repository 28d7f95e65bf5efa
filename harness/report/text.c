// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/text.h"

#include <stdlib.h>
#include <string.h>

#include "report/calls.h"
#include "report/objects.h"

static void print_stack(FILE *out, const struct finding *finding,
			const struct call_stack *stack)
{
	struct calls calls;
	bool whole;

	/* A gap, or a stack with no kernel code, needs the harness's frames. */
	calls_from_stack(stack, &calls);
	whole = !calls.depth || !strcmp(finding->kind, FINDING_HARNESS_GAP);
	if (whole)
		calls.depth = symbols_expand(stack, calls.frames);
	for (unsigned int i = 0; i < calls.depth; i++) {
		const struct frame *frame =
			&calls.frames[whole ? i : calls.depth - 1 - i];

		fprintf(out, "    %-32s %s:%u\n", frame->function, frame->file,
			frame->line);
	}
}

static void print_object(FILE *out, const struct finding *finding)
{
	if (!finding->block)
		return;
	fprintf(out, "  object: %s, %zu bytes",
		finding->block_name[0] ? finding->block_name : "unnamed",
		finding->block_size);
	if (finding->address && finding->address != finding->block)
		fprintf(out, ", at offset %td",
			(ptrdiff_t)(finding->address - finding->block));
	fputc('\n', out);
}

void report_print_finding(FILE *out, const struct report *report)
{
	const struct finding *finding = report->finding;

	fprintf(out, "%s: %s%s: %s\n", report->path,
		finding->known ? "known " : "", finding->kind,
		finding->message);
	fprintf(out, "  signature: %s\n", finding->signature);
	if (finding->known)
		return;

	print_object(out, finding);
	for (unsigned int i = 0; i < report->program->nr_faults; i++)
		if (report_fault_struck(report, i))
			fprintf(out, "  struck: %s\n",
				report_fault(report, i).text);
	for (unsigned int i = 0; i < finding->nr_parties; i++) {
		const struct finding_party *party = &finding->parties[i];

		fprintf(out, "\n  %s %s", party->role,
			report_who(report, &party->when).text);
		/* Only a traced run dates the earlier access of a race. */
		if (party->when.step)
			fprintf(out, ", step %u", party->when.step);
		fputs(":\n", out);
		print_stack(out, finding, &party->when.stack);
	}
	fputc('\n', out);
}

static struct phrase describe_event(const struct report *report,
				    const struct trace_event *event)
{
	switch (event->kind) {
	case TRACE_POINT:
		return phrase("%s %s", sim_point_name(event->point),
			      event->point == POINT_BEGIN ?
				      report_op(report, event->when.at).text :
				      "");
	case TRACE_LEAVE:
		return event->text[0] ? phrase("waits for %s", event->text) :
					phrase("preempted before %s",
					       sim_point_name(event->point));
	case TRACE_ALLOC:
		return phrase("allocates %ld bytes", event->value);
	case TRACE_FREE:
		return phrase("frees");
	case TRACE_NAME:
		return phrase("names");
	case TRACE_LOCK:
		return phrase("takes %s", event->text);
	case TRACE_UNLOCK:
		return phrase("drops %s", event->text);
	case TRACE_FAULT:
		return phrase("FAULT %s", event->text);
	case TRACE_OP_END:
		return phrase("= %s", report_outcome(event).text);
	case TRACE_DRIVER_CALL:
		return phrase("driver %s", event->text);
	case TRACE_CAUSE:
		return phrase("sets work to run");
	case TRACE_EFFECT:
		return phrase("starts on that work");
	case TRACE_NOTE:
		break;
	}
	return phrase("%s", event->text);
}

static void print_event(FILE *out, const struct report *report,
			const struct objects *objects,
			const struct trace_event *event)
{
	const struct object *object = objects_find(objects, event->object);
	struct frame site = stack_site(&event->when.stack);

	fprintf(out, "%5u cpu%u %-11s %s", event->when.step, event->when.cpu,
		report_anchor(report, event->when.at).text,
		describe_event(report, event).text);
	if (object)
		fprintf(out, " [%s+%zu]", object_label(objects, object).text,
			(size_t)(event->object - object->allocated->object));
	if (site.file)
		fprintf(out, "  %s %s:%u", site.function, site.file, site.line);
	fputc('\n', out);
}

void report_print_trace(FILE *out, const struct report *report)
{
	const struct run_result *result = report->result;
	struct objects objects;

	objects_gather(&objects, result);
	for (unsigned int i = 0; i < result->nr_events; i++)
		print_event(out, report, &objects, &result->events[i]);
	free(objects.all);
}

void report_print_calls(FILE *out, const struct report *report)
{
	const struct run_result *result = report->result;

	for (unsigned int i = 0; i < result->nr_events; i++) {
		const struct trace_event *event = &result->events[i];
		struct anchor at = event->when.at;
		int index = program_op_index(report->program, at);

		if (event->kind == TRACE_DRIVER_CALL)
			fprintf(out, "%s driver %s\n",
				index < 0 ?
					report_context(report, at.actor).text :
					report_anchor(report, at).text,
				event->text);
		else if (event->kind == TRACE_OP_END && index >= 0)
			fprintf(out, "%s %s = %s\n",
				report_anchor(report, at).text,
				report->program->ops[index].def->name,
				report_outcome(event).text);
	}
	fprintf(out, "verdict %s\n",
		report->finding ? report->finding->kind : "clean");
}
