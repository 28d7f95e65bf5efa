/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A timeline is a traced run in order, with the parties of the finding put in
 * where they acted. A party is one of the accesses or calls that the finding is
 * made of, such as "freed by". Each entry has a weight, by which a report
 * decides what to leave out.
 */
#ifndef CQFUZZ_REPORT_TIMELINE_H
#define CQFUZZ_REPORT_TIMELINE_H

#include "report/calls.h"
#include "report/objects.h"

/* A call tree shows the entries from some weight up. */
enum weight {
	WEIGHT_NOISE,
	WEIGHT_BACKGROUND,
	WEIGHT_DETAIL,
	WEIGHT_CONTEXT,
	WEIGHT_ORDERING,
	WEIGHT_CAUSE,
	WEIGHT_ESSENTIAL,
};

/* An entry is an event of the trace or a party of the finding. */
struct timeline_entry {
	const struct moment *when;
	const struct trace_event *event;
	const struct finding_party *party;
	/* The entry touched this block, if any. */
	const struct object *object;
	enum weight weight;
};

static inline bool is_event(const struct timeline_entry *entry,
			    enum trace_kind kind)
{
	return entry->event && entry->event->kind == kind;
}

struct timeline {
	const struct report *report;
	struct objects objects;
	/* The finding is about this block, if any. */
	const struct object *subject;
	/*
	 * Every party came through the code under test, so its callers can go.
	 */
	bool hides_callers;
	struct timeline_entry *entries;
	unsigned int nr_entries;
};

void timeline_build(struct timeline *timeline, const struct report *report);
void timeline_release(struct timeline *timeline);

/* Gives the frames that a call tree shows for @entry. */
void timeline_calls(const struct timeline *timeline,
		    const struct timeline_entry *entry, struct calls *calls);

/* Parties count from 1, both in the diagram and in the text under it. */
static inline unsigned int party_number(const struct report *report,
					const struct finding_party *party)
{
	return party - report->finding->parties + 1;
}

/* Says whether @party only tells where the object came from. */
bool party_is_allocator(const struct finding_party *party);

#endif
