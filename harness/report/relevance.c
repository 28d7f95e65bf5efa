// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Three things make an entry matter: it touches the object that the finding is
 * about, it happens in a unit (an operation, an interrupt, a work item) where a
 * party acted or that changed the object, or it orders one actor against
 * another. Nothing here knows of any function or bug by name.
 */
#include "report/relevance.h"

#include <stdlib.h>
#include <string.h>

#include "report/calls.h"

/* In a program this short, as shrunk ones are, every operation has a part. */
#define FEW_OPS 16
/* Of the turns of a loop, only the last few are shown. */
#define REPEATS_SHOWN 2
#define MAX_UNITS 64
#define MAX_CAUSES 2

enum closeness {
	UNRELATED,
	RELATED,
	CENTRAL,
};

struct focus {
	const struct timeline *timeline;
	/* These are in the order of the timeline's objects. */
	enum closeness *objects;
	struct {
		struct anchor at;
		enum closeness closeness;
	} units[MAX_UNITS];
	unsigned int nr_units;
	/*
	 * These are the actors of the parties, and those that set them to run.
	 */
	actor_set racers;
};

static enum closeness unit_closeness(const struct focus *focus,
				     struct anchor at)
{
	for (unsigned int i = 0; i < focus->nr_units; i++)
		if (anchor_equal(focus->units[i].at, at))
			return focus->units[i].closeness;
	return UNRELATED;
}

static void add_unit(struct focus *focus, struct anchor at,
		     enum closeness closeness)
{
	if (focus->nr_units == MAX_UNITS || unit_closeness(focus, at))
		return;
	focus->units[focus->nr_units].at = at;
	focus->units[focus->nr_units++].closeness = closeness;
}

static enum closeness object_closeness(const struct focus *focus,
				       const struct object *object)
{
	if (!object)
		return UNRELATED;
	return focus->objects[object - focus->timeline->objects.all];
}

/* What one operation allocates is one thing to the reader: a CQ, its ring. */
static void add_object(struct focus *focus, const struct object *object)
{
	const struct objects *objects = &focus->timeline->objects;
	struct anchor made_in = object->allocated->when.at;

	focus->objects[object - objects->all] = CENTRAL;
	if (made_in.actor == ACTOR_INIT)
		return;
	for (unsigned int i = 0; i < objects->count; i++)
		if (!focus->objects[i] &&
		    anchor_equal(objects->all[i].allocated->when.at, made_in))
			focus->objects[i] = RELATED;
}

/* Returns the last named object that this entry's unit had touched. */
static const struct object *last_touched(const struct timeline *timeline,
					 unsigned int index)
{
	struct anchor at = timeline->entries[index].when->at;

	while (index--) {
		const struct timeline_entry *entry = &timeline->entries[index];

		if (entry->object && entry->object->name &&
		    anchor_equal(entry->when->at, at))
			return entry->object;
	}
	return NULL;
}

/* Returns what set the unit of the entry at @index to run, or NULL. */
static struct timeline_entry *find_cause(const struct timeline *timeline,
					 unsigned int index)
{
	struct anchor at = timeline->entries[index].when->at;
	const struct trace_event *effect = NULL;

	while (index--) {
		struct timeline_entry *entry = &timeline->entries[index];

		if (effect && is_event(entry, TRACE_CAUSE) &&
		    entry->event->object == effect->object)
			return entry;
		if (!effect && is_event(entry, TRACE_EFFECT) &&
		    anchor_equal(entry->when->at, at))
			effect = entry->event;
	}
	return NULL;
}

/* A cause that was held up may rest on a check that has since gone stale. */
static void show_preemption_before(const struct timeline *timeline,
				   struct timeline_entry *cause)
{
	for (struct timeline_entry *entry = cause;
	     entry-- > timeline->entries;) {
		if (is_event(entry, TRACE_LEAVE) &&
		    anchor_equal(entry->when->at, cause->when->at)) {
			entry->weight = WEIGHT_CAUSE;
			return;
		}
	}
}

/* A worker was queued by an interrupt, or by a softirq that one raised. */
static void follow_causes(struct focus *focus, unsigned int index)
{
	const struct timeline *timeline = focus->timeline;

	for (unsigned int links = 0; links < MAX_CAUSES; links++) {
		struct timeline_entry *cause = find_cause(timeline, index);

		if (!cause)
			return;
		cause->weight = WEIGHT_ESSENTIAL;
		show_preemption_before(timeline, cause);
		focus->racers |= actor_bit(cause->when->at.actor);
		index = cause - timeline->entries;
	}
}

