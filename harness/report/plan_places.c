// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Finds the lines at which a real kernel has to stall or fail to follow a trace. */
#include "report/plan_places.h"

#include <fnmatch.h>

/* The attempts count from 0, and the even ones follow the trace. */
#define FIRST_WIDE_ATTEMPT 1
#define SECOND_WIDE_ATTEMPT 3
#define MAX_LATE_PASS 3
#define EVENTS_OF_A_FINDING 32
/* A run that has too many places is mostly chance, and no kernel would follow it all. */
#define PLACES_OF_A_LONG_RUN 3

static bool is_patchable(const struct frame *frame)
{
	return frame->role == ROLE_TESTED &&
	       !fnmatch("linux/*.c", frame->file, 0);
}

struct frame plan_site(const struct call_stack *stack)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];
	const unsigned int count = symbols_expand(stack, frames);

	for (unsigned int i = 0; i < count; i++)
		if (is_patchable(&frames[i]))
			return frames[i];
	return (struct frame){ 0 };
}

static bool is_at_line(const struct trace_event *event,
		       const struct frame *site)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];
	const unsigned int count = symbols_expand(&event->when.stack, frames);

	for (unsigned int i = 0; i < count; i++)
		if (frames[i].line == site->line && is_patchable(&frames[i]) &&
		    !strcmp(frames[i].file, site->file))
			return true;
	return false;
}

static enum actor actor_at(const struct plan *plan, unsigned int at)
{
	return plan->events[at].when.at.actor;
}

/* Returns the first point from @at on in the same unit that is in the tree's code. */
static unsigned int next_in_tree(const struct plan *plan, unsigned int at)
{
	const struct anchor unit = plan->events[at].when.at;

	for (; at < plan->nr_events; at++) {
		const struct trace_event *event = &plan->events[at];

		if (event->when.at.actor != unit.actor)
			continue;
		if (event->when.at.unit != unit.unit)
			break;
		if ((event->kind == TRACE_POINT ||
		     event->kind == TRACE_LEAVE) &&
		    plan_site(&event->when.stack).file)
			return at;
	}
	return PLAN_NOWHERE;
}

static unsigned int next_of_actor(const struct plan *plan, unsigned int at)
{
	const enum actor actor = actor_at(plan, at);

	while (++at < plan->nr_events)
		if (actor_at(plan, at) == actor)
			return at;
	return PLAN_NOWHERE;
}

/* Returns what first asked for the work that begins at @effect. */
static unsigned int cause_of(const struct plan *plan, unsigned int effect)
{
	unsigned int cause = effect;

	for (unsigned int at = effect; at--;) {
		const struct trace_event *event = &plan->events[at];

		if (event->object != plan->events[effect].object)
			continue;
		if (event->kind == TRACE_EFFECT)
			break;
		if (event->kind == TRACE_CAUSE)
			cause = at;
	}
	return cause;
}

static bool is_released_at(const struct plan *plan, unsigned int at)
{
	for (unsigned int i = 0; i < plan->nr_places; i++)
		if (plan->places[i].type != PLACE_FAULT &&
		    plan->places[i].released == at)
			return true;
	return false;
}

/*
 * Returns the last thing that the reproducer does before a real kernel gets to
 * @at. There, work begins as soon as it is asked for.
 */
static unsigned int last_action_before(const struct plan *plan, unsigned int at)
{
	/* The trace does not say who has woken a kernel thread. */
	enum actor actor = actor_at(plan, at) >= ACTOR_THREAD ?
				   ACTOR_NONE :
				   actor_at(plan, at);

	for (; at; at--) {
		if (actor_at(plan, at) != actor && actor != ACTOR_NONE)
			continue;
		if (plan->begins_step[at] || is_released_at(plan, at))
			break;
		if (actor != ACTOR_NONE &&
		    plan->events[at].kind == TRACE_EFFECT &&
		    cause_of(plan, at) < at) {
			at = cause_of(plan, at) + 1;
			actor = actor_at(plan, at - 1);
		} else if (plan->events[at].kind == TRACE_POINT &&
			   plan->events[at].point == POINT_BEGIN &&
			   !runs_steps(actor)) {
			/* An interrupt has no cause in the trace. */
			actor = ACTOR_NONE;
		}
	}
	return at;
}

