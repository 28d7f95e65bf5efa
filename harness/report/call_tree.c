// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * No call or return is traced. Nesting comes from comparing each entry's stack
 * with the last one shown for that actor: frames that differ are new calls.
 */
#include "report/call_tree.h"

#include <stdlib.h>
#include <string.h>

#include "report/calls.h"
#include "report/source.h"

/* Causes may take up to BRIEF_ROWS; lesser entries only fill up to SHORT_ROWS. */
#define BRIEF_ROWS 56
#define SHORT_ROWS 36
#define FULL_ENTRIES 4000
/* Of more calls in a row than LONG_CHAIN, the first and last few are shown. */
#define LONG_CHAIN 6
#define CHAIN_HEAD 2
#define CHAIN_TAIL 3

/* The rows so far have shown this much of one actor. */
struct shown {
	struct calls open;
	/* Rows inside n open calls are indented by indents[n]. */
	unsigned int indents[SYMBOLS_MAX_FRAMES + 1];
	unsigned int unit;
	bool started;
	/* This entry made the row of the last statement. */
	const struct timeline_entry *statement;
};

struct tree_builder {
	struct call_tree *tree;
	const struct report *report;
	const struct timeline_entry *entry;
	/* A brief tree leaves out the middle of a long chain of calls. */
	bool elides;
	struct shown actors[NR_ACTORS + 1];
	/* For these actors, another has had a row since their unit began. */
	actor_set overlapped;
	enum actor last_on_cpu[SIM_MAX_CPUS];
};

static struct shown *shown_of(struct tree_builder *builder)
{
	return &builder->actors[builder->entry->when->at.actor];
}

static void append_row(struct tree_builder *builder, enum row_kind kind,
		       unsigned int depth, const struct frame *site,
		       struct phrase text)
{
	struct call_tree *tree = builder->tree;

	tree->rows = report_grow(tree->rows, tree->nr_rows,
				 sizeof(*tree->rows));
	tree->rows[tree->nr_rows++] = (struct row){
		.kind = kind,
		.entry = builder->entry,
		.depth = depth,
		.site = site ? *site : (struct frame){ 0 },
		.text = text,
	};
	builder->overlapped |= ~actor_bit(builder->entry->when->at.actor);
}

/* Says who runs, if a reader of that CPU's column could not tell. */
static void introduce(struct tree_builder *builder)
{
	const struct moment *when = builder->entry->when;
	enum actor actor = when->at.actor;
	struct shown *shown = shown_of(builder);

	if (actor == ACTOR_ADAPTER)
		return;
	if (!shown->started) {
		struct phrase op = report_op(builder->report, when->at);

		append_row(builder, ROW_CONTEXT, 0, NULL,
			   phrase("%s%s%s",
				  report_context(builder->report, actor).text,
				  op.text[0] ? ": " : "", op.text));
		builder->overlapped &= ~actor_bit(actor);
	} else if (builder->last_on_cpu[when->cpu] != actor) {
		append_row(builder, ROW_CONTEXT, 0, NULL,
			   phrase("%s, continued",
				  report_context(builder->report, actor).text));
	}
	shown->started = true;
	builder->last_on_cpu[when->cpu] = actor;
}

static void add_row(struct tree_builder *builder, enum row_kind kind,
		    unsigned int depth, const struct frame *site,
		    struct phrase text)
{
	introduce(builder);
	append_row(builder, kind, shown_of(builder)->indents[depth], site,
		   text);
}

