// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Three things make an entry matter: it touches the object that the finding is
 * about, it happens in a unit (an operation, an interrupt, a work item) where a
 * party acted or a fault struck, or it orders one actor against another.
 */
#include "report/relevance.h"

#include <fnmatch.h>

#include "base/text.h"
#include "sim/strategy.h"

/* In a program this short, as shrunk ones are, every operation has a part. */
#define FEW_OPS 16
#define MAX_UNITS 64
#define MAX_CAUSES 2
/* Of a run that is longer than this, only the end is searched for causes. */
#define MAX_WEIGHED 20000

struct focus {
	struct timeline *timeline;
	/* The entries from here on came after the finding, which was passed. */
	struct timeline_entry *end;
	struct timeline_entry *first;
	/* The finding is about this object, and what was allocated with it. */
	const struct object *subject;
	struct anchor units[MAX_UNITS];
	unsigned int nr_units;
	/* These are the actors of the parties, and those that set them to run. */
	actor_set racers;
};

static bool is_central(const struct focus *focus,
		       const struct timeline_entry *entry)
{
	for (unsigned int i = 0; i < focus->nr_units; i++)
		if (anchor_equal(focus->units[i], entry->when->at))
			return true;
	return false;
}

static void add_unit(struct focus *focus, const struct timeline_entry *entry)
{
	if (focus->nr_units < MAX_UNITS && !is_central(focus, entry))
		focus->units[focus->nr_units++] = entry->when->at;
}

static bool is_race(const struct focus *focus)
{
	return focus->racers & (focus->racers - 1);
}

static bool is_related(const struct focus *focus,
		       const struct timeline_entry *entry)
{
	return objects_belong_together(entry->object, focus->subject);
}

/* A worker was queued by an interrupt, or by a softirq that one raised. */
static void follow_causes(struct focus *focus, struct timeline_entry *entry)
{
	for (unsigned int links = 0; links < MAX_CAUSES; links++) {
		entry = timeline_cause(focus->timeline, entry);
		if (!entry)
			return;
		if (entry->weight < WEIGHT_ESSENTIAL)
			entry->weight = links ? WEIGHT_ORDERING :
						WEIGHT_ESSENTIAL;
		focus->racers |= actor_bit(entry->when->at.actor);
		if (!links)
			add_unit(focus, entry);
	}
}

static void focus_on_parties(struct focus *focus)
{
	const struct timeline *timeline = focus->timeline;

	for (struct timeline_entry *entry = timeline->entries;
	     entry < focus->end; entry++) {
		if (!entry->party && !is_event(entry, TRACE_FAULT))
			continue;
		entry->weight = WEIGHT_ESSENTIAL;
		if (entry->party && party_is_allocator(entry->party))
			continue;
		add_unit(focus, entry);
		if (!entry->party)
			continue;
		focus->racers |= actor_bit(entry->when->at.actor);
		follow_causes(focus, entry);
		if (!focus->subject)
			focus->subject = timeline_last_touched(timeline, entry);
	}
}

static bool is_put(const struct timeline_entry *entry)
{
	return is_event(entry, TRACE_POINT) && entry->primitive &&
	       !fnmatch(
		       "@(kref_put*|kobject_put|put_device|fput|refcount_@(dec|sub)*|atomic*_@(dec|sub)_and_test)",
		       entry->primitive, FNM_EXTMATCH) &&
	       (entry->event->point == POINT_ATOMIC_RMW ||
		entry->event->point == POINT_CMPXCHG ||
		entry->event->point == POINT_FPUT);
}

/* Says whether @entry is in a function that the statement of @put has called. */
static bool is_released_by(const struct timeline_entry *entry,
			   const struct timeline_entry *put)
{
	for (const struct call *call = entry->call; call; call = call->caller)
		if (call->caller == put->call)
			return call->called_at == put->site.line;
	return false;
}

/* The count is in the object itself, or in another whose release frees it. */
static void mark_last_put(struct focus *focus, struct timeline_entry *last_use)
{
	const struct timeline *timeline = focus->timeline;
	bool waits = false;

	for (size_t i = last_use - timeline->entries; i--;) {
		struct timeline_entry *put = &timeline->entries[i];

		/* Who puts a reference and then waits has not put the last one. */
		if (is_point(put, POINT_WAIT) &&
		    put->object == timeline->subject &&
		    anchor_equal(put->when->at, last_use->when->at))
			waits = true;
		if (waits && anchor_equal(put->when->at, last_use->when->at))
			continue;
		if (!is_put(put) || put->statement == last_use->statement ||
		    (put->object != timeline->subject &&
		     !is_released_by(last_use, put)))
			continue;
		put->weight = WEIGHT_ESSENTIAL;
		put->milestone = "last put";
		return;
	}
}

