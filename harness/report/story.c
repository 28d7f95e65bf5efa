// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * No call or return is traced. Nesting comes from comparing each beat's stack
 * with the last one shown for that actor: frames that differ are new calls.
 */
#include "report/story.h"

#include <stdlib.h>
#include <string.h>

#include "report/calls.h"
#include "report/source.h"

/* Causes may take up to BRIEF_ROWS; lesser beats only fill up to SHORT_ROWS. */
#define BRIEF_ROWS 56
#define SHORT_ROWS 36
#define FULL_BEATS 4000
/* Of more calls in a row than LONG_CHAIN, the first and last few are shown. */
#define LONG_CHAIN 6
#define CHAIN_HEAD 2
#define CHAIN_TAIL 3

/* What the rows so far have shown of one actor. */
struct shown {
	struct calls open;
	/* How far the rows inside that many open calls are indented. */
	unsigned int indents[SYMBOLS_MAX_FRAMES + 1];
	unsigned int unit;
	bool started;
	/* The beat that made the last statement's row. */
	const struct beat *statement;
};

struct teller {
	struct story *story;
	const struct report *report;
	const struct beat *beat;
	/* Leaves out the middle of a long chain of calls. */
	bool elides;
	struct shown actors[NR_ACTORS + 1];
	/* For these actors, another has had a row since their unit began. */
	actor_set overlapped;
	enum actor last_on_cpu[SIM_MAX_CPUS];
};

static struct shown *shown_of(struct teller *teller)
{
	return &teller->actors[teller->beat->when->at.actor];
}

static void append_row(struct teller *teller, enum row_kind kind,
		       unsigned int depth, const struct frame *site,
		       struct phrase text)
{
	struct story *story = teller->story;

	story->rows = report_grow(story->rows, story->nr_rows,
				  sizeof(*story->rows));
	story->rows[story->nr_rows++] = (struct row){
		.kind = kind,
		.beat = teller->beat,
		.depth = depth,
		.site = site ? *site : (struct frame){ 0 },
		.text = text,
	};
	teller->overlapped |= ~actor_bit(teller->beat->when->at.actor);
}

/* Says who runs, if a reader of that CPU's column could not tell. */
static void introduce(struct teller *teller)
{
	const struct moment *when = teller->beat->when;
	enum actor actor = when->at.actor;
	struct shown *shown = shown_of(teller);

	if (actor == ACTOR_ADAPTER)
		return;
	if (!shown->started) {
		struct phrase op = report_op(teller->report, when->at);

		append_row(teller, ROW_CONTEXT, 0, NULL,
			   phrase("%s%s%s",
				  report_context(teller->report, actor).text,
				  op.text[0] ? ": " : "", op.text));
		teller->overlapped &= ~actor_bit(actor);
	} else if (teller->last_on_cpu[when->cpu] != actor) {
		append_row(teller, ROW_CONTEXT, 0, NULL,
			   phrase("%s, continued",
				  report_context(teller->report, actor).text));
	}
	shown->started = true;
	teller->last_on_cpu[when->cpu] = actor;
}

static void add_row(struct teller *teller, enum row_kind kind,
		    unsigned int depth, const struct frame *site,
		    struct phrase text)
{
	introduce(teller);
	append_row(teller, kind, shown_of(teller)->indents[depth], site, text);
}

/* How many of @calls are the same calls, from the same lines, as @open. */
static unsigned int common_depth(const struct calls *open,
				 const struct calls *calls)
{
	unsigned int depth = 0;

	while (depth < open->depth && depth < calls->depth &&
	       !strcmp(open->frames[depth].function,
		       calls->frames[depth].function) &&
	       (!depth ||
		open->frames[depth - 1].line == calls->frames[depth - 1].line))
		depth++;
	return depth;
}