/* Counts the calls that @calls shares with @open, line for line. */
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
static void descend(struct tree_builder *builder, const struct calls *calls,
		    bool again)
{
	struct shown *shown = shown_of(builder);
	unsigned int depth = common_depth(&shown->open, calls);

	if (again && depth && depth == calls->depth)
		depth--;
	if (depth < calls->depth || calls->depth != shown->open.depth ||
	    (depth && shown->open.frames[depth - 1].line !=
			      calls->frames[depth - 1].line))
		shown->statement = NULL;

	for (const unsigned int first = depth; depth < calls->depth; depth++) {
		const struct frame *frame = &calls->frames[depth];
		const bool elided = builder->elides &&
				    calls->depth - first > LONG_CHAIN &&
				    depth >= first + CHAIN_HEAD &&
				    depth < calls->depth - CHAIN_TAIL;

		if (!elided)
			add_row(builder, ROW_CALL, depth, frame,
				phrase("%s()", frame->function));
		else if (depth == first + CHAIN_HEAD)
			add_row(builder, ROW_CALL, depth, frame, phrase("..."));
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
			       const struct timeline_entry *entry)
{
	const struct timeline_entry *first = shown->statement;

	return first &&
	       !(first->event && entry->event &&
		 first->event->kind == entry->event->kind &&
		 stack_equal(&first->when->stack, &entry->when->stack));
}

static void show_statement(struct tree_builder *builder,
			   const struct calls *calls,
			   const struct frame *primitive)
{
	const struct frame *site = calls_site(calls);
	struct shown *shown = shown_of(builder);

	descend(builder, calls, false);
	if (!site || statement_is_shown(shown, builder->entry))
		return;
	add_row(builder, ROW_STATEMENT, calls->depth, site,
		statement_text(site, primitive));
	shown->statement = builder->entry;
}

static void remark(struct tree_builder *builder, enum row_kind kind,
		   struct phrase text)
{
	const struct calls *open = &shown_of(builder)->open;

	add_row(builder, kind, open->depth, calls_site(open), text);
}

static void show_party(struct tree_builder *builder)
{
	const struct finding_party *party = builder->entry->party;
	unsigned int number = party_number(builder->report, party);
	int length = strlen(party->role);

	if (length > 3 && !strcmp(party->role + length - 3, " by"))
		length -= 3;
	remark(builder, ROW_ALERT,
	       phrase("[%u] %.*s%s%s", number, length, party->role,
		      number == 1 ? ": " : "",
		      number == 1 ? builder->report->finding->kind : ""));
}

static void show_leave(struct tree_builder *builder, const struct calls *calls,
		       const struct frame *primitive)
{
	const struct trace_event *event = builder->entry->event;
	const struct frame *site = calls_site(calls);

	if (!site)
		return;
	if (event->text[0]) {
		show_statement(builder, calls, primitive);
		remark(builder, ROW_REMARK,
		       phrase("waits for %s", event->text));
		return;
	}
	descend(builder, calls, false);
	if (shown_of(builder)->statement)
		remark(builder, ROW_REMARK, phrase("held up in that call"));
	else
		remark(builder, ROW_REMARK,
		       phrase("held up before %s",
			      statement_text(site, primitive).text));
}

static void show_op_end(struct tree_builder *builder)
{
	const struct trace_event *event = builder->entry->event;
	struct shown *shown = shown_of(builder);

	shown->open.depth = 0;
	if (event->text[0])
		remark(builder, ROW_REMARK, report_outcome(event));
	else if (event->value < 0 ||
		 (shown->started &&
		  builder->overlapped & actor_bit(event->when.at.actor)))
		remark(builder, ROW_REMARK,
		       phrase("returns %s", report_outcome(event).text));
	else if (!shown->started)
		introduce(builder);
}

/* Source text says "kfree(obj)"; this says which one. */
static void name_object(struct tree_builder *builder)
{
	const struct object *object = builder->entry->object;
	struct call_tree *tree = builder->tree;
	struct row *row;

	if (!object || !object->name || !tree->nr_rows)
		return;
	row = &tree->rows[tree->nr_rows - 1];
	if ((row->kind == ROW_CALL || row->kind == ROW_STATEMENT) &&
	    row->entry->when->at.actor == builder->entry->when->at.actor &&
	    !strstr(row->text.text, " // "))
		row->text = phrase("%s // %s", row->text.text, object->name);
}

static void show_event(struct tree_builder *builder, const struct calls *calls,
		       const struct frame *primitive)
{
	const struct trace_event *event = builder->entry->event;

	switch (event->kind) {
	case TRACE_OP_END:
		show_op_end(builder);
		break;
	case TRACE_LEAVE:
		show_leave(builder, calls, primitive);
		break;
	case TRACE_NOTE:
		descend(builder, calls, false);
		remark(builder, ROW_REMARK, phrase("%s", event->text));
		break;
	case TRACE_FAULT:
		if (primitive)
			show_statement(builder, calls, primitive);
		else
			descend(builder, calls, false);
		remark(builder, ROW_ALERT, phrase("fault: %s", event->text));
		break;
	case TRACE_DRIVER_CALL:
		descend(builder, calls, true);
		name_object(builder);
		break;
	case TRACE_POINT:
		if (event->point == POINT_BEGIN)
			introduce(builder);
		else
			show_statement(builder, calls, primitive);
		break;
	case TRACE_FREE:
		show_statement(builder, calls, primitive);
		name_object(builder);
		break;
	default:
		show_statement(builder, calls, primitive);
	}
}

static void show_entry(struct tree_builder *builder,
		       const struct timeline_entry *entry)
{
	const struct frame *primitive;
	struct shown *shown;
	struct calls calls;

	builder->entry = entry;
	shown = shown_of(builder);
	if (shown->unit != entry->when->at.unit)
		*shown = (struct shown){ .unit = entry->when->at.unit };

	timeline_calls(builder->tree->timeline, entry, &calls);
	primitive = trim_to_site(&calls);
	if (entry->party) {
		show_statement(builder, &calls, primitive);
		show_party(builder);
	} else {
		show_event(builder, &calls, primitive);
	}
}

/* Before @first, only the entries that are heavier than @weight are shown. */
static void build(struct call_tree *tree, const struct timeline *timeline,
		  enum weight weight, unsigned int first)
{
	struct tree_builder *builder = report_calloc(1, sizeof(*builder));

	*tree = (struct call_tree){ .timeline = timeline };
	builder->tree = tree;
	builder->elides = weight > WEIGHT_BACKGROUND;
	builder->report = timeline->report;
	for (unsigned int i = 0; i < timeline->nr_entries; i++)
		if (timeline->entries[i].weight >= weight + (i < first))
			show_entry(builder, &timeline->entries[i]);
	free(builder);
}

static unsigned int count_rows(const struct timeline *timeline,
			       enum weight weight, unsigned int first)
{
	struct call_tree trial;

	build(&trial, timeline, weight, first);
	free(trial.rows);
	return trial.nr_rows;
}

void call_tree_brief(struct call_tree *tree, const struct timeline *timeline)
{
	enum weight weight = WEIGHT_CAUSE;
	unsigned int first = 0;

	/*
	 * Half of one weight would mislead, as a lock without its unlock does.
	 */
	while (weight > WEIGHT_CONTEXT &&
	       count_rows(timeline, weight - 1, 0) <= SHORT_ROWS)
		weight--;
	while (first < timeline->nr_entries && weight == WEIGHT_CAUSE &&
	       count_rows(timeline, weight, first) > BRIEF_ROWS)
		first += timeline->nr_entries / BRIEF_ROWS + 1;
	build(tree, timeline, weight, first);
}

void call_tree_full(struct call_tree *tree, const struct timeline *timeline)
{
	unsigned int count = timeline->nr_entries;

	build(tree, timeline, WEIGHT_BACKGROUND,
	      count > FULL_ENTRIES ? count - FULL_ENTRIES : 0);
}