static void mark_life(struct focus *focus)
{
	const struct timeline *timeline = focus->timeline;
	struct timeline_entry *freed = NULL;

	for (struct timeline_entry *entry = timeline->entries;
	     timeline->subject && entry < focus->end; entry++) {
		if (entry->party && entry_frees(timeline, entry)) {
			freed = entry;
			break;
		}
		if (entry->event && entry->event == timeline->subject->freed)
			freed = entry;
	}
	if (freed && freed->event) {
		freed->weight = WEIGHT_ESSENTIAL;
		freed->milestone = "freed";
	}
	if (freed)
		mark_last_put(focus, freed->is_deferred ?
					     timeline_cause(timeline, freed) :
					     freed);
	else if (timeline->subject &&
		 !strcmp(timeline->report->finding->kind, "refcount"))
		mark_last_put(focus, focus->end - 1);
}

static bool is_lock_point(enum sim_point point)
{
	return strstr(sim_point_name(point), "lock") ||
	       point == POINT_RWSEM_DOWN || point == POINT_RWSEM_UP ||
	       point == POINT_WAKE_WAITER;
}

static bool writes(const struct timeline_entry *entry)
{
	return sim_point_effect(entry->event->point) == EFFECT_WRITE;
}

/* Says whether the other side of the race has a step that conflicts with @entry. */
static bool is_contested(const struct focus *focus,
			 const struct timeline_entry *entry)
{
	for (const struct timeline_entry *other = focus->first;
	     entry->event->object && other < focus->end; other++)
		if (is_event(other, TRACE_POINT) &&
		    other->event->object == entry->event->object &&
		    other->when->at.actor != entry->when->at.actor &&
		    (writes(entry) || writes(other)) &&
		    is_central(focus, other))
			return true;
	return false;
}

static bool waits_for_others(enum sim_point point)
{
	return point == POINT_CANCEL_WORK || point == POINT_FLUSH_WORK ||
	       point == POINT_FLUSH_WORKQUEUE || point == POINT_RCU_SYNC ||
	       point == POINT_IRQ_SYNC;
}

static enum weight weigh_point(const struct focus *focus,
			       const struct timeline_entry *entry)
{
	const enum sim_point point = entry->event->point;
	const bool related = is_related(focus, entry);

	if (is_lock_point(point) || point == POINT_KFREE)
		return WEIGHT_BACKGROUND;
	/* The gets and puts of a count say why it ended too high or too low. */
	if (point == POINT_ATOMIC_RMW && related &&
	    entry->event->object == focus->timeline->report->finding->address)
		return WEIGHT_ORDERING;
	if (!is_race(focus))
		return WEIGHT_BACKGROUND;
	if (!is_central(focus, entry))
		return WEIGHT_BACKGROUND;
	if (waits_for_others(point) && (related || !entry->object))
		return entry->site.role >= ROLE_MODULE ? WEIGHT_CAUSE :
							 WEIGHT_ORDERING;
	if (!is_contested(focus, entry))
		return WEIGHT_BACKGROUND;
	return related && writes(entry) ? WEIGHT_ORDERING : WEIGHT_CONTEXT;
}

static enum weight weigh_operation(const struct focus *focus,
				   const struct timeline_entry *entry)
{
	if (is_central(focus, entry))
		return is_event(entry, TRACE_OP_END) &&
				       entry->event->value < 0 ?
			       WEIGHT_ORDERING :
			       WEIGHT_CONTEXT;
	return focus->timeline->report->program->nr_ops <= FEW_OPS &&
			       !is_race(focus) &&
			       actor_is_task(entry->when->at.actor) ?
		       WEIGHT_CONTEXT :
		       WEIGHT_BACKGROUND;
}

/* A note without an object tells of time or a CPU, and others of the hardware. */
static enum weight weigh_note(const struct focus *focus,
			      const struct timeline_entry *entry)
{
	if (!is_central(focus, entry))
		return WEIGHT_BACKGROUND;
	return !entry->object ||
			       (!is_race(focus) && !focus->timeline->subject) ?
		       WEIGHT_CONTEXT :
		       WEIGHT_BACKGROUND;
}

static bool is_hidden(const struct timeline *timeline,
		      const struct timeline_entry *entry)
{
	for (const struct call *call = entry->call; call; call = call->caller)
		if (call->frame.role >= ROLE_MODULE)
			return false;
	return timeline->hides_callers;
}

