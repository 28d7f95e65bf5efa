// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/explain.h"

#include <stdlib.h>
#include <string.h>

#include "program/print.h"
#include "report/brief.h"
#include "report/calls.h"
#include "report/diagram.h"
#include "report/facts.h"
#include "report/source.h"
#include "report/wrap.h"

/* A longer program would bury the explanation. */
#define MAX_PROGRAM_LINES 40
#define INDENT 4

/* The detectors know only offsets, so the member's name goes in here. */
struct phrase explain_message(const struct timeline *timeline)
{
	const struct finding *finding = timeline->report->finding;
	const char *member = timeline->names.member.text;
	const struct phrase offset = phrase(
		"offset %zu of ", (size_t)(finding->address - finding->block));
	const char *at = strstr(finding->message, offset.text);

	if (!at || !*member)
		return phrase("%s", finding->message);
	return phrase("%.*s%s, in %s", (int)(at - finding->message),
		      finding->message, member, at + strlen(offset.text));
}

static void print_summary(FILE *out, const struct timeline *timeline,
			  const char *known_reason)
{
	const struct finding *finding = timeline->report->finding;

	wrap_printf(out, 0, 2, "%s: %s", finding->kind,
		    explain_message(timeline).text);
	wrap_printf(out, 0, 2, "Signature: %s", finding->signature);
	if (known_reason)
		wrap_printf(out, 0, 2, "Known: %s", known_reason);
	fputc('\n', out);
}

static void print_object(FILE *out, const struct timeline *timeline)
{
	const struct finding *finding = timeline->report->finding;
	const struct memory_names *names = &timeline->names;
	const char *name = finding->block_name[0] ? finding->block_name :
						    names->block.text;
	struct phrase where = { "" };

	if (!finding->block)
		return;
	if (names->member.text[0])
		where = phrase(" The finding is at %s.", names->member.text);
	else if (finding->address != finding->block)
		where = phrase(" The finding is at offset %td.",
			       (ptrdiff_t)(finding->address - finding->block));
	wrap_printf(out, 0, 0, "The object is %s (%s%s%zu bytes).%s",
		    *name ? name : "a block", names->type.text,
		    names->type.text[0] ? ", " : "", finding->block_size,
		    where.text);
	fputc('\n', out);
}

static void print_site(FILE *out, const struct timeline_entry *entry)
{
	const struct frame *site;
	struct phrase statement;
	struct calls calls;

	calls_from_stack(&entry->when->stack, &calls);
	site = calls_site(&calls);
	if (!site)
		return;
	wrap_printf(out, INDENT, 2, "%sin %s() at %s:%u",
		    entry->is_deferred ? "as it was asked to " : "",
		    site->function, site->file, site->line);
	statement = source_statement(site);
	wrap_printf(out, 2 * INDENT, INDENT, "%s", statement.text);

	/* A helper's own line says little without the line that called it. */
	while (site-- > calls.frames)
		if (site->role != ROLE_PRIMITIVE) {
			wrap_printf(out, INDENT, 2, "from %s() at %s:%u",
				    site->function, site->file, site->line);
			break;
		}
}

static void print_party(FILE *out, const struct timeline *timeline,
			const struct finding_party *party)
{
	const struct report *report = timeline->report;
	struct phrase locks = facts_locks_held(timeline, party);

	wrap_printf(out, 0, INDENT, "[%u] %s %s", party_number(report, party),
		    party->role, report_who(report, &party->when).text);
	print_site(out, timeline_party(timeline, party));
	if (party_is_allocator(party))
		return;
	if (locks.text[0] || strstr(report->finding->kind, "race"))
		wrap_printf(out, INDENT, 2, "holding %s",
			    locks.text[0] ? locks.text : "no lock");
}

static void print_faults(FILE *out, const struct report *report)
{
	if (report->result->faults_struck)
		fputs("\nFaults that struck:\n", out);
	for (unsigned int i = 0; i < report->program->nr_faults; i++)
		if (report_fault_struck(report, i))
			wrap_printf(out, INDENT, 2, "%s: %s",
				    report_fault(report, i).text,
				    report->program->faults[i].site->help);
}

static void print_program(FILE *out, const struct program *program)
{
	static char text[PROGRAM_MAX_BYTES];
	char *rest, *line;

	if (program->nr_ops + program->schedule.nr_switches > MAX_PROGRAM_LINES)
		return;
	program_print(program, NULL, text, PROGRAM_MAX_BYTES);
	fputs("\nThe program:\n", out);
	for (rest = text; (line = strsep(&rest, "\n"));)
		wrap_printf(out, INDENT, INDENT, "%s", line);
}

static void print_story(FILE *out, const struct timeline *timeline,
			const char *known_reason)
{
	const struct report *report = timeline->report;
	struct call_tree tree;

	print_summary(out, timeline, known_reason);
	brief_tree(&tree, timeline);
	diagram_print(out, &tree);
	free(tree.rows);
	fputc('\n', out);

	print_object(out, timeline);
	for (unsigned int i = 0; i < report->finding->nr_parties; i++)
		print_party(out, timeline, &report->finding->parties[i]);
	facts_print_waits(out, timeline);
	facts_print_attempts(out, timeline);
	print_faults(out, report);
}

char *explain_for_mail(const struct timeline *timeline)
{
	struct text_buffer buffer;

	print_story(text_buffer_open(&buffer), timeline, NULL);
	return text_buffer_close(&buffer);
}

char *explain_text(const struct timeline *timeline, const char *known_reason)
{
	struct text_buffer buffer;
	FILE *out = text_buffer_open(&buffer);

	print_story(out, timeline, known_reason);
	print_program(out, timeline->report->program);
	return text_buffer_close(&buffer);
}
