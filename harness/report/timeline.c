// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/timeline.h"

#include <stdlib.h>
#include <string.h>

#include "report/relevance.h"

bool party_is_allocator(const struct finding_party *party)
{
	return !strcmp(party->role, "allocated by");
}

/* Returns the index for @party, which is after all that it had done by then. */
static unsigned int place_of(const struct timeline *timeline,
			     const struct finding_party *party)
{
	const struct moment *when = &party->when;
	unsigned int place = 0;

	for (unsigned int i = 0; i < timeline->nr_entries; i++) {
		const struct timeline_entry *entry = &timeline->entries[i];
		bool same_stack = anchor_equal(entry->when->at, when->at) &&
				  stack_equal(&entry->when->stack,
					      &when->stack);
		bool moved_on = is_event(entry, TRACE_LEAVE) ||
				is_event(entry, TRACE_OP_END);

		if (entry->when->step > when->step)
			break;
		if (entry->when->step < when->step) {
			place = i + 1;
			continue;
		}
		if (same_stack)
			return i + 1;
		if (!moved_on || party == timeline->report->finding->parties)
			place = i + 1;
	}
	return place;
}

/* Returns the event of allocating or freeing that @party stands for, if any. */
static const struct trace_event *event_of(const struct object *subject,
					  const struct finding_party *party)
{
	if (subject && party_is_allocator(party))
		return subject->allocated;
	return subject && !strcmp(party->role, "freed by") ? subject->freed :
							     NULL;
}

static void insert_party(struct timeline *timeline,
			 const struct finding_party *party)
{
	const struct trace_event *event = event_of(timeline->subject, party);
	unsigned int place = place_of(timeline, party);

	/* Such an event fixes the place exactly. */
	if (event && event->when.step == party->when.step &&
	    anchor_equal(event->when.at, party->when.at))
		for (place = 1; timeline->entries[place - 1].event != event;)
			place++;

	memmove(&timeline->entries[place + 1], &timeline->entries[place],
		(timeline->nr_entries++ - place) *
			sizeof(struct timeline_entry));
	timeline->entries[place] = (struct timeline_entry){
		.when = &party->when,
		.party = party,
		.object = timeline->subject,
	};
}

static bool is_all_in_tested_code(const struct finding *finding)
{
	for (unsigned int i = 0; i < finding->nr_parties; i++) {
		struct calls calls;

		calls_from_stack(&finding->parties[i].when.stack, &calls);
		if (calls.depth && !calls_reach_tested(&calls))
			return false;
	}
	return true;
}

void timeline_calls(const struct timeline *timeline,
		    const struct timeline_entry *entry, struct calls *calls)
{
	calls_from_stack(&entry->when->stack, calls);
	if (is_event(entry, TRACE_DRIVER_CALL))
		calls_drop_helpers(calls);
	if (timeline->hides_callers)
		calls_drop_callers(calls);
}

void timeline_build(struct timeline *timeline, const struct report *report)
{
	const struct run_result *result = report->result;
	const struct finding *finding = report->finding;

	*timeline = (struct timeline){ .report = report };
	objects_gather(&timeline->objects, result);
	timeline->entries =
		report_calloc(result->nr_events + FINDING_MAX_PARTIES,
			      sizeof(struct timeline_entry));

	for (unsigned int i = 0; i < result->nr_events; i++) {
		const struct trace_event *event = &result->events[i];

		timeline->entries[timeline->nr_entries++] =
			(struct timeline_entry){
				.when = &event->when,
				.event = event,
				.object = objects_find(&timeline->objects,
						       event->object),
			};
	}

	if (finding) {
		timeline->hides_callers = is_all_in_tested_code(finding);
		timeline->subject = objects_find(&timeline->objects,
						 finding->block);
		for (unsigned int i = finding->nr_parties; i--;)
			insert_party(timeline, &finding->parties[i]);
	}
	relevance_weigh(timeline);
}

void timeline_release(struct timeline *timeline)
{
	free(timeline->objects.all);
	free(timeline->entries);
}