static enum weight weigh(const struct focus *focus,
			 const struct timeline_entry *entry)
{
	const struct trace_event *event = entry->event;
	const bool central = is_central(focus, entry);
	const bool related = is_related(focus, entry);

	if (event->kind == TRACE_OP_END ||
	    (is_point(entry, POINT_BEGIN) &&
	     actor_is_task(entry->when->at.actor)))
		return weigh_operation(focus, entry);
	if (entry->call && is_hidden(focus->timeline, entry))
		return WEIGHT_NOISE;
	if (event->kind == TRACE_NOTE)
		return weigh_note(focus, entry);
	if (!entry->call || event->kind == TRACE_NAME ||
	    event->kind == TRACE_CAUSE)
		return WEIGHT_NOISE;

	switch (event->kind) {
	case TRACE_POINT:
		return weigh_point(focus, entry);
	case TRACE_LEAVE:
		/* In a shrunk program, the finding needs every preemption. */
		if (!event->text[0] &&
		    !schedule_is_seeded(
			    &focus->timeline->report->program->schedule))
			return is_race(focus) ? WEIGHT_CONTEXT :
						WEIGHT_ORDERING;
		return central && is_race(focus) ? WEIGHT_CONTEXT :
						   WEIGHT_BACKGROUND;
	case TRACE_FREE:
		/* A container frees its own nodes as it sees fit. */
		if (!strstr(entry->primitive ?: "", "free"))
			return WEIGHT_BACKGROUND;
		__attribute__((fallthrough));
	case TRACE_DRIVER_CALL:
		return related && central ? WEIGHT_CONTEXT : WEIGHT_BACKGROUND;
	default:
		return WEIGHT_BACKGROUND;
	}
}

/* Of the turns of a loop, only the last is shown. */
static bool comes_again(const struct focus *focus,
			const struct timeline_entry *entry)
{
	for (const struct timeline_entry *later = entry + 1; later < focus->end;
	     later++)
		if (is_event(later, entry->event->kind) &&
		    later->object == entry->object &&
		    later->when->at.actor == entry->when->at.actor &&
		    (!actor_is_task(entry->when->at.actor) ||
		     later->when->at.unit == entry->when->at.unit) &&
		    stack_equal(&later->when->stack, &entry->when->stack))
			return true;
	return false;
}

/* Being held up matters only if the next thing that counts is another's doing. */
static void drop_idle_preemptions(const struct focus *focus)
{
	const struct timeline_entry *next = NULL;
	actor_set told = 0;

	for (struct timeline_entry *entry = focus->end;
	     entry-- > focus->first;) {
		const enum actor actor = entry->when->at.actor;

		if (entry->weight >= WEIGHT_CAUSE) {
			next = entry;
			told = 0;
		} else if (is_event(entry, TRACE_LEAVE) &&
			   entry->weight > WEIGHT_BACKGROUND) {
			if (!next || next->when->at.actor == actor ||
			    told & actor_bit(actor))
				entry->weight = WEIGHT_BACKGROUND;
			told |= actor_bit(actor);
		}
	}
}

/* The locks that a party holds explain a deadlock, or why a race is one. */
static void weigh_held_locks(const struct focus *focus)
{
	const struct timeline *timeline = focus->timeline;
	const struct finding *finding = timeline->report->finding;
	const bool about_locks = strstr(finding->kind, "lock") ||
				 strstr(finding->kind, "atomic");

	for (unsigned int i = 0; i < finding->nr_parties; i++) {
		const struct timeline_entry *party =
			timeline_party(timeline, &finding->parties[i]);

		if (party_is_allocator(party->party) ||
		    (!about_locks && !is_race(focus)))
			continue;
		for_each_held_lock(lock, timeline, party)
			if (about_locks)
				lock->weight = WEIGHT_CAUSE;
			else if (is_related(focus, lock))
				lock->weight = WEIGHT_CONTEXT;
	}
}

void relevance_weigh(struct timeline *timeline)
{
	struct focus focus = { .timeline = timeline,
			       .subject = timeline->subject,
			       .first = timeline->entries,
			       .end = timeline->entries +
				      timeline->nr_entries };

	while (timeline->report->finding->is_survivable &&
	       focus.end > focus.first && !focus.end[-1].party)
		focus.end--;
	if (focus.end - focus.first > MAX_WEIGHED)
		focus.first = focus.end - MAX_WEIGHED;

	focus_on_parties(&focus);
	mark_life(&focus);
	for (struct timeline_entry *entry = focus.first; entry < focus.end;
	     entry++) {
		if (entry->weight)
			continue;
		entry->weight = weigh(&focus, entry);
		if (entry->weight > WEIGHT_BACKGROUND &&
		    comes_again(&focus, entry))
			entry->weight = WEIGHT_BACKGROUND;
	}
	weigh_held_locks(&focus);
	drop_idle_preemptions(&focus);
}
