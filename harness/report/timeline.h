/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A timeline is a traced run in order, with the parties of the finding put in
 * where they acted. A party is one of the accesses or calls that the finding is
 * made of, such as "freed by". Each entry knows the call that it happened in.
 */
#ifndef CQFUZZ_REPORT_TIMELINE_H
#define CQFUZZ_REPORT_TIMELINE_H

#include "report/calls.h"
#include "report/members.h"
#include "report/objects.h"

/* A diagram takes the heaviest entries first, for as long as it has room. */
enum weight {
	WEIGHT_NOISE,
	WEIGHT_BACKGROUND,
	WEIGHT_CONTEXT,
	WEIGHT_ORDERING,
	WEIGHT_CAUSE,
	WEIGHT_ESSENTIAL,
};

/* This is one call of a function, from its entry to its return. */
struct call {
	const struct call *caller;
	/* The frame has the line at which the call was first seen. */
	struct frame frame;
	/* The call was made from this line of @caller. */
	unsigned int called_at;
	unsigned int index;
};

/* An entry is an event of the trace or a party of the finding. */
struct timeline_entry {
	const struct moment *when;
	const struct trace_event *event;
	const struct finding_party *party;
	/* The entry touched this block, if any. */
	const struct object *object;

	/* This is the innermost call of kernel code. With none, it is NULL. */
	const struct call *call;
	/* These give the line in that call, and the primitive that it called. */
	struct frame site;
	const char *primitive;
	/* All entries from one execution of a statement have the same number. */
	unsigned int statement;
	/*
	 * The party is a free that RCU carried out. Its stack is that of the
	 * kfree_rcu() which asked for it, and which has long returned.
	 */
	bool is_deferred;

	enum weight weight;
	/* A lock and its unlock are shown together or not at all. */
	struct timeline_entry *partner;
	/* This names a turn in the life of the finding's object: "last put". */
	const char *milestone;
};

static inline bool is_event(const struct timeline_entry *entry,
			    enum trace_kind kind)
{
	return entry->event && entry->event->kind == kind;
}

static inline bool is_point(const struct timeline_entry *entry,
			    enum sim_point point)
{
	return is_event(entry, TRACE_POINT) && entry->event->point == point;
}

struct timeline {
	const struct report *report;
	struct objects objects;
	/* The finding is about this block, unless the trace does not have it. */
	const struct object *subject;
	/* These are empty until the caller fills them in with members_name(). */
	struct memory_names names;
	/*
	 * Every party came through the code under test, so its callers can go.
	 */
	bool hides_callers;
	struct timeline_entry *entries;
	unsigned int nr_entries;
	struct call **calls;
	unsigned int nr_calls;
};

void timeline_build(struct timeline *timeline, const struct report *report);
void timeline_release(struct timeline *timeline);

struct timeline_entry *timeline_party(const struct timeline *timeline,
				      const struct finding_party *party);
/* Returns what queued the work, timer or callback that @entry is in, or NULL. */
struct timeline_entry *timeline_cause(const struct timeline *timeline,
				      const struct timeline_entry *entry);
/* Returns the last named object that the unit of @entry had touched, or NULL. */
const struct object *timeline_last_touched(const struct timeline *timeline,
					   const struct timeline_entry *entry);
/* Returns the entry that took a lock which is held at @entry, older than @from. */
struct timeline_entry *timeline_held_lock(const struct timeline *timeline,
					  const struct timeline_entry *entry,
					  const struct timeline_entry *from);
#define for_each_held_lock(lock, timeline, entry)                \
	for (struct timeline_entry *lock =                       \
		     timeline_held_lock(timeline, entry, entry); \
	     lock; lock = timeline_held_lock(timeline, entry, lock))

/* Says whether @inner is @outer, or was called from it by any path. */
bool call_is_within(const struct call *inner, const struct call *outer);

/* Parties count from 1, both in the diagram and in the text under it. */
static inline unsigned int party_number(const struct report *report,
					const struct finding_party *party)
{
	return party - report->finding->parties + 1;
}

/* Says whether @party only tells where the object came from. */
bool party_is_allocator(const struct finding_party *party);
/* Says whether the party of @entry frees the finding's memory. */
bool entry_frees(const struct timeline *timeline,
		 const struct timeline_entry *entry);

#endif