/* A pass of a line may have several points, which follow each other. */
static unsigned int count_passes(const struct plan *plan,
				 const struct plan_place *place)
{
	actor_set inside = 0;
	unsigned int passes = 0;

	for (unsigned int at = place->armed; at <= place->passed; at++) {
		const struct trace_event *event = &plan->events[at];
		const actor_set self = actor_bit(event->when.at.actor);

		if ((event->kind != TRACE_POINT && at != place->passed) ||
		    runs_steps(event->when.at.actor) !=
			    runs_steps(place->in.actor))
			continue;
		if (!is_at_line(event, &place->site)) {
			inside &= ~self;
			continue;
		}
		passes += !(inside & self);
		inside |= self;
	}
	return passes ?: 1;
}

/* A stall is likely to matter if it is long, and ends near the finding. */
static double weight_of(const struct plan *plan, const struct plan_place *place)
{
	const unsigned int end = place->released == PLAN_NOWHERE ?
					 plan->nr_events :
					 place->released;

	if (place->type == PLACE_FAULT || place->type == PLACE_ACCESS)
		return plan->nr_events;
	return (double)(end - place->reached) /
	       (plan->nr_events - end + EVENTS_OF_A_FINDING);
}

static void drop_lightest_place(struct plan *plan)
{
	struct plan_place *lightest = plan->places;

	for (unsigned int i = 0; i < plan->nr_places; i++)
		if (weight_of(plan, &plan->places[i]) <
		    weight_of(plan, lightest))
			lightest = &plan->places[i];
	memmove(lightest, lightest + 1,
		(plan->places + --plan->nr_places - lightest) *
			sizeof(*lightest));
	plan->nr_dropped++;
}

static void add_place(struct plan *plan, struct plan_place place)
{
	if (place.passed == PLAN_NOWHERE)
		return;
	if (!place.site.file)
		place.site = plan_site(&plan->events[place.passed].when.stack);
	if (!place.site.file)
		return;
	place.in = plan->events[place.passed].when.at;
	if (plan->nr_places == PLAN_MAX_PLACES)
		drop_lightest_place(plan);
	plan->places[plan->nr_places++] = place;
}

static bool step_has_begun(const struct plan *plan, unsigned int at)
{
	const struct anchor unit = plan->events[at].when.at;

	while (at--)
		if (plan->begins_step[at] &&
		    anchor_equal(plan->events[at].when.at, unit))
			return true;
	return !runs_steps(unit.actor);
}

static void add_delay(struct plan *plan, unsigned int at)
{
	const struct trace_event *event = &plan->events[at];

	if (*event->text || event->point == POINT_EXIT ||
	    event->point == POINT_BEGIN || event->when.at.actor == ACTOR_RCU ||
	    !step_has_begun(plan, at))
		return;
	add_place(plan, (struct plan_place){
				.type = PLACE_DELAY,
				.reached = at,
				.released = next_of_actor(plan, at),
				.passed = next_in_tree(plan, at),
			});
}

static void add_late_start(struct plan *plan, unsigned int at)
{
	const unsigned int cause = cause_of(plan, at);
	unsigned int between = cause;

	while (between < at && !plan->begins_step[between] &&
	       !is_released_at(plan, between))
		between++;
	if (between < at && actor_at(plan, at) < ACTOR_RCU)
		add_place(plan, (struct plan_place){
					.type = PLACE_LATE_START,
					.reached = between - 1,
					.released = at,
					.passed = next_in_tree(plan, at),
				});
}

static void add_need(struct plan *plan, const char *sentence)
{
	json_t *need;
	size_t i;

	json_array_foreach(plan->needs, i, need)
		if (!strcmp(json_string_value(need), sentence))
			return;
	json_array_append_new(plan->needs, json_text(sentence));
}