static void focus_on_parties(struct focus *focus)
{
	const struct timeline *timeline = focus->timeline;

	if (timeline->subject)
		add_object(focus, timeline->subject);

	for (unsigned int i = 0; i < timeline->nr_entries; i++) {
		const struct timeline_entry *entry = &timeline->entries[i];
		const struct object *object;

		if (is_event(entry, TRACE_FAULT))
			add_unit(focus, entry->when->at, CENTRAL);
		if (!entry->party || party_is_allocator(entry->party))
			continue;
		add_unit(focus, entry->when->at, CENTRAL);
		focus->racers |= actor_bit(entry->when->at.actor);
		follow_causes(focus, i);
		object = timeline->subject ? NULL : last_touched(timeline, i);
		if (object)
			add_object(focus, object);
	}
}

static bool is_lock_point(enum sim_point point)
{
	return strstr(sim_point_name(point), "lock") && point != POINT_BLOCK;
}

/* Says whether @event queues, cancels, waits for, frees or publishes. */
static bool acts(const struct trace_event *event)
{
	if (event->kind == TRACE_POINT)
		return sim_point_effect(event->point) == EFFECT_WRITE &&
		       !is_lock_point(event->point);
	return event->kind == TRACE_FREE || event->kind == TRACE_DRIVER_CALL;
}

static bool is_setup(const struct timeline_entry *entry)
{
	return entry->object &&
	       anchor_equal(entry->object->allocated->when.at, entry->when->at);
}

static void focus_on_writers(struct focus *focus)
{
	const struct timeline *timeline = focus->timeline;

	for (unsigned int i = timeline->nr_entries; i--;) {
		const struct timeline_entry *entry = &timeline->entries[i];

		if (entry->event && acts(entry->event) && !is_setup(entry) &&
		    object_closeness(focus, entry->object) == CENTRAL)
			add_unit(focus, entry->when->at, RELATED);
	}
}

/* Says whether the code under test called out to a driver or a callback. */
static bool is_nested(const struct calls *calls)
{
	return calls_site(calls)->role != ROLE_TESTED &&
	       calls_reach_tested(calls);
}

static bool is_about_locks(const struct finding *finding)
{
	return finding && (strstr(finding->kind, "lock") ||
			   strstr(finding->kind, "race") ||
			   strstr(finding->kind, "atomic"));
}

/* Says whether another of the racers acts on the same address as @entry. */
static bool is_contested(const struct focus *focus,
			 const struct timeline_entry *entry)
{
	const struct timeline *timeline = focus->timeline;
	const actor_set others = focus->racers &
				 ~(actor_bit(entry->when->at.actor));

	for (unsigned int i = 0; i < timeline->nr_entries; i++) {
		const struct timeline_entry *other = &timeline->entries[i];

		if (is_event(other, TRACE_POINT) &&
		    other->event->object == entry->event->object &&
		    others & actor_bit(other->when->at.actor) &&
		    (!actor_is_task(other->when->at.actor) ||
		     unit_closeness(focus, other->when->at) == CENTRAL))
			return true;
	}
	return false;
}

static bool waits_for_others(enum sim_point point)
{
	return point == POINT_CANCEL_WORK || point == POINT_FLUSH_WORK ||
	       point == POINT_FLUSH_WORKQUEUE || point == POINT_RCU_SYNC;
}

/* In a race, what an actor does all by itself is beside the point. */
static int adjust_for_race(const struct focus *focus,
			   const struct timeline_entry *entry, int weight)
{
	const struct trace_event *event = entry->event;

	if (!(focus->racers & (focus->racers - 1)) ||
	    event->kind != TRACE_POINT || is_lock_point(event->point) ||
	    unit_closeness(focus, entry->when->at) != CENTRAL)
		return weight;
	if ((waits_for_others(event->point) &&
	     (!entry->object || object_closeness(focus, entry->object))) ||
	    (acts(event) && entry->object && is_contested(focus, entry)))
		return WEIGHT_CAUSE;
	return weight < WEIGHT_CONTEXT ? weight : WEIGHT_CONTEXT;
}

static enum weight weigh_code(const struct focus *focus,
			      const struct timeline_entry *entry)
{
	const struct trace_event *event = entry->event;
	enum closeness unit = unit_closeness(focus, entry->when->at);
	enum closeness object = object_closeness(focus, entry->object);
	bool locks = event->kind == TRACE_LOCK || event->kind == TRACE_UNLOCK;
	struct calls calls;
	int weight;

	timeline_calls(focus->timeline, entry, &calls);
	if (!calls.depth)
		return WEIGHT_NOISE;
	if (!unit && (!object || is_setup(entry)))
		return WEIGHT_BACKGROUND;

	weight = WEIGHT_DETAIL + (unit == CENTRAL) + (object == CENTRAL);
	if (acts(event) ||
	    (locks && is_about_locks(focus->timeline->report->finding)))
		weight++;
	else if (locks || event->kind == TRACE_ALLOC ||
		 is_lock_point(event->point))
		weight--;
	if (event->kind != TRACE_DRIVER_CALL && is_nested(&calls))
		weight--;
	weight = adjust_for_race(focus, entry, weight);
	return weight < WEIGHT_BACKGROUND ? WEIGHT_BACKGROUND : weight;
}

