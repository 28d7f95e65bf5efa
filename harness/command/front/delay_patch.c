// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Writes the patch that puts a plan's delays and faults into the tree. */
#include "command/front/export.h"
#include "command/front/places.h"
#include "command/front/process.h"
#include "command/front/statement.h"

#define HEADER "include/linux/repro.h"
#define CONTEXT_LINES 12

static const char *tree_text(const struct code *code, const char *path)
{
	const char *patched = format("%s/b/%s", code->series ?: "", path);

	return file_text(code->series && exists(patched) ?
				 patched :
				 format("%s/%s", code->tree, path));
}

/* The first item is empty, so that the index is the number of the line. */
static struct strings lines_of(const char *text)
{
	char *rest = format("\n%s", text), *line;
	struct strings lines = { 0 };

	while ((line = strsep(&rest, "\n")))
		strings_add(&lines, line + strspn(line, " \t"));
	return lines;
}

static unsigned int likeness(const struct strings *old, unsigned int from,
			     const struct strings *new, unsigned int to)
{
	unsigned int same = 1;

	for (int by = -CONTEXT_LINES; by <= CONTEXT_LINES; by++)
		same += from + by < old->count && to + by < new->count &&
			!strcmp(old->items[from + by], new->items[to + by]);
	return strcmp(old->items[from], new->items[to]) ? 0 : same;
}

/*
 * Returns where a line is once a fix has been applied. For one that the fix has
 * changed, that is the next line which it has kept.
 */
static unsigned int follow_line(const char *before, const char *after,
				unsigned int line)
{
	const struct strings old = lines_of(before), new = lines_of(after);
	unsigned int best = 0, found = 1;

	if (!strcmp(before, after))
		return line;
	for (; best <= CONTEXT_LINES / 4 && line < old.count; line++) {
		for (unsigned int to = 1;
		     to < new.count &&strlen(old.items[line]) > 1; to++) {
			if (likeness(&old, line, &new, to) > best) {
				best = likeness(&old, line, &new, to);
				found = to;
			}
		}
	}
	return found;
}

static int compare_places(const void *a, const void *b)
{
	return number_of(*(json_t *const *)b, "line") -
	       number_of(*(json_t *const *)a, "line");
}

static const char *call_of(const json_t *place)
{
	return format("repro_%s(%d, REPRO_%s)", export_place_word(place),
		      number_of(place, "number"),
		      json_is_true(json_object_get(place, "in_syscall")) ?
			      "SYSCALL" :
			      "BACKGROUND");
}

static const char *with_places(const struct export *export, const char *path)
{
	json_t *places = json_object_get(export_plan(export), "places"), *place;
	json_t **here = allocate(json_array_size(places), sizeof(json_t *));
	const char *text = tree_text(&export->code, path), *include;
	size_t count = 0, i;

	json_array_foreach(places, i, place) {
		if (strcmp(text_of(place, "file"), path) != 0)
			continue;
		json_object_set_new(place, "number",
				    json_integer((json_int_t)i + 1));
		json_object_set_new(place, "line",
				    json_integer(follow_line(
					    tree_text(&export->planned, path),
					    text, number_of(place, "line"))));
		here[count++] = place;
	}
	/* An insertion moves the lines after it, so the last comes first. */
	qsort(here, count, sizeof(json_t *), compare_places);
	for (i = 0; i < count;) {
		const int line = number_of(here[i], "line");
		struct strings calls = { 0 };

		while (i < count && number_of(here[i], "line") == line)
			strings_add(&calls, call_of(here[i++]));
		text = statement_insert(text, line, strings_join(&calls, ", "));
	}
	free(here);
	include = (strstr(text, "\n#include") ?: text - 1) + 1;
	return format("%.*s#include <linux/repro.h>\n%s", (int)(include - text),
		      text, include);
}

static void write_diff(FILE *out, const char *path, const char *before,
		       const char *after)
{
	const char *old = format("%s/before", scratch_folder()),
		   *new = format("%s/after", scratch_folder());
	char *diff;

	file_write(old, before);
	file_write(new, after);
	if (process_capture(
		    (struct process){
			    .argv = STRINGS("diff", "-up", "--label",
					    *before ? format("a/%s", path) :
						      "/dev/null",
					    "--label", format("b/%s", path),
					    old, new) },
		    false, &diff) != 1)
		die(EXIT_USAGE, "cannot make a diff of %s", path);
	fputs(diff, out);
}

void export_write_delays(struct export *export)
{
	json_t *places = json_object_get(export_plan(export), "places"), *place;
	struct strings paths = { 0 };
	size_t i;
	FILE *out;

	if (!json_array_size(places))
		return;
	out = export_open_file(export, "delays.patch");
	fputs("Subject: [PATCH] DO NOT MERGE: delays and faults for a reproducer\n\n"
	      "They do nothing until repro.c arms them. Each only widens a window, or\n"
	      "fails a call that may fail anyway.\n---\n",
	      out);
	write_diff(out, HEADER, "",
		   file_text(format("%s/export/delay.h", sources_folder())));
	json_array_foreach(places, i, place) {
		const char *path = text_of(place, "file");

		if (strings_have(&paths, path))
			continue;
		strings_add(&paths, path);
		write_diff(out, path, tree_text(&export->code, path),
			   with_places(export, path));
	}
	export_close_file(out);
}