/* Adds the calls that are new; @again counts the innermost as new anyway. */
static void descend(struct teller *teller, const struct calls *calls,
		    bool again)
{
	struct shown *shown = shown_of(teller);
	unsigned int depth = common_depth(&shown->open, calls);

	if (again && depth && depth == calls->depth)
		depth--;
	if (depth < calls->depth || calls->depth != shown->open.depth ||
	    (depth && shown->open.frames[depth - 1].line !=
			      calls->frames[depth - 1].line))
		shown->statement = NULL;

	for (const unsigned int first = depth; depth < calls->depth; depth++) {
		const struct frame *frame = &calls->frames[depth];
		const bool elided = teller->elides &&
				    calls->depth - first > LONG_CHAIN &&
				    depth >= first + CHAIN_HEAD &&
				    depth < calls->depth - CHAIN_TAIL;

		if (!elided)
			add_row(teller, ROW_CALL, depth, frame,
				phrase("%s()", frame->function));
		else if (depth == first + CHAIN_HEAD)
			add_row(teller, ROW_CALL, depth, frame, phrase("..."));
		shown->indents[depth + 1] = shown->indents[depth] + !elided;
	}
	shown->open = *calls;
}

/* The primitive that @calls end in, if any, is just past their depth. */
static const struct frame *trim_to_site(struct calls *calls)
{
	const struct frame *site = calls_site(calls);
	unsigned int depth = calls->depth;

	calls->depth = site ? site - calls->frames + 1 : 0;
	return calls->depth < depth ? &calls->frames[calls->depth] : NULL;
}

static struct phrase statement_text(const struct frame *site,
				    const struct frame *primitive)
{
	struct phrase text = source_statement(site);

	if (text.text[0])
		return text;
	if (primitive)
		return phrase("%s()", primitive->function);
	return phrase("%s:%u", site->file, site->line);
}

/* One statement makes several events, but the same event twice is two turns. */
static bool statement_is_shown(const struct shown *shown,
			       const struct beat *beat)
{
	const struct beat *first = shown->statement;

	return first && !(first->event && beat->event &&
			  first->event->kind == beat->event->kind &&
			  stack_equal(&first->when->stack, &beat->when->stack));
}

static void tell_statement(struct teller *teller, const struct calls *calls,
			   const struct frame *primitive)
{
	const struct frame *site = calls_site(calls);
	struct shown *shown = shown_of(teller);

	descend(teller, calls, false);
	if (!site || statement_is_shown(shown, teller->beat))
		return;
	add_row(teller, ROW_STATEMENT, calls->depth, site,
		statement_text(site, primitive));
	shown->statement = teller->beat;
}

static void remark(struct teller *teller, enum row_kind kind,
		   struct phrase text)
{
	const struct calls *open = &shown_of(teller)->open;

	add_row(teller, kind, open->depth, calls_site(open), text);
}

static void tell_party(struct teller *teller)
{
	const struct finding_party *party = teller->beat->party;
	unsigned int number = party_number(teller->report, party);
	int length = strlen(party->role);

	if (length > 3 && !strcmp(party->role + length - 3, " by"))
		length -= 3;
	remark(teller, ROW_ALERT,
	       phrase("[%u] %.*s%s%s", number, length, party->role,
		      number == 1 ? ": " : "",
		      number == 1 ? teller->report->finding->kind : ""));
}

static void tell_leave(struct teller *teller, const struct calls *calls,
		       const struct frame *primitive)
{
	const struct trace_event *event = teller->beat->event;
	const struct frame *site = calls_site(calls);

	if (!site)
		return;
	if (event->text[0]) {
		tell_statement(teller, calls, primitive);
		remark(teller, ROW_REMARK, phrase("waits for %s", event->text));
		return;
	}
	descend(teller, calls, false);
	if (shown_of(teller)->statement)
		remark(teller, ROW_REMARK, phrase("held up in that call"));
	else
		remark(teller, ROW_REMARK,
		       phrase("held up before %s",
			      statement_text(site, primitive).text));
}

static void tell_op_end(struct teller *teller)
{
	const struct trace_event *event = teller->beat->event;
	struct shown *shown = shown_of(teller);

	shown->open.depth = 0;
	if (event->text[0])
		remark(teller, ROW_REMARK, report_outcome(event));
	else if (event->value < 0 ||
		 (shown->started &&
		  teller->overlapped & actor_bit(event->when.at.actor)))
		remark(teller, ROW_REMARK,
		       phrase("returns %s", report_outcome(event).text));
	else if (!shown->started)
		introduce(teller);
}

