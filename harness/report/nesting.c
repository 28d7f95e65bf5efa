// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * An event is in the same call as the one before it if the callers' lines agree.
 * When the code goes back to an earlier line, some function on the stack has a
 * loop. The source says which, and the calls inside that loop are new ones.
 */
#include "report/nesting.h"

#include <fnmatch.h>

#include "base/text.h"
#include "report/source.h"

#define STATEMENT_MAX_EVENTS 8

/* This is where one actor was at its last entry. */
struct position {
	unsigned int unit;
	struct calls stack;
	const struct call *calls[SYMBOLS_MAX_FRAMES];
	unsigned int statement;
	const struct trace_event *events[STATEMENT_MAX_EVENTS];
	unsigned int nr_events;
};

/* Optimised code can be without a line, which agrees with any. */
static bool lines_agree(const struct frame *a, const struct frame *b)
{
	return a->line == b->line || !a->line || !b->line;
}

static unsigned int common_depth(const struct calls *a, const struct calls *b)
{
	unsigned int depth = 0;

	while (depth < a->depth && depth < b->depth &&
	       !strcmp(a->frames[depth].function, b->frames[depth].function) &&
	       (!depth ||
		lines_agree(&a->frames[depth - 1], &b->frames[depth - 1])))
		depth++;
	return depth;
}

/* A stack that is too deep has lost its outer frames, which the last one had. */
static void restore_callers(struct calls *calls, const struct calls *last)
{
	for (unsigned int lost = 0; calls->depth && lost < last->depth &&
				    lost + calls->depth <= SYMBOLS_MAX_FRAMES;
	     lost++) {
		if (strcmp(last->frames[lost].function,
			   calls->frames[0].function) != 0)
			continue;
		memmove(calls->frames + lost, calls->frames,
			calls->depth * sizeof(*calls->frames));
		memcpy(calls->frames, last->frames,
		       lost * sizeof(*calls->frames));
		calls->depth += lost;
		return;
	}
}

/*
 * A statement starts over when its first event comes again, on another object.
 * Later events can repeat inside one primitive, as it retries or walks a tree.
 */
static bool runs_again(const struct position *at,
		       const struct timeline_entry *entry)
{
	const struct trace_event *event = entry->event;
	const bool happens_once =
		is_event(entry, TRACE_DRIVER_CALL) ||
		(is_event(entry, TRACE_ALLOC) &&
		 !fnmatch("*k*alloc*", entry->primitive ?: "", 0));

	for (unsigned int i = 0;
	     event && i < at->nr_events && (!i || happens_once); i++)
		if (at->events[i]->kind == event->kind &&
		    event->kind != TRACE_LEAVE &&
		    stack_equal(&at->events[i]->when.stack,
				&event->when.stack) &&
		    (at->events[i]->object != event->object || happens_once))
			return true;
	return false;
}

static bool goes_back(const struct frame *from, const struct frame *to)
{
	return to->line && to->line < from->line &&
	       !source_is_one_statement(to, from->line);
}

/* Returns how many of the @depth outer calls go on after a jump backwards. */
static unsigned int depth_of_loop(const struct position *at,
				  const struct calls *calls, unsigned int depth)
{
	while (depth && !source_may_loop(&calls->frames[depth - 1],
					 at->stack.frames[depth - 1].line))
		depth--;
	return depth;
}

static const struct call *add_call(struct timeline *timeline,
				   const struct position *at,
				   const struct calls *calls,
				   unsigned int depth)
{
	struct call *call = allocate(1, sizeof(*call));

	*call = (struct call){
		.caller = depth ? at->calls[depth - 1] : NULL,
		.frame = calls->frames[depth],
		.called_at = depth ? calls->frames[depth - 1].line : 0,
		.index = timeline->nr_calls,
	};
	timeline->calls = report_grow(timeline->calls, timeline->nr_calls,
				      sizeof(struct call *));
	timeline->calls[timeline->nr_calls++] = call;
	return call;
}

/* Gives the frames of @entry down to its site, and notes its primitive. */
static void read_stack(struct timeline_entry *entry, const struct position *at,
		       struct calls *calls)
{
	const struct frame *site;
	unsigned int depth;

	calls->depth = 0;
	if (entry->is_deferred)
		return;
	calls_from_stack(&entry->when->stack, calls);
	if (entry->when->stack.depth == STACK_MAX_FRAMES)
		restore_callers(calls, &at->stack);
	if (is_event(entry, TRACE_DRIVER_CALL))
		calls_drop_helpers(calls);
	site = calls_site(calls);
	depth = site ? site - calls->frames + 1 : 0;
	if (depth < calls->depth)
		entry->primitive = calls->frames[depth].function;
	calls->depth = depth;
}

static void assign(struct timeline *timeline, struct timeline_entry *entry,
		   struct position *at)
{
	bool same_statement = false;
	unsigned int depth;
	struct calls calls;

	if (at->unit != entry->when->at.unit)
		at->stack.depth = 0;
	at->unit = entry->when->at.unit;
	read_stack(entry, at, &calls);

	depth = common_depth(&at->stack, &calls);
	if (depth) {
		const struct frame *from = &at->stack.frames[depth - 1],
				   *to = &calls.frames[depth - 1];

		same_statement = depth == calls.depth &&
				 depth == at->stack.depth &&
				 from->line == to->line;
		if (same_statement ? runs_again(at, entry) :
				     goes_back(from, to)) {
			same_statement = false;
			depth = depth_of_loop(at, &calls, depth);
		}
	}
	for (; depth < calls.depth; depth++)
		at->calls[depth] = add_call(timeline, at, &calls, depth);
	at->stack = calls;

	if (!same_statement) {
		at->statement = entry - timeline->entries + 1;
		at->nr_events = 0;
	}
	if (entry->event && at->nr_events < STATEMENT_MAX_EVENTS)
		at->events[at->nr_events++] = entry->event;
	entry->statement = at->statement;
	if (depth) {
		entry->call = at->calls[depth - 1];
		entry->site = calls.frames[depth - 1];
	}
}

void nesting_assign(struct timeline *timeline)
{
	struct position *actors = allocate(NR_ACTORS + 1, sizeof(*actors));

	for (unsigned int i = 0; i < timeline->nr_entries; i++)
		assign(timeline, &timeline->entries[i],
		       &actors[timeline->entries[i].when->at.actor]);
	free(actors);
}
