// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/diagram.h"

#include <string.h>

#include "report/wrap.h"

/*
 * A line holds one column's text only, so a long one may run on under the next
 * column. The last column starts between these two, as its text allows.
 */
#define LAST_COLUMN_LEAST 28U
#define LAST_COLUMN_MOST 36U
#define MAX_INDENT 16U
#define HANG 4

struct layout {
	const struct call_tree *tree;
	unsigned int nr_columns;
	unsigned int cpus[SIM_MAX_CPUS];
	/* With a single CPU, these actors have the second column. */
	actor_set moved;
	unsigned int last_left;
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

/*
 * With a single CPU, interrupts and workers move to the right. If that leaves two
 * parties on one side, or nobody on the other, those are parted instead.
 */
static void split_one_cpu(struct layout *layout)
{
	const actor_set tasks = actor_bit(ACTOR_ADAPTER) - 1;
	const struct call_tree *tree = layout->tree;
	actor_set actors = 0, parties = 0, first = 0, first_party = 0;

	for (unsigned int i = 0; i < tree->nr_rows; i++) {
		const struct row *row = &tree->rows[i];

		if (is_on_cpu(row))
			actors |= actor_bit(actor_of(row));
		if (row->entry->party && !party_is_allocator(row->entry->party))
			parties |= actor_bit(actor_of(row));
		first = first ?: actors;
		first_party = first_party ?: parties;
	}
	if (parties != first_party && !(parties & tasks && parties & ~tasks))
		layout->moved = parties & ~first_party;
	else if (actors & tasks && actors & ~tasks)
		layout->moved = ~tasks;
	else
		layout->moved = actors & ~first;
	if (layout->moved)
		layout->cpus[layout->nr_columns++] = layout->cpus[0];
}

static unsigned int column_of(const struct layout *layout,
			      const struct row *row)
{
	unsigned int column = 0;

	if (layout->moved)
		return !!(layout->moved & actor_bit(actor_of(row)));
	while (layout->cpus[column] != row->entry->when->cpu)
		column++;
	return column;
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

static unsigned int indent_of(const struct layout *layout,
			      const struct row *row)
{
	const unsigned int indent = row->depth * layout->indent;

	return indent < MAX_INDENT ? indent : MAX_INDENT;
}

static void place_last_column(struct layout *layout)
{
	layout->last_left = LAST_COLUMN_MOST;
	for (unsigned int i = 0; i < layout->tree->nr_rows; i++) {
		const struct row *row = &layout->tree->rows[i];
		const size_t width = indent_of(layout, row) +
				     strlen(decorate(layout, row).text);

		while (is_on_cpu(row) && layout->nr_columns == 2 &&
		       column_of(layout, row) &&
		       layout->last_left > LAST_COLUMN_LEAST &&
		       layout->last_left + width > REPORT_WIDTH)
			layout->last_left -= 2;
	}
}

static struct layout lay_out(const struct call_tree *tree)
{
	struct layout layout = { .tree = tree };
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

	layout.indent = deepest <= 5 || layout.nr_columns < 2 ? 2 : 1;
	place_last_column(&layout);
	return layout;
}

static unsigned int column_left(const struct layout *layout,
				unsigned int column)
{
	if (!column)
		return 0;
	return column * layout->last_left / (layout->nr_columns - 1);
}

static struct phrase title_of(const struct layout *layout, unsigned int column)
{
	return phrase("CPU%u%s", layout->cpus[column],
		      column && layout->moved ? " too" : "");
}

unsigned int diagram_columns(const struct call_tree *tree,
			     struct phrase titles[SIM_MAX_CPUS], int *columns)
{
	const struct layout layout = lay_out(tree);

	for (unsigned int i = 0; i < layout.nr_columns; i++)
		titles[i] = title_of(&layout, i);
	for (unsigned int i = 0; i < tree->nr_rows; i++)
		columns[i] = is_on_cpu(&tree->rows[i]) ?
				     (int)column_of(&layout, &tree->rows[i]) :
				     -1;
	return layout.nr_columns;
}

static void print_titles(FILE *out, const struct layout *layout, bool rules)
{
	int at = 0;

	for (unsigned int column = 0; column < layout->nr_columns; column++) {
		struct phrase title = title_of(layout, column);

		if (rules)
			memset(title.text, '-', strlen(title.text));
		at += fprintf(out, "%*s%s",
			      (int)column_left(layout, column) - at, "",
			      title.text);
	}
	fputc('\n', out);
}

/* Drops words from the end of a statement or an operation, and says so. */
static struct phrase shorten(struct phrase text, size_t room)
{
	if (strlen(text.text) <= room)
		return text;
	for (size_t length = room; length-- > room / 3;) {
		int open = 0;

		if (text.text[length] != ' ' && text.text[length] != '(')
			continue;
		for (size_t i = 0; i <= length; i++)
			open += (text.text[i] == '(') - (text.text[i] == ')');
		open = open > 0 ? open : 0;
		if (length + strlen(" ...>") + open <= room)
			return phrase("%.*s...%.*s%s", (int)length + 1,
				      text.text, open, "))))))))",
				      text.text[0] == '<' ? ">" : "");
	}
	return text;
}

static void print_row(FILE *out, const struct layout *layout,
		      const struct row *row)
{
	const unsigned int left = column_left(layout, column_of(layout, row)) +
				  indent_of(layout, row);
	struct phrase text = decorate(layout, row);

	if (row->kind != ROW_ALERT && row->kind != ROW_CALL)
		text = shorten(text, REPORT_WIDTH - left);
	wrap_text(out, (struct margins){ left, left + HANG, REPORT_WIDTH },
		  text.text);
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
