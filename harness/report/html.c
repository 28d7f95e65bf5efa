// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The markup and the script are constant. All else reaches the page as JSON,
 * from which the script makes text nodes, so nobody's text can become markup.
 */
#include "report/html.h"

#include <stdlib.h>

#include "report/brief.h"
#include "report/calls.h"
#include "report/diagram.h"
#include "report/explain.h"
#include "report/json.h"
#include "report/source.h"

/* The page has this many lines on each side of one that it names. */
#define SOURCE_CONTEXT 14

#pragma clang diagnostic ignored "-Wc23-extensions"
/* clang-format off */
static const char page_markup[] = {
#embed "page/page.html" suffix(, 0)
};
static const char page_style[] = {
#embed "page/page.css" suffix(, 0)
};
static const char page_script[] = {
#embed "page/page.js" suffix(, 0)
};
/* clang-format on */

static void add_source(json_t *sources, const struct frame *frame)
{
	json_t *lines = json_object_get(sources, frame->file);
	unsigned int line = frame->line > SOURCE_CONTEXT ?
				    frame->line - SOURCE_CONTEXT :
				    1;

	if (!lines) {
		lines = json_object();
		if (json_object_set_new(sources, frame->file, lines))
			return;
	}
	for (; line <= frame->line + SOURCE_CONTEXT; line++) {
		const char *text = source_line(frame->file, line);
		struct phrase key = phrase("%u", line);

		if (text && !json_object_get(lines, key.text))
			json_object_set_new(lines, key.text, json_text(text));
	}
}

static json_t *row_json(const struct timeline *timeline, const struct row *row,
			int lane, json_t *sources)
{
	static const char *const kinds[] = {
		[ROW_CONTEXT] = "context",     [ROW_CALL] = "call",
		[ROW_STATEMENT] = "statement", [ROW_REMARK] = "remark",
		[ROW_ALERT] = "alert",
	};
	const struct timeline_entry *entry = row->entry;

	if (row->site.file)
		add_source(sources, &row->site);
	return json_pack("{ss si si si si so so*}", "kind", kinds[row->kind],
			 "lane", lane, "step", entry->when->step, "entry",
			 (int)(entry - timeline->entries), "depth", row->depth,
			 "text", json_text(row->text.text), "site",
			 row->site.file ? report_json_frame(&row->site) : NULL);
}

static json_t *tree_json(const struct timeline *timeline, json_t *sources,
			 void (*build)(struct call_tree *,
				       const struct timeline *))
{
	json_t *rows = json_array(), *lanes = json_array();
	struct phrase titles[SIM_MAX_CPUS];
	struct call_tree tree;
	unsigned int nr_lanes;
	int *columns;

	build(&tree, timeline);
	columns = allocate(tree.nr_rows, sizeof(*columns));
	nr_lanes = diagram_columns(&tree, titles, columns);
	for (unsigned int i = 0; i < nr_lanes; i++)
		json_array_append_new(lanes, json_text(titles[i].text));
	for (unsigned int i = 0; i < tree.nr_rows; i++)
		json_array_append_new(rows, row_json(timeline, &tree.rows[i],
						     columns[i], sources));
	free(columns);
	free(tree.rows);
	return json_pack("{so so}", "lanes", lanes, "rows", rows);
}

/* Only named objects and the finding's own get one, counted in entries. */
static json_t *lifetimes_json(const struct timeline *timeline)
{
	const char *name = timeline->names.block.text[0] ?
				   timeline->names.block.text :
				   "the object";
	json_t *lifetimes = json_object();

	for (unsigned int i = 0; i < timeline->nr_entries; i++) {
		const struct timeline_entry *entry = &timeline->entries[i];
		const struct object *object = entry->object;
		struct phrase key;

		if (!entry->event || !object ||
		    (!object->name && object != timeline->subject))
			continue;
		key = phrase("%td", object - timeline->objects.all);
		if (entry->event == object->allocated)
			json_object_set_new(
				lifetimes, key.text,
				json_pack("{so sb si}", "name",
					  json_text(object->name ?: name),
					  "subject",
					  object == timeline->subject,
					  "allocated", i));
		else if (entry->event == object->freed)
			json_object_set_new(json_object_get(lifetimes,
							    key.text),
					    "freed", json_integer(i));
	}
	return lifetimes;
}

static json_t *page_data(const struct timeline *timeline,
			 const char *explanation)
{
	const struct report *report = timeline->report;
	json_t *sources = json_object();

	for (unsigned int i = 0; i < report->finding->nr_parties; i++) {
		struct calls calls;

		calls_from_stack(&report->finding->parties[i].when.stack,
				 &calls);
		while (calls.depth--)
			add_source(sources, &calls.frames[calls.depth]);
	}
	return json_pack("{si so so so so so so so so}", "context",
			 SOURCE_CONTEXT, "message",
			 json_text(explain_message(timeline).text), "finding",
			 report_json_finding(report, 0), "explanation",
			 json_text(explanation), "program",
			 report_json_program(report), "lifetimes",
			 lifetimes_json(timeline), "brief",
			 tree_json(timeline, sources, brief_tree), "full",
			 tree_json(timeline, sources, call_tree_full),
			 "sources", sources);
}

/* Only "<" can end a script element, and JSON has it in strings alone. */
static int write_escaped(const char *bytes, size_t size, void *out)
{
	for (size_t i = 0; i < size; i++)
		if (bytes[i] == '<')
			fputs("\\u003c", out);
		else
			fputc(bytes[i], out);
	return 0;
}

char *html_page(const struct timeline *timeline, const char *explanation)
{
	json_t *data = page_data(timeline, explanation);
	struct text_buffer buffer;
	FILE *out = text_buffer_open(&buffer);

	fprintf(out, "%s<style>\n%s</style>\n", page_markup, page_style);
	fputs("<script id=\"data\" type=\"application/json\">", out);
	json_dump_callback(data, write_escaped, out, JSON_COMPACT);
	fprintf(out, "</script>\n<script>\n%s</script>\n", page_script);
	json_decref(data);
	return text_buffer_close(&buffer);
}
