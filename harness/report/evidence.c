// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/evidence.h"

#define MAX_REQUEUES 4

static void add(struct evidence *evidence, bool is_cause, struct phrase text)
{
	if (is_cause)
		json_array_append_new(evidence->causes, json_text(text.text));
	json_array_append_new(evidence->fits, json_text(text.text));
}

/* A driver's or a consumer's frame stands in only if the user's code has none. */
static const struct frame *users_frame(const struct calls *calls,
				       bool outermost)
{
	const struct frame *found = NULL;

	for (unsigned int i = 0; i < calls->depth && !(found && outermost); i++)
		if (calls->frames[i].role >= ROLE_MODULE)
			found = &calls->frames[i];
	if (found || !calls->depth)
		return found;
	return outermost ? calls->frames : calls_site(calls);
}

/* A free by RCU has the stack of the kfree_rcu() that asked for it. */
static void calls_of(const struct timeline *timeline,
		     const struct timeline_entry *entry, struct calls *calls)
{
	if (entry->is_deferred)
		entry = timeline_cause(timeline, entry);
	calls_from_stack(&entry->when->stack, calls);
}

static bool is_queueing(const struct timeline_entry *entry)
{
	return !strcmp(entry->party->role, "queued by") ||
	       !strcmp(entry->party->role, "scheduled by") ||
	       !strcmp(entry->party->role, "armed by");
}

static bool is_teardown(const struct timeline *timeline,
			const struct timeline_entry *entry)
{
	const struct finding *finding = timeline->report->finding;

	if (entry_frees(timeline, entry) ||
	    !strcmp(entry->party->role, "destroyed by") ||
	    !strcmp(entry->party->role, "disabled by"))
		return true;
	if (entry->party == finding->parties && finding->nr_parties > 1 &&
	    !strcmp(finding->parties[1].role, "callback run by"))
		return true;
	/* A write that the same call follows with the free is part of the teardown. */
	for (const struct timeline_entry *later = entry;
	     timeline->subject && entry->party->access == ACCESS_WRITE &&
	     later < timeline->entries + timeline->nr_entries;
	     later++)
		if (later->event && later->event == timeline->subject->freed)
			return call_is_within(later->call, entry->call);
	return false;
}

static bool was_cancelled(const struct timeline *timeline,
			  const struct timeline_entry *teardown,
			  const struct timeline_entry *queueing)
{
	const uintptr_t work = queueing->event ?
				       queueing->event->object :
				       timeline->report->finding->address;

	for (const struct timeline_entry *entry = timeline->entries;
	     entry < queueing; entry++)
		if (is_point(entry, POINT_CANCEL_WORK) &&
		    entry->event->object == work &&
		    anchor_equal(entry->when->at, teardown->when->at))
			return true;
	return false;
}

/* Helpers of one teardown free different parts, so its callers fit as well. */
static void add_unawaited(struct evidence *evidence,
			  const struct calls *teardown, const char *what,
			  const struct frame *user)
{
	const struct frame *site = users_frame(teardown, false);

	for (const struct frame *frame = teardown->frames;
	     user && site && frame <= site; frame++)
		add(evidence, frame == site,
		    phrase("%s() does not wait for %s%s()", frame->function,
			   what, user->function));
}

/* A handler that the teardown did cancel is not at fault, but who queued it again. */
static void add_lifetime(struct evidence *evidence,
			 const struct timeline *timeline,
			 const struct timeline_entry *teardown,
			 const struct timeline_entry *user)
{
	const struct timeline_entry *queueing =
		is_queueing(user) ? user : timeline_cause(timeline, user);
	struct calls ending, calls;
	enum actor actor;

	for (unsigned int i = 0; i < MAX_REQUEUES && queueing &&
				 was_cancelled(timeline, teardown, queueing);
	     i++) {
		user = queueing;
		queueing = timeline_cause(timeline, user);
	}
	calls_of(timeline, teardown, &ending);
	/* One softirq runs the handlers of many objects, whoever raised it. */
	if (queueing && (queueing->object || queueing->party)) {
		calls_of(timeline, queueing, &calls);
		add_unawaited(evidence, &ending, "what is queued by ",
			      calls_site(&calls));
	}
	if (user == queueing)
		return;
	actor = user->when->at.actor;
	calls_of(timeline, user, &calls);
	add_unawaited(evidence, &ending, "",
		      users_frame(&calls, actor >= ACTOR_ADAPTER));
}

static bool holds(const struct timeline *timeline,
		  const struct timeline_entry *entry, uintptr_t lock)
{
	for_each_held_lock(held, timeline, entry)
		if (held->event->object == lock)
			return true;
	return false;
}

