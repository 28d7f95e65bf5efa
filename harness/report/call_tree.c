// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/call_tree.h"

#include <fnmatch.h>

#include "base/text.h"
#include "report/source.h"

#define FULL_ENTRIES 4000

/* The outermost call comes first. */
struct path {
	const struct call *calls[SYMBOLS_MAX_FRAMES];
	unsigned int depth;
};

/* The rows so far have shown this much of one actor. */
struct shown {
	struct path open;
	/* Rows inside n open calls are indented by indents[n]. */
	unsigned int indents[SYMBOLS_MAX_FRAMES + 1];
	unsigned int unit, cpu;
	bool started;
	/* This entry made the row of the last statement. */
	const struct timeline_entry *statement;
};

/* This says what the chosen entries need of one call. */
struct call_use {
	bool needed;
	const struct call *only_callee;
};

struct tree_builder {
	struct call_tree *tree;
	const struct report *report;
	const struct timeline_entry *entry;
	/* This is NULL if every call gets a row. */
	struct call_use *uses;
	struct shown actors[NR_ACTORS + 1];
	/* For these actors, another has had a row since their unit began. */
	actor_set overlapped;
	enum actor last_on_cpu[SIM_MAX_CPUS];
};

static struct shown *shown_of(struct tree_builder *builder)
{
	return &builder->actors[builder->entry->when->at.actor];
}

static struct path path_of(const struct timeline *timeline,
			   const struct timeline_entry *entry)
{
	struct path path = { .depth = 0 };
	unsigned int depth = 0;

	for (const struct call *call = entry->call; call; call = call->caller) {
		depth++;
		if (!timeline->hides_callers || call->frame.role >= ROLE_MODULE)
			path.depth = depth;
	}
	/* What never came through the code under test has no callers to hide. */
	path.depth = path.depth ?: depth;
	depth = path.depth;
	for (const struct call *call = entry->call; depth; call = call->caller)
		path.calls[--depth] = call;
	return path;
}

/*
 * A call is needed if something shown happens right in it, if two things shown
 * part in it, or if it is where one layer of code hands over to another.
 */
