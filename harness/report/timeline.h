/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A traced run with the finding's parties in their places, and what matters. */
#ifndef CQFUZZ_REPORT_TIMELINE_H
#define CQFUZZ_REPORT_TIMELINE_H

#include "report/calls.h"
#include "report/objects.h"

/* How much a reader needs a beat. A story takes those from some weight up. */
enum weight {
	WEIGHT_NOISE,
	WEIGHT_BACKGROUND,
	WEIGHT_DETAIL,
	WEIGHT_CONTEXT,
	WEIGHT_ORDERING,
	WEIGHT_CAUSE,
	WEIGHT_ESSENTIAL,
};

/* An event, or a party. */
struct beat {
	const struct moment *when;
	const struct trace_event *event;
	const struct finding_party *party;
	/* What it touched, or NULL. */
	const struct object *object;
	enum weight weight;
};

static inline bool is_event(const struct beat *beat, enum trace_kind kind)
{
	return beat->event && beat->event->kind == kind;
}

struct timeline {
	const struct report *report;
	struct objects objects;
	/* What the finding is about, or NULL. */
	const struct object *subject;
	/* Each party acted through the code under test: its callers can go. */
	bool hides_callers;
	struct beat *beats;
	unsigned int nr_beats;
};

void timeline_build(struct timeline *timeline, const struct report *report);
void timeline_release(struct timeline *timeline);

/* The frames that a story shows for @beat. */
void timeline_calls(const struct timeline *timeline, const struct beat *beat,
		    struct calls *calls);

/* From 1, as the diagram and the text under it number them. */
static inline unsigned int party_number(const struct report *report,
					const struct finding_party *party)
{
	return party - report->finding->parties + 1;
}

/* True of the party that only says where the object came from. */
bool party_is_allocator(const struct finding_party *party);

#endif