/* The innermost lock that only one side holds is the one that the other forgot. */
static bool add_missing_lock(struct evidence *evidence,
			     const struct timeline *timeline,
			     const struct timeline_entry *without,
			     const struct timeline_entry *with)
{
	const struct timeline_entry *lock = timeline_held_lock(timeline, with,
							       with);

	if (!lock || !without->call ||
	    holds(timeline, without, lock->event->object))
		return false;
	for_each_held_lock(own, timeline, without)
		if (own->object == lock->object)
			return false;
	add(evidence, true,
	    phrase("%s() does not take %s", without->site.function,
		   lock->event->text));
	return true;
}

static void add_race(struct evidence *evidence, const struct timeline *timeline,
		     const struct timeline_entry *const sides[2])
{
	const struct finding *finding = timeline->report->finding;
	const struct frame made = stack_site(
		&finding->parties[finding->nr_parties - 1].when.stack);

	for (unsigned int i = 0; i < 2; i++)
		if (!add_missing_lock(evidence, timeline, sides[i],
				      sides[!i]) &&
		    finding->block && made.file && sides[i]->call &&
		    sides[i]->party->access == ACCESS_WRITE &&
		    !timeline_held_lock(timeline, sides[i], sides[i]))
			add(evidence, true,
			    phrase("%s() writes offset %zu of a block from %s() with no lock",
				   sides[i]->site.function,
				   (size_t)(finding->address - finding->block),
				   made.function));
}

/* A stale pointer can be NULL, poisoned or freed when one statement comes to it. */
static void add_victim(struct evidence *evidence, bool is_alone,
		       const struct timeline_entry *entry)
{
	if (entry->call && entry->site.role >= ROLE_MODULE)
		add(evidence, is_alone,
		    phrase("it goes wrong at %s:%u", entry->site.file,
			   entry->site.line));
}

static const struct object *object_of(const struct timeline *timeline,
				      const struct finding *finding)
{
	const struct timeline_entry *entry = timeline->entries;

	if (finding->block || !finding->nr_parties)
		return objects_find(&timeline->objects, finding->block);
	for (unsigned int i = 0; i < timeline->nr_entries; i++)
		if (timeline->entries[i].when->step <=
			    finding->parties[0].when.step &&
		    anchor_equal(timeline->entries[i].when->at,
				 finding->parties[0].when.at))
			entry = &timeline->entries[i];
	return timeline_last_touched(timeline, entry);
}

/*
 * A warning and what follows from it show in the same run, on the same object.
 * The words are the same only if the other finding's own run shows both as well.
 */
static void add_companions(struct evidence *evidence,
			   const struct timeline *timeline)
{
	const struct run_result *result = timeline->report->result;
	const struct finding *own = timeline->report->finding;

	for (const struct finding *other = result->findings;
	     other < result->findings + result->nr_findings; other++) {
		const struct finding *first = other < own ? other : own,
				     *second = other < own ? own : other;

		if (other != own && !strcmp(first->kind, "warning") &&
		    objects_belong_together(object_of(timeline, first),
					    object_of(timeline, second)))
			add(evidence, true,
			    phrase("%s leads to %s", first->signature,
				   second->signature));
	}
}

void evidence_from_trace(struct evidence *evidence,
			 const struct timeline *timeline)
{
	const struct finding *finding = timeline->report->finding;
	const struct timeline_entry *sides[2];
	unsigned int count = 0;

	add_companions(evidence, timeline);
	for (; count < 2 && count < finding->nr_parties &&
	       !party_is_allocator(&finding->parties[count]);
	     count++)
		sides[count] = timeline_party(timeline,
					      &finding->parties[count]);
	if (count == 1)
		add_victim(evidence, true, sides[0]);
	if (count < 2)
		return;

	for (unsigned int i = 2; i--;) {
		if (is_teardown(timeline, sides[i])) {
			add_lifetime(evidence, timeline, sides[i], sides[!i]);
			add_victim(evidence, false, sides[!i]);
			return;
		}
	}
	if (!strcmp(finding->kind, "data-race")) {
		add_race(evidence, timeline, sides);
		add_victim(evidence, false, sides[0]);
		add_victim(evidence, false, sides[1]);
	}
}

void evidence_from_faults(struct evidence *evidence,
			  const struct run_result *result)
{
	struct phrase failed = { "" };

	for (unsigned int i = 0; i < result->nr_events; i++) {
		const struct frame *site;
		struct calls calls;

		if (result->events[i].kind != TRACE_FAULT)
			continue;
		calls_from_stack(&result->events[i].when.stack, &calls);
		site = users_frame(&calls, false);
		if (!site)
			return;
		failed = phrase("%s%s%s:%u", failed.text,
				failed.text[0] ? " and " : "", site->file,
				site->line);
	}
	if (failed.text[0])
		add(evidence, true,
		    phrase("the failure at %s is mishandled", failed.text));
}
