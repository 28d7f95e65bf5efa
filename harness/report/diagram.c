// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/diagram.h"

#include <string.h>

#include "report/wrap.h"

/*
 * A line holds one column's text only, so columns may overlap. More than two
 * do, since function names do not fit in a third of the page.
 */
#define TWO_COLUMN_WIDTH 37
#define NARROW_WIDTH 29
#define HANG 4

struct layout {
	const struct call_tree *tree;
	unsigned int nr_columns;
	unsigned int cpus[SIM_MAX_CPUS];
	/* With a single CPU, this actor has the first column to itself. */
	enum actor apart;
	unsigned int width;
	unsigned int indent;
};

static enum actor actor_of(const struct row *row)
{
	return row->entry->when->at.actor;
}

static bool is_on_cpu(const struct row *row)
{
	return actor_of(row) != ACTOR_ADAPTER;
}

/* With a single CPU, all but the first actor move to the right. */
static void split_one_cpu(struct layout *layout)
{
	const struct call_tree *tree = layout->tree;
	enum actor first = ACTOR_NONE;

	for (unsigned int i = 0; i < tree->nr_rows; i++) {
		const struct row *row = &tree->rows[i];

		if (!is_on_cpu(row))
			continue;
		if (first == ACTOR_NONE)
			first = actor_of(row);
		if (actor_of(row) != first)
			layout->apart = first;
	}
	if (layout->apart != ACTOR_NONE)
		layout->cpus[layout->nr_columns++] = layout->cpus[0];
}

static struct layout lay_out(const struct call_tree *tree)
{
	struct layout layout = { .tree = tree, .apart = ACTOR_NONE };
	unsigned int used = 0, deepest = 0;

	for (unsigned int i = 0; i < tree->nr_rows; i++) {
		const struct row *row = &tree->rows[i];

		if (is_on_cpu(row))
			used |= 1U << row->entry->when->cpu;
		if (row->depth > deepest)
			deepest = row->depth;
	}
	for (unsigned int cpu = 0; cpu < SIM_MAX_CPUS; cpu++)
		if (used & (1U << cpu))
			layout.cpus[layout.nr_columns++] = cpu;
	if (layout.nr_columns == 1)
		split_one_cpu(&layout);

	layout.width = layout.nr_columns < 2  ? REPORT_WIDTH :
		       layout.nr_columns == 2 ? TWO_COLUMN_WIDTH :
						NARROW_WIDTH;
	layout.indent = 2 * deepest <= layout.width / 4 ? 2 : 1;
	return layout;
}

static unsigned int column_left(const struct layout *layout,
				unsigned int column)
{
	if (!column)
		return 0;
	return column * (REPORT_WIDTH - layout->width) /
	       (layout->nr_columns - 1);
}

static unsigned int column_of(const struct layout *layout,
			      const struct row *row)
{
	unsigned int column = 0;

	if (layout->apart != ACTOR_NONE)
		return actor_of(row) != layout->apart;
	while (layout->cpus[column] != row->entry->when->cpu)
		column++;
	return column;
}

static void print_titles(FILE *out, const struct layout *layout, bool rules)
{
	int at = 0;

	for (unsigned int column = 0; column < layout->nr_columns; column++) {
		struct phrase title = phrase(
			"CPU%u%s", layout->cpus[column],
			column && layout->apart != ACTOR_NONE ? " too" : "");

		if (rules)
			memset(title.text, '-', strlen(title.text));
		at += fprintf(out, "%*s%s",
			      (int)column_left(layout, column) - at, "",
			      title.text);
	}
	fputc('\n', out);
}

static struct phrase decorate(const struct layout *layout,
			      const struct row *row)
{
	switch (row->kind) {
	case ROW_CONTEXT:
		if (layout->nr_columns > 2)
			return phrase("<CPU%u %s>", row->entry->when->cpu,
				      row->text.text);
		return phrase("<%s>", row->text.text);
	case ROW_REMARK:
		return phrase("// %s", row->text.text);
	case ROW_ALERT:
		return phrase("^^ %s", row->text.text);
	case ROW_CALL:
	case ROW_STATEMENT:
		break;
	}
	return row->text;
}

static void print_row(FILE *out, const struct layout *layout,
		      const struct row *row)
{
	unsigned int left = column_left(layout, column_of(layout, row));
	unsigned int indent = row->depth * layout->indent;

	if (indent > layout->width / 2)
		indent = layout->width / 2;
	wrap_text(out,
		  (struct margins){ left + indent, left + indent + HANG,
				    left + layout->width },
		  decorate(layout, row).text);
}

/* The adapter is on no CPU, so what it does goes across the page. */
static void print_adapter_row(FILE *out, const struct row *row)
{
	struct phrase text = phrase("~~~ adapter: %s ~~~", row->text.text);
	size_t length = strlen(text.text);

	wrap_printf(out,
		    length < REPORT_WIDTH ? (REPORT_WIDTH - length) / 2 : 0,
		    HANG, "%s", text.text);
}

void diagram_print(FILE *out, const struct call_tree *tree)
{
	struct layout layout = lay_out(tree);

	print_titles(out, &layout, false);
	print_titles(out, &layout, true);
	for (unsigned int i = 0; i < tree->nr_rows; i++)
		if (is_on_cpu(&tree->rows[i]))
			print_row(out, &layout, &tree->rows[i]);
		else
			print_adapter_row(out, &tree->rows[i]);
}