/* Source text says "kfree(obj)"; this says which one. */
static void name_object(struct teller *teller)
{
	const struct object *object = teller->beat->object;
	struct story *story = teller->story;
	struct row *row;

	if (!object || !object->name || !story->nr_rows)
		return;
	row = &story->rows[story->nr_rows - 1];
	if ((row->kind == ROW_CALL || row->kind == ROW_STATEMENT) &&
	    row->beat->when->at.actor == teller->beat->when->at.actor &&
	    !strstr(row->text.text, " // "))
		row->text = phrase("%s // %s", row->text.text, object->name);
}

static void tell_event(struct teller *teller, const struct calls *calls,
		       const struct frame *primitive)
{
	const struct trace_event *event = teller->beat->event;

	switch (event->kind) {
	case TRACE_OP_END:
		tell_op_end(teller);
		break;
	case TRACE_LEAVE:
		tell_leave(teller, calls, primitive);
		break;
	case TRACE_NOTE:
		descend(teller, calls, false);
		remark(teller, ROW_REMARK, phrase("%s", event->text));
		break;
	case TRACE_FAULT:
		if (primitive)
			tell_statement(teller, calls, primitive);
		else
			descend(teller, calls, false);
		remark(teller, ROW_ALERT, phrase("fault: %s", event->text));
		break;
	case TRACE_DRIVER_CALL:
		descend(teller, calls, true);
		name_object(teller);
		break;
	case TRACE_POINT:
		if (event->point == POINT_BEGIN)
			introduce(teller);
		else
			tell_statement(teller, calls, primitive);
		break;
	case TRACE_FREE:
		tell_statement(teller, calls, primitive);
		name_object(teller);
		break;
	default:
		tell_statement(teller, calls, primitive);
	}
}

static void tell_beat(struct teller *teller, const struct beat *beat)
{
	const struct frame *primitive;
	struct shown *shown;
	struct calls calls;

	teller->beat = beat;
	shown = shown_of(teller);
	if (shown->unit != beat->when->at.unit)
		*shown = (struct shown){ .unit = beat->when->at.unit };

	timeline_calls(teller->story->timeline, beat, &calls);
	primitive = trim_to_site(&calls);
	if (beat->party) {
		tell_statement(teller, &calls, primitive);
		tell_party(teller);
	} else {
		tell_event(teller, &calls, primitive);
	}
}

/* Of the beats before @first, only those heavier than @weight are told. */
static void tell(struct story *story, const struct timeline *timeline,
		 enum weight weight, unsigned int first)
{
	struct teller *teller = report_calloc(1, sizeof(*teller));

	*story = (struct story){ .timeline = timeline };
	teller->story = story;
	teller->elides = weight > WEIGHT_BACKGROUND;
	teller->report = timeline->report;
	for (unsigned int i = 0; i < timeline->nr_beats; i++)
		if (timeline->beats[i].weight >= weight + (i < first))
			tell_beat(teller, &timeline->beats[i]);
	free(teller);
}

static unsigned int count_rows(const struct timeline *timeline,
			       enum weight weight, unsigned int first)
{
	struct story trial;

	tell(&trial, timeline, weight, first);
	free(trial.rows);
	return trial.nr_rows;
}

void story_tell_briefly(struct story *story, const struct timeline *timeline)
{
	enum weight weight = WEIGHT_CAUSE;
	unsigned int first = 0;

	/* Half a lesser class would mislead: a lock shown without its unlock. */
	while (weight > WEIGHT_CONTEXT &&
	       count_rows(timeline, weight - 1, 0) <= SHORT_ROWS)
		weight--;
	while (first < timeline->nr_beats && weight == WEIGHT_CAUSE &&
	       count_rows(timeline, weight, first) > BRIEF_ROWS)
		first += timeline->nr_beats / BRIEF_ROWS + 1;
	tell(story, timeline, weight, first);
}

void story_tell_fully(struct story *story, const struct timeline *timeline)
{
	unsigned int count = timeline->nr_beats;

	tell(story, timeline, WEIGHT_BACKGROUND,
	     count > FULL_BEATS ? count - FULL_BEATS : 0);
}
