// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/json.h"

#include <inttypes.h>

#include "program/print.h"
#include "report/calls.h"

json_t *report_json_hash(uint64_t hash)
{
	return json_sprintf("%016" PRIx64, hash);
}

json_t *report_json_frame(const struct frame *frame)
{
	static const char *const roles[] = {
		[ROLE_RUNTIME] = "runtime",	[ROLE_MODEL] = "model",
		[ROLE_PRIMITIVE] = "primitive", [ROLE_DRIVER] = "driver",
		[ROLE_CONSUMER] = "consumer",	[ROLE_MODULE] = "module",
		[ROLE_TESTED] = "tested",
	};

	return json_pack("{so so si ss}", "function",
			 json_text(frame->function), "file",
			 json_text(frame->file), "line", frame->line, "role",
			 roles[frame->role]);
}

static json_t *party_json(const struct report *report,
			  const struct finding_party *party)
{
	const struct moment *when = &party->when;
	json_t *stack = json_array();
	struct calls calls;

	calls_from_stack(&when->stack, &calls);
	for (unsigned int i = calls.depth; i--;)
		json_array_append_new(stack,
				      report_json_frame(&calls.frames[i]));

	return json_pack("{so so so si si so}", "role", json_text(party->role),
			 "context",
			 json_text(report_context(report, when->at.actor).text),
			 "anchor",
			 json_text(report_anchor(report, when->at).text), "cpu",
			 when->cpu, "step", when->step, "stack", stack);
}

static json_t *object_json(const struct finding *finding)
{
	if (!finding->block)
		return json_null();
	return json_pack("{so sI}", "name", json_text(finding->block_name),
			 "size", (json_int_t)finding->block_size);
}

json_t *report_json_finding(const struct report *report, double seconds)
{
	const struct finding *finding = report->finding;
	json_t *parties = json_array();
	json_t *faults = json_array();

	for (unsigned int i = 0; i < finding->nr_parties; i++)
		json_array_append_new(parties,
				      party_json(report, &finding->parties[i]));
	for (unsigned int i = 0; i < report->program->nr_faults; i++)
		if (report_fault_struck(report, i))
			json_array_append_new(
				faults,
				json_text(report_fault(report, i).text));

	return json_pack("{ss so sb so sf so so so so}", "kind", finding->kind,
			 "signature", json_text(finding->signature), "known",
			 finding->known, "file", json_text(report->path),
			 "seconds", seconds, "message",
			 json_text(finding->message), "object",
			 object_json(finding), "parties", parties, "faults",
			 faults);
}

json_t *report_json_program(const struct report *report)
{
	const struct program_source *source = report->source;
	char *text = allocate(PROGRAM_MAX_BYTES, 1);
	json_t *comments = json_array();
	json_t *program;

	for (unsigned int i = 0; i < source->nr_comments; i++)
		json_array_append_new(comments,
				      json_bytes(source->comments[i].text,
						 source->comments[i].length));
	program_print(report->program, NULL, text, PROGRAM_MAX_BYTES);
	program = json_pack("{so so}", "text", json_text(text), "comments",
			    comments);
	free(text);
	return program;
}