static void add_fault(struct plan *plan, unsigned int at)
{
	const char *site = plan->events[at].text;

	if (strcmp(site, "kmalloc") != 0 && fnmatch("copy_*_user", site, 0))
		add_need(
			plan,
			phrase("No software driver can be made to have the fault %s.",
			       site)
				.text);
	else if (plan_site(&plan->events[at].when.stack).file)
		add_place(plan, (struct plan_place){ .type = PLACE_FAULT,
						     .reached = at,
						     .released = PLAN_NOWHERE,
						     .passed = at });
	else
		add_need(
			plan,
			phrase("The fault %s strikes outside the tree's own code.",
			       site)
				.text);
}

static unsigned int position_of(const struct plan *plan,
				const struct moment *when)
{
	unsigned int found = PLAN_NOWHERE;

	for (unsigned int at = 0;
	     at < plan->nr_events && plan->events[at].when.step <= when->step;
	     at++)
		if (anchor_equal(plan->events[at].when.at, when->at))
			found = at;
	return found;
}

static bool frees(const struct finding_party *party)
{
	return party->access == ACCESS_FREE;
}

/* KCSAN sees a race only if both accesses are under way at once. A free goes ahead. */
static void add_accesses(struct plan *plan, const struct finding *race)
{
	for (unsigned int i = 2; i--;) {
		const struct moment *when = &race->parties[i].when;
		const unsigned int at = position_of(plan, when);

		if (frees(&race->parties[i]))
			continue;
		add_place(plan, (struct plan_place){
					.type = PLACE_ACCESS,
					.site = plan_site(&when->stack),
					.reached = at,
					.released = PLAN_NOWHERE,
					.passed = at,
				});
	}
}

const char *plan_kind(const struct finding *finding)
{
	/* A race with a free is a use after free, once the other side is late enough. */
	if (!strcmp(finding->kind, "data-race") &&
	    (frees(&finding->parties[0]) || frees(&finding->parties[1])))
		return "use-after-free";
	/* A kernel notices a loop that sleeps only by the task that waits for it. */
	if (!strcmp(finding->kind, "livelock") && finding->nr_parties > 1 &&
	    !fnmatch("waits for *", finding->parties[1].role, 0))
		return "deadlock";
	/* kmemleak tracks no pages, so its silence would mean nothing. */
	if (!strcmp(finding->kind, "memory-leak") &&
	    strstr(finding->message, "a page"))
		return "page-leak";
	/* Of all that C leaves undefined, only this traps in a kernel without UBSAN. */
	if (!strcmp(finding->kind, "undefined-behaviour") &&
	    strstr(finding->message, "division"))
		return "divide-error";
	return finding->kind;
}

/* Returns the access that comes too late, or NULL if the finding has none. */
static const struct moment *late_access(const struct finding *finding)
{
	const char *kind = plan_kind(finding);

	if (!strcmp(kind, "free-while-locked"))
		return &finding->parties[1].when;
	if (!strcmp(kind, "use-after-free") ||
	    !strcmp(kind, "null-dereference"))
		return &finding->parties[frees(&finding->parties[0])].when;
	return NULL;
}

/* Returns where the step or the work that has the event @at begins. */
static unsigned int start_of_unit(const struct plan *plan, unsigned int at)
{
	const struct anchor unit = plan->events[at].when.at;
	unsigned int start = at;

	for (at++; at-- && !plan->begins_step[start];)
		if (anchor_equal(plan->events[at].when.at, unit) &&
		    (runs_steps(unit.actor) ||
		     plan->events[at].kind == TRACE_EFFECT ||
		     plan->events[start].kind != TRACE_EFFECT))
			start = at;
	return start;
}

/* A real kernel does at once what the simulator may have left until the teardown. */
static unsigned int step_before(const struct plan *plan, unsigned int at)
{
	const bool is_step = runs_steps(actor_at(plan, at));

	at = last_action_before(plan, start_of_unit(plan, at));
	while (!is_step && at && !plan->begins_step[at])
		at--;
	return at;
}

