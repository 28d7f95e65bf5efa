// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/timeline.h"

#include "base/text.h"
#include "report/nesting.h"
#include "report/relevance.h"

bool party_is_allocator(const struct finding_party *party)
{
	return !strcmp(party->role, "allocated by");
}

bool entry_frees(const struct timeline *timeline,
		 const struct timeline_entry *entry)
{
	const struct finding *finding = timeline->report->finding;

	if (entry->party == finding->parties &&
	    (strstr(finding->kind, "free-while-") ||
	     !strcmp(finding->kind, "double-free")))
		return true;
	/* ThreadSanitizer remembers an earlier free only as a write. */
	if (entry->party->access == ACCESS_WRITE && timeline->subject &&
	    timeline->subject->freed)
		return timeline->subject->freed->when.step ==
			       entry->when->step &&
		       (!entry->call || entry->primitive);
	return entry->party->access == ACCESS_FREE ||
	       !strcmp(entry->party->role, "freed by");
}

bool call_is_within(const struct call *inner, const struct call *outer)
{
	while (inner && inner != outer)
		inner = inner->caller;
	return inner;
}

struct timeline_entry *timeline_party(const struct timeline *timeline,
				      const struct finding_party *party)
{
	struct timeline_entry *entry = timeline->entries;

	while (entry->party != party)
		entry++;
	return entry;
}

struct timeline_entry *timeline_cause(const struct timeline *timeline,
				      const struct timeline_entry *entry)
{
	const struct trace_event *effect = NULL;

	for (size_t i = entry - timeline->entries; i--;) {
		struct timeline_entry *earlier = &timeline->entries[i];

		if (effect && is_event(earlier, TRACE_CAUSE) &&
		    earlier->event->object == effect->object)
			return earlier;
		if (!effect && is_event(earlier, TRACE_EFFECT) &&
		    anchor_equal(earlier->when->at, entry->when->at))
			effect = earlier->event;
	}
	return NULL;
}

const struct object *timeline_last_touched(const struct timeline *timeline,
					   const struct timeline_entry *entry)
{
	for (size_t i = entry - timeline->entries; i--;) {
		const struct timeline_entry *earlier = &timeline->entries[i];

		if (earlier->object && earlier->object->name &&
		    anchor_equal(earlier->when->at, entry->when->at))
			return earlier->object;
	}
	return NULL;
}

struct timeline_entry *timeline_held_lock(const struct timeline *timeline,
					  const struct timeline_entry *entry,
					  const struct timeline_entry *from)
{
	for (size_t i = from - timeline->entries; i--;) {
		struct timeline_entry *lock = &timeline->entries[i];

		if (is_event(lock, TRACE_LOCK) &&
		    lock->when->at.actor == entry->when->at.actor &&
		    (!lock->partner || lock->partner > entry))
			return lock;
	}
	return NULL;
}

static void pair_locks(struct timeline *timeline)
{
	for (unsigned int i = 0; i < timeline->nr_entries; i++) {
		struct timeline_entry *unlock = &timeline->entries[i];

		for (unsigned int j = i; is_event(unlock, TRACE_UNLOCK) &&
					 !unlock->partner && j--;) {
			struct timeline_entry *lock = &timeline->entries[j];

			if (is_event(lock, TRACE_LOCK) && !lock->partner &&
			    lock->event->object == unlock->event->object &&
			    lock->when->at.actor == unlock->when->at.actor) {
				lock->partner = unlock;
				unlock->partner = lock;
			}
		}
	}
}

/* Says whether the two stacks part in one function, with @a further down in it. */
static bool is_further_down(const struct call_stack *a,
			    const struct call_stack *b)
{
	struct calls first, second;

	calls_from_stack(a, &first);
	calls_from_stack(b, &second);
	for (unsigned int i = 0;
	     i < first.depth && i < second.depth &&
	     !strcmp(first.frames[i].function, second.frames[i].function);
	     i++)
		if (first.frames[i].line != second.frames[i].line)
			return first.frames[i].line > second.frames[i].line;
	return false;
}

static bool ended_the_run(const struct report *report)
{
	const struct run_result *result = report->result;

	return !report->finding->is_survivable ||
	       (result->nr_events &&
		result->events[result->nr_events - 1].when.step ==
			report->finding->parties[0].when.step &&
		!report->finding->known);
}

/*
 * Returns the index for @party. A step can hold several events, none of which is
 * the party's own access, so within its step the order of the source decides.
 */
static unsigned int place_of(const struct timeline *timeline,
			     const struct finding_party *party)
{
	const struct moment *when = &party->when;
	const bool is_last = party == timeline->report->finding->parties &&
			     ended_the_run(timeline->report);
	unsigned int place = 0;

	for (; place < timeline->nr_entries; place++) {
		const struct timeline_entry *entry = &timeline->entries[place];

		if (entry->when->step > when->step)
			break;
		if (entry->when->step < when->step || is_last ||
		    !anchor_equal(entry->when->at, when->at) ||
		    is_event(entry, TRACE_POINT))
			continue;
		if (is_event(entry, TRACE_LEAVE) ||
		    is_event(entry, TRACE_OP_END) ||
		    is_further_down(&entry->when->stack, &when->stack))
			break;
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

/* A step that starts with a free outside all kernel code is that of kfree_rcu(). */
static bool is_deferred(const struct timeline *timeline, unsigned int place)
{
	const struct moment *when = timeline->entries[place].when;

	while (place--) {
		const struct timeline_entry *entry = &timeline->entries[place];

		if (entry->when->step != when->step)
			break;
		if (is_point(entry, POINT_KFREE) &&
		    anchor_equal(entry->when->at, when->at))
			return !stack_site(&entry->when->stack).file &&
			       timeline_cause(timeline, entry);
	}
	return false;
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
	timeline->entries[place].is_deferred = is_deferred(timeline, place);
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

void timeline_build(struct timeline *timeline, const struct report *report)
{
	const struct run_result *result = report->result;
	const struct finding *finding = report->finding;

	*timeline = (struct timeline){ .report = report };
	objects_gather(&timeline->objects, result);
	timeline->entries = allocate(result->nr_events + FINDING_MAX_PARTIES,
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

	timeline->hides_callers = is_all_in_tested_code(finding);
	timeline->subject = objects_find(&timeline->objects, finding->block);
	for (unsigned int i = finding->nr_parties; i--;)
		insert_party(timeline, &finding->parties[i]);
	pair_locks(timeline);
	nesting_assign(timeline);
	relevance_weigh(timeline);
}

void timeline_release(struct timeline *timeline)
{
	for (unsigned int i = 0; i < timeline->nr_calls; i++)
		free(timeline->calls[i]);
	free(timeline->calls);
	free(timeline->objects.all);
	free(timeline->entries);
}