static enum weight weigh_operation(const struct focus *focus,
				   const struct timeline_entry *entry)
{
	const struct program *program = focus->timeline->report->program;

	if (unit_closeness(focus, entry->when->at) ||
	    (program->nr_ops <= FEW_OPS &&
	     actor_is_task(entry->when->at.actor)))
		return WEIGHT_CAUSE;
	return WEIGHT_BACKGROUND;
}

static enum weight weigh(const struct focus *focus,
			 const struct timeline_entry *entry)
{
	enum closeness unit = unit_closeness(focus, entry->when->at);

	if (entry->party)
		return WEIGHT_ESSENTIAL;

	switch (entry->event->kind) {
	case TRACE_FAULT:
		return WEIGHT_ESSENTIAL;
	case TRACE_NAME:
	case TRACE_EFFECT:
		return WEIGHT_NOISE;
	case TRACE_CAUSE:
		/* It is noise unless follow_causes() has come by. */
		return entry->weight;
	case TRACE_POINT:
		if (entry->event->point == POINT_BEGIN &&
		    actor_is_task(entry->when->at.actor))
			return weigh_operation(focus, entry);
		return weigh_code(focus, entry);
	case TRACE_OP_END:
		return weigh_operation(focus, entry);
	case TRACE_LEAVE:
		if (unit == CENTRAL || entry->weight == WEIGHT_CAUSE)
			return WEIGHT_CAUSE;
		return unit ? WEIGHT_CONTEXT : WEIGHT_BACKGROUND;
	case TRACE_NOTE:
		if (object_closeness(focus, entry->object) ||
		    (unit == CENTRAL &&
		     !(entry->object && focus->timeline->subject)))
			return WEIGHT_CAUSE;
		if (focus->timeline->report->program->nr_ops > FEW_OPS)
			return WEIGHT_DETAIL;
		return entry->when->at.actor == ACTOR_ADAPTER ? WEIGHT_CAUSE :
								WEIGHT_ORDERING;
	default:
		return weigh_code(focus, entry);
	}
}

static bool is_repeat(const struct timeline_entry *a,
		      const struct timeline_entry *b)
{
	return b->event && a->event->kind == b->event->kind &&
	       a->object == b->object &&
	       a->when->at.actor == b->when->at.actor &&
	       (!actor_is_task(a->when->at.actor) ||
		a->when->at.unit == b->when->at.unit) &&
	       stack_equal(&a->when->stack, &b->when->stack);
}

static bool comes_again(const struct timeline *timeline, unsigned int index)
{
	unsigned int repeats = 0;

	for (unsigned int i = index + 1; i < timeline->nr_entries; i++)
		if (is_repeat(&timeline->entries[index],
			      &timeline->entries[i]) &&
		    ++repeats == REPEATS_SHOWN)
			return true;
	return false;
}

/* Being held up says nothing unless the next thing shown is another's doing. */
static void drop_idle_preemptions(struct timeline *timeline)
{
	enum actor next = ACTOR_NONE;

	for (unsigned int i = timeline->nr_entries; i--;) {
		struct timeline_entry *entry = &timeline->entries[i];
		const enum actor actor = entry->when->at.actor;

		if (is_event(entry, TRACE_LEAVE) && actor == next &&
		    entry->weight > WEIGHT_DETAIL)
			entry->weight = WEIGHT_DETAIL;
		if (entry->weight >= WEIGHT_CAUSE && actor != ACTOR_ADAPTER)
			next = actor;
	}
}

void relevance_weigh(struct timeline *timeline)
{
	struct focus focus = {
		.timeline = timeline,
		.objects = report_calloc(timeline->objects.count,
					 sizeof(*focus.objects)),
	};

	focus_on_parties(&focus);
	focus_on_writers(&focus);
	for (unsigned int i = 0; i < timeline->nr_entries; i++) {
		struct timeline_entry *entry = &timeline->entries[i];

		entry->weight = weigh(&focus, entry);
		if (entry->event && entry->weight > WEIGHT_BACKGROUND &&
		    entry->weight < WEIGHT_ESSENTIAL &&
		    comes_again(timeline, i))
			entry->weight = WEIGHT_BACKGROUND;
	}
	drop_idle_preemptions(timeline);
	free(focus.objects);
}