static void note_uses(struct call_use *uses, const struct path *path)
{
	const struct call *above = NULL;

	for (unsigned int i = 0; i < path->depth; i++) {
		const struct call *call = path->calls[i];
		struct call_use *use = &uses[call->index];

		if (!i || i + 1 == path->depth ||
		    (use->only_callee &&
		     use->only_callee != path->calls[i + 1]))
			use->needed = true;
		else
			use->only_callee = path->calls[i + 1];
		if (call->frame.role == ROLE_PRIMITIVE)
			continue;
		if (above && above->frame.role != call->frame.role)
			uses[above->index].needed = use->needed = true;
		above = call;
	}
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
	struct phrase who = report_context(builder->report, actor);

	if (actor == ACTOR_ADAPTER)
		return;
	if (!shown->started) {
		struct phrase op = report_op(builder->report, when->at);

		append_row(builder, ROW_CONTEXT, 0, NULL,
			   phrase("%s%s%s", who.text, op.text[0] ? ": " : "",
				  op.text));
		builder->overlapped &= ~actor_bit(actor);
	} else if (shown->cpu != when->cpu) {
		append_row(builder, ROW_CONTEXT, 0, NULL,
			   phrase("%s, moved from CPU%u", who.text,
				  shown->cpu));
	} else if (builder->last_on_cpu[when->cpu] != actor) {
		append_row(builder, ROW_CONTEXT, 0, NULL,
			   phrase("%s, continued", who.text));
	}
	shown->started = true;
	shown->cpu = when->cpu;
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

/* The row of "kref_put(&ref, release)" already stands for the call of kref_put(). */
static bool is_the_shown_statement(const struct shown *shown,
				   const struct call *call)
{
	return call->frame.role == ROLE_PRIMITIVE && shown->statement &&
	       shown->statement->call == call->caller &&
	       shown->statement->site.line == call->called_at;
}

/* Adds a row for each call of the current entry that is not open yet. */
static void descend(struct tree_builder *builder)
{
	const struct timeline_entry *entry = builder->entry;
	const struct path path = path_of(builder->tree->timeline, entry);
	struct shown *shown = shown_of(builder);
	bool left_out = false;
	unsigned int depth = 0;

	while (depth < path.depth && depth < shown->open.depth &&
	       path.calls[depth] == shown->open.calls[depth])
		depth++;
	for (; depth < path.depth; depth++) {
		const struct call *call = path.calls[depth];
		struct frame site = call->frame;

		shown->indents[depth + 1] = shown->indents[depth] + 1;
		if (is_the_shown_statement(shown, call))
			continue;
		if (builder->uses && !builder->uses[call->index].needed) {
			shown->indents[depth + 1]--;
			left_out = true;
			continue;
		}
		site.line = depth + 1 < path.depth ?
				    path.calls[depth + 1]->called_at :
				    entry->site.line;
		add_row(builder, ROW_CALL, depth, &site,
			phrase("%s%s()", left_out ? CALLS_LEFT_OUT : "",
			       site.function));
		left_out = false;
	}
	shown->open = path;
}

static struct phrase statement_text(const struct timeline_entry *entry)
{
	struct phrase text = source_statement(&entry->site);
	const size_t target = strcspn(text.text, "=(");

	/* The type in "struct ib_cq *cq = ..." would take the room of the call. */
	if (!fnmatch("+([a-z0-9_]) *[a-z0-9_] = *", text.text, FNM_EXTMATCH) &&
	    text.text[target] == '=') {
		const char *name = memrchr(text.text, ' ', target - 1);

		if (name)
			return phrase("%s", name + strspn(name, " *"));
	}
	if (text.text[0])
		return text;
	if (entry->primitive)
		return phrase("%s()", entry->primitive);
	return phrase("%s:%u", entry->site.file, entry->site.line);
}

static bool statement_is_shown(struct tree_builder *builder)
{
	const struct timeline_entry *shown = shown_of(builder)->statement;

	return shown && shown->statement == builder->entry->statement;
}

static void remark(struct tree_builder *builder, enum row_kind kind,
		   struct phrase text)
{
	add_row(builder, kind, shown_of(builder)->open.depth,
		&builder->entry->site, text);
}

static void show_statement(struct tree_builder *builder)
{
	descend(builder);
	if (!builder->entry->call || statement_is_shown(builder))
		return;
	remark(builder, ROW_STATEMENT, statement_text(builder->entry));
	shown_of(builder)->statement = builder->entry;
}

static bool last_row_is_own(const struct tree_builder *builder)
{
	const struct call_tree *tree = builder->tree;

	return tree->nr_rows &&
	       tree->rows[tree->nr_rows - 1].entry->statement ==
		       builder->entry->statement;
}

/* An alert points at the row above it, so its statement has to be there. */
static void show_alert(struct tree_builder *builder, struct phrase text)
{
	if (statement_is_shown(builder) && !last_row_is_own(builder)) {
		remark(builder, ROW_REMARK, phrase("still in that statement"));
	} else if (builder->entry->is_deferred) {
		descend(builder);
		remark(builder, ROW_REMARK,
		       phrase("frees it, after a grace period"));
	} else {
		show_statement(builder);
	}
	remark(builder, ROW_ALERT, text);
}

static void show_party(struct tree_builder *builder)
{
	const struct timeline *timeline = builder->tree->timeline;
	const struct finding_party *party = builder->entry->party;
	const unsigned int number = party_number(builder->report, party);
	const char *member = timeline->names.member.text;
	struct phrase deed = phrase("%s", party->role);
	const size_t length = strlen(deed.text);

	if (length > 3 && !strcmp(deed.text + length - 3, " by"))
		deed.text[length - 3] = '\0';
	if (party->access != ACCESS_UNKNOWN &&
	    entry_frees(timeline, builder->entry))
		deed = phrase("freed");
	else if (party->access != ACCESS_UNKNOWN && *member)
		deed = phrase("%s of %s", access_name(party->access), member);
	else if (!strcmp(deed.text, "access") && *member)
		deed = phrase("access to %s", member);
	if (number == 1 && !strcmp(deed.text, "noticed"))
		deed = phrase("%s", builder->report->finding->kind);
	else if (number == 1)
		deed = phrase("%s: %s", deed.text,
			      builder->report->finding->kind);
	show_alert(builder, phrase("[%u] %s", number, deed.text));
}

static void show_leave(struct tree_builder *builder)
{
	const struct timeline_entry *entry = builder->entry;

	if (entry->event->text[0]) {
		show_statement(builder);
		remark(builder, ROW_REMARK,
		       phrase("waits for %s", entry->event->text));
		return;
	}
	descend(builder);
	remark(builder, ROW_REMARK,
	       statement_is_shown(builder) ?
		       phrase("held up in that statement") :
		       phrase("held up at %s", statement_text(entry).text));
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
	const struct timeline_entry *entry = builder->entry;
	struct call_tree *tree = builder->tree;
	struct row *row;

	if (!entry->object || !entry->object->name || !last_row_is_own(builder))
		return;
	row = &tree->rows[tree->nr_rows - 1];
	if ((row->kind == ROW_CALL || row->kind == ROW_STATEMENT) &&
	    !strstr(row->text.text, " // "))
		row->text = phrase("%s // %s", row->text.text,
				   entry->object->name);
}

static void show_event(struct tree_builder *builder)
{
	const struct trace_event *event = builder->entry->event;

	switch (event->kind) {
	case TRACE_OP_END:
		show_op_end(builder);
		break;
	case TRACE_LEAVE:
		show_leave(builder);
		break;
	case TRACE_NOTE:
		descend(builder);
		remark(builder, ROW_REMARK, phrase("%s", event->text));
		break;
	case TRACE_FAULT:
		if (builder->entry->primitive)
			show_statement(builder);
		else
			descend(builder);
		remark(builder, ROW_ALERT, phrase("fault: %s", event->text));
		break;
	case TRACE_DRIVER_CALL:
		descend(builder);
		name_object(builder);
		break;
	case TRACE_FREE:
		show_statement(builder);
		name_object(builder);
		break;
	default:
		if (is_point(builder->entry, POINT_BEGIN))
			introduce(builder);
		else
			show_statement(builder);
	}
}

static void show_entry(struct tree_builder *builder,
		       const struct timeline_entry *entry)
{
	struct shown *shown;

	builder->entry = entry;
	shown = shown_of(builder);
	if (shown->unit != entry->when->at.unit)
		*shown = (struct shown){ .unit = entry->when->at.unit };

	if (entry->party)
		show_party(builder);
	else if (entry->milestone)
		show_alert(builder, phrase("%s", entry->milestone));
	else
		show_event(builder);
}

static void build(struct call_tree *tree, const struct timeline *timeline,
		  const bool *chosen, struct call_use *uses)
{
	struct tree_builder *builder = allocate(1, sizeof(*builder));

	*tree = (struct call_tree){ .timeline = timeline };
	builder->tree = tree;
	builder->uses = uses;
	builder->report = timeline->report;
	for (unsigned int i = 0; i < timeline->nr_entries; i++)
		if (chosen[i])
			show_entry(builder, &timeline->entries[i]);
	free(builder);
}

void call_tree_of(struct call_tree *tree, const struct timeline *timeline,
		  const bool *chosen)
{
	struct call_use *uses = allocate(timeline->nr_calls + 1, sizeof(*uses));

	for (unsigned int i = 0; i < timeline->nr_entries; i++) {
		if (chosen[i]) {
			const struct path path = path_of(timeline,
							 &timeline->entries[i]);

			note_uses(uses, &path);
		}
	}
	build(tree, timeline, chosen, uses);
	free(uses);
}

void call_tree_full(struct call_tree *tree, const struct timeline *timeline)
{
	const unsigned int count = timeline->nr_entries;
	bool *chosen = allocate(count + 1, sizeof(*chosen));

	for (unsigned int i = 0; i < count; i++)
		chosen[i] = timeline->entries[i].weight >
			    (i + FULL_ENTRIES < count ? WEIGHT_BACKGROUND :
							WEIGHT_NOISE);
	build(tree, timeline, chosen, NULL);
	free(chosen);
}