static unsigned int first_step_of_tasks(const struct plan *plan)
{
	for (unsigned int at = 0; at < plan->nr_events; at++)
		if (plan->begins_step[at] && actor_is_task(actor_at(plan, at)))
			return at;
	return 0;
}

static void add_wide(struct plan *plan, struct frame site, unsigned int at,
		     unsigned int attempt)
{
	const bool is_repeat =
		plan->nr_places &&
		plan->places[plan->nr_places - 1].type == PLACE_WIDE &&
		plan->places[plan->nr_places - 1].site.line == site.line;

	if (!site.file || at == PLAN_NOWHERE)
		return;
	plan->places[plan->nr_places++] = (struct plan_place){
		.type = PLACE_WIDE,
		.site = site,
		.in = plan->events[at].when.at,
		/* A second pause at one line tries an earlier time. */
		.armed = is_repeat ? first_step_of_tasks(plan) :
				     step_before(plan, at),
		.reached = PLAN_NOWHERE,
		.released = PLAN_NOWHERE,
		.pass = attempt,
	};
}

/* One is at the late access, and one where its actor, or else anyone, last stalled. */
static void add_wide_places(struct plan *plan, const struct finding *finding)
{
	const struct moment *late = late_access(finding);
	const struct plan_place *last = NULL;

	for (unsigned int i = 0; i < plan->nr_places; i++) {
		const struct plan_place *place = &plan->places[i];

		if (place->type != PLACE_FAULT &&
		    (!last || !late || anchor_equal(place->in, late->at) ||
		     !anchor_equal(last->in, late->at)))
			last = place;
	}
	if (last && late)
		add_wide(plan, plan_site(&late->stack), position_of(plan, late),
			 FIRST_WIDE_ATTEMPT);
	if (last)
		add_wide(plan, last->site, last->passed,
			 late ? SECOND_WIDE_ATTEMPT : FIRST_WIDE_ATTEMPT);
}

/* No real kernel would count that far in step with the simulator's background work. */
static void drop_unlikely_places(struct plan *plan)
{
	unsigned int kept = 0;

	for (unsigned int i = 0; i < plan->nr_places; i++)
		if (plan->places[i].type != PLACE_LATE_START ||
		    plan->places[i].pass <= MAX_LATE_PASS)
			plan->places[kept++] = plan->places[i];
	plan->nr_places = kept;
}

static unsigned int count_stalls(const struct plan *plan)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < plan->nr_places; i++)
		count += plan->places[i].type != PLACE_FAULT;
	return count;
}

void plan_find_places(struct plan *plan)
{
	const struct finding *finding = plan->report->finding;

	for (unsigned int at = 0; at < plan->nr_events; at++) {
		if (plan->events[at].kind == TRACE_LEAVE)
			add_delay(plan, at);
		else if (plan->events[at].kind == TRACE_EFFECT)
			add_late_start(plan, at);
		else if (plan->events[at].kind == TRACE_FAULT)
			add_fault(plan, at);
	}
	while (plan->nr_dropped && count_stalls(plan) > PLACES_OF_A_LONG_RUN)
		drop_lightest_place(plan);
	if (finding && !strcmp(finding->kind, "data-race"))
		add_accesses(plan, finding);
	for (unsigned int i = 0; i < plan->nr_places; i++) {
		struct plan_place *place = &plan->places[i];
		unsigned int from = place->passed;

		/* What begins late is armed for the time at which it is asked for. */
		if (place->type == PLACE_LATE_START)
			from = cause_of(plan, place->released);
		else if (place->type == PLACE_DELAY)
			from = place->reached;
		place->armed = last_action_before(plan, from);
		place->pass = place->type == PLACE_ACCESS ?
				      1 :
				      count_passes(plan, place);
	}
	drop_unlikely_places(plan);
	if (finding && strcmp(plan_kind(finding), "data-race") != 0)
		add_wide_places(plan, finding);
}
