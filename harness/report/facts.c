// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/facts.h"

#include <string.h>

#include "report/calls.h"
#include "report/wrap.h"

#define MAX_ATTEMPTS 10
#define INDENT 4

/* Returns " in ib_free_cq() at core/cq.c:12", or nothing for the harness. */
static struct phrase place_of(const struct trace_event *event)
{
	struct frame site = stack_site(&event->when.stack);

	if (!site.file)
		return (struct phrase){ "" };
	return phrase(" in %s() at %s:%u", site.function, site.file, site.line);
}

struct phrase facts_locks_held(const struct timeline *timeline,
			       const struct finding_party *party)
{
	const struct timeline_entry *entry = timeline_party(timeline, party);
	struct phrase list = { "" };

	for_each_held_lock(lock, timeline, entry)
		list = phrase("%s (taken%s)%s%s", lock->event->text,
			      place_of(lock->event).text,
			      list.text[0] ? ", " : "", list.text);
	return list;
}

/* Returns the wait that @actor never came back from, or NULL. */
static const struct trace_event *last_wait(const struct timeline *timeline,
					   enum actor actor)
{
	for (unsigned int i = timeline->nr_entries; i--;) {
		const struct trace_event *event = timeline->entries[i].event;

		if (event && event->when.at.actor == actor)
			return event->kind == TRACE_LEAVE && event->text[0] ?
				       event :
				       NULL;
	}
	return NULL;
}

static const struct trace_event *find_holder(const struct timeline *timeline,
					     uintptr_t lock)
{
	for (unsigned int i = 0; i < timeline->nr_entries; i++) {
		const struct timeline_entry *entry = &timeline->entries[i];

		if (is_event(entry, TRACE_LOCK) && !entry->partner &&
		    entry->event->object == lock)
			return entry->event;
	}
	return NULL;
}

static void print_wait(FILE *out, const struct timeline *timeline,
		       const struct trace_event *wait)
{
	const struct trace_event *taken = find_holder(timeline, wait->object);
	const struct report *report = timeline->report;
	struct phrase waiter = report_context(report, wait->when.at.actor);

	if (taken)
		wrap_printf(out, INDENT, 2, "%s waits for %s, which %s took%s",
			    waiter.text, taken->text,
			    report_context(report, taken->when.at.actor).text,
			    place_of(taken).text);
	else
		wrap_printf(out, INDENT, 2, "%s waits for %s%s", waiter.text,
			    wait->text, place_of(wait).text);
}

void facts_print_waits(FILE *out, const struct timeline *timeline)
{
	const struct finding *finding = timeline->report->finding;
	actor_set told = 0;

	if (strcmp(finding->kind, "deadlock") &&
	    strcmp(finding->kind, "livelock"))
		return;
	for (unsigned int i = 0; i < finding->nr_parties; i++) {
		enum actor actor = finding->parties[i].when.at.actor;
		const struct trace_event *wait = last_wait(timeline, actor);

		if (!wait || party_is_allocator(&finding->parties[i]) ||
		    (told & actor_bit(actor)))
			continue;
		if (!told)
			fputs("\nWho waits for whom:\n", out);
		told |= actor_bit(actor);
		print_wait(out, timeline, wait);
	}
}

/* A fault or a note that follows a driver call at once says how that went. */
static struct phrase call_outcome(const struct timeline *timeline,
				  unsigned int index)
{
	struct anchor at = timeline->entries[index].when->at;

	while (++index < timeline->nr_entries) {
		const struct trace_event *event =
			timeline->entries[index].event;

		if (!event || !anchor_equal(event->when.at, at))
			continue;
		if (event->kind == TRACE_FAULT)
			return phrase(": failed by a fault");
		if (event->kind == TRACE_NOTE)
			return phrase(": %s", event->text);
		if (event->kind != TRACE_POINT && event->kind != TRACE_LEAVE)
			break;
	}
	return (struct phrase){ "" };
}

static bool op_concerns(const struct program *program, struct anchor at,
			int maker)
{
	int index = program_op_index(program, at);

	return index >= 0 && maker >= 0 &&
	       (index == maker || op_uses(&program->ops[index], maker));
}

/* Describes the entry at @index, if it is an attempt on what @made_in made. */
static struct phrase describe_attempt(const struct timeline *timeline,
				      unsigned int index, struct anchor made_in)
{
	const struct report *report = timeline->report;
	const struct timeline_entry *entry = &timeline->entries[index];
	const struct trace_event *event = entry->event;

	if (is_event(entry, TRACE_OP_END) && event->value < 0 &&
	    op_concerns(report->program, entry->when->at,
			program_op_index(report->program, made_in)))
		return phrase("%s returned %s",
			      report_who(report, entry->when).text,
			      report_outcome(event).text);

	if (is_event(entry, TRACE_DRIVER_CALL) && entry->object &&
	    anchor_equal(entry->object->allocated->when.at, made_in) &&
	    !anchor_equal(entry->when->at, made_in))
		return phrase("%s called the driver's %s%s",
			      report_who(report, entry->when).text, event->text,
			      call_outcome(timeline, index).text);
	return (struct phrase){ "" };
}

void facts_print_attempts(FILE *out, const struct timeline *timeline)
{
	struct phrase attempts[MAX_ATTEMPTS];
	unsigned int count = 0;

	if (!timeline->subject ||
	    !strstr(timeline->report->finding->kind, "leak"))
		return;
	for (unsigned int i = timeline->nr_entries;
	     i-- && count < MAX_ATTEMPTS;) {
		attempts[count] = describe_attempt(
			timeline, i, timeline->subject->allocated->when.at);
		count += attempts[count].text[0] != '\0';
	}

	fputs(count ? "\nWhat was last tried on it:\n" :
		      "\nNo operation on it failed, and the driver was never asked to destroy it.\n",
	      out);
	while (count--)
		wrap_printf(out, INDENT, 2, "%s", attempts[count].text);
}
