// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/changed_lines.h"

#include "command/front/places.h"
#include "command/front/unreached.h"

#define MAX_PRINTED 8
/* A deletion lies between lines of code, which are looked for this far away. */
#define DELETION_REACH 3

struct measurement {
	struct changed_file *files;
	unsigned int nr_files;
	/* These list the functions of modules, and those of them that were called. */
	struct strings functions, called;
};

void changed_lines_watch(struct build *build)
{
	strings_add(&build->environment,
		    format("LLVM_PROFILE_FILE=%s/%%m.profraw",
			   build->binaries));
}

/* The compiler sees a file of the Linux tree through the stage's link to it. */
static const char *path_in_patch(const char *path)
{
	static const char *const prefixes[] = { "/", "./", "obj/", "linux/" };

	for (size_t i = 0; i < COUNT_OF(prefixes); i++)
		if (!strncmp(path, prefixes[i], strlen(prefixes[i])))
			path += strlen(prefixes[i]);
	return path;
}

static struct changed_file *find_file(const struct measurement *all,
				      const char *path)
{
	path = path_in_patch(path);
	for (unsigned int i = 0; i < all->nr_files; i++)
		if (!strcmp(all->files[i].path, path))
			return &all->files[i];
	return NULL;
}

/* The name of a static function starts with that of its file and a separator. */
static void note_function(struct measurement *all, const char *path,
			  const char *name, bool called)
{
	const char *separator = strpbrk(name, ":;");
	const char *text = format("%s: %s()", basename(path),
				  separator ? separator + 1 : name);

	if (!strings_have(&all->functions, text))
		strings_add(&all->functions, text);
	if (called)
		strings_add(&all->called, text);
}

/*
 * Of lcov's records, this needs "SF:PATH", "DA:LINE,COUNT" and
 * "FNDA:COUNT,FUNCTION".
 */
static void read_counts(struct measurement *all, const struct build *build)
{
	char *text = process_ask((struct process){
		.argv = STRINGS(script_path("line-counts.sh"), build->root,
				build->binaries) });
	struct changed_file *file = NULL;
	const char *path = "";

	for (char *line; (line = strsep(&text, "\n"));) {
		const char *key = strsep(&line, ":");
		unsigned long number;
		char *comma;

		if (!line)
			continue;
		number = strtoul(line, &comma, 10);
		if (!strcmp(key, "BUILT") && find_file(all, line)) {
			find_file(all, line)->is_built = true;
		} else if (!strcmp(key, "SF")) {
			path = path_in_patch(line);
			file = find_file(all, line);
		} else if (!strcmp(key, "FNDA") &&
			   !strncmp(path, "module/", strlen("module/"))) {
			note_function(all, path, comma + 1, number);
		} else if (!strcmp(key, "DA") && file &&
			   number <= file->nr_lines) {
			file->lines[number].is_compiled = true;
			file->lines[number].has_run |= strcmp(comma, ",0") != 0;
		}
	}
}

/* Returns the nearest line of code from @number on, going by @step, or NULL. */
static const struct source_line *nearest_code(const struct changed_file *file,
					      unsigned int number, int step)
{
	for (int i = 0;
	     i < DELETION_REACH && number && number <= file->nr_lines;
	     i++, number += step)
		if (holds_code(&file->lines[number]))
			return &file->lines[number];
	return NULL;
}

/* Deleted lines leave no code to count, so their neighbours have to speak. */
static bool deletion_is_unreached(const struct changed_file *file,
				  unsigned int number)
{
	const struct source_line *before = nearest_code(file, number - 1, -1);
	const struct source_line *after = nearest_code(file, number, 1);

	return file->lines[number].follows_deletion &&
	       file->lines[number].is_in_function && (before || after) &&
	       !(before && before->has_run) && !(after && after->has_run);
}

static void add_unexercised(struct changed_lines *result, const char *reason,
			    const char *sentence)
{
	strings_add(&result->unexercised, sentence);
	strings_add(&result->reasons, reason ?: "");
}

static void add_range(struct changed_lines *result,
		      const struct changed_file *file, unsigned int first,
		      unsigned int last)
{
	const struct source_line *line = &file->lines[first];

	add_unexercised(
		result, unreached_reason(file, first),
		format("%s:%u%s %s: %.60s", printable(file->path), first,
		       last > first ? format("-%u", last) : "",
		       line->is_compiled ? "never ran" : "is not compiled in",
		       printable(line->text + strspn(line->text, " \t"))));
}

/* Unreached lines make one range until other code comes between them. */
static void add_file(struct changed_lines *result,
		     const struct changed_file *file)
{
	unsigned int first = 0, last = 0;

	for (unsigned int number = 1; number <= file->nr_lines; number++) {
		const struct source_line *line = &file->lines[number];
		const bool counts = line->is_added && holds_code(line);

		result->total += counts;
		result->run += counts && line->has_run;
		if (first && holds_code(line) &&
		    (!counts || line->has_run ||
		     line->is_compiled != file->lines[first].is_compiled)) {
			add_range(result, file, first, last);
			first = 0;
		}
		if (counts && !line->has_run) {
			first = first ?: number;
			last = number;
		}
		if (deletion_is_unreached(file, number))
			add_unexercised(
				result, unreached_reason(file, number),
				format("%s:%u never ran, where lines were deleted",
				       printable(file->path), number));
	}
	if (first)
		add_range(result, file, first, last);
}

struct changed_lines
changed_lines_measure(const struct build builds[NR_SANITIZERS])
{
	struct changed_lines result = { 0 };
	struct measurement all = { 0 };

	for (const struct build *build = builds; build < builds + NR_SANITIZERS;
	     build++) {
		if (!build->root || !build->code->series)
			continue;
		if (!all.files)
			all.files = changed_files_read(
				build->code->series, SIDE_AFTER, &all.nr_files);
		read_counts(&all, build);
	}
	for (unsigned int i = 0; i < all.nr_files; i++) {
		if (all.files[i].is_built)
			add_file(&result, &all.files[i]);
		else
			add_unexercised(&result, NULL,
					format("%s is not built",
					       printable(all.files[i].path)));
	}
	for (unsigned int i = 0; i < all.functions.count; i++)
		if (!strings_have(&all.called, all.functions.items[i]))
			add_unexercised(
				&result, NULL,
				format("%s was never called",
				       printable(all.functions.items[i])));
	result.files = all.files;
	result.nr_files = all.nr_files;
	return result;
}

void changed_lines_print(FILE *out, const struct changed_lines *lines)
{
	const struct strings *items = &lines->unexercised;

	if (!items->count)
		return;
	fputs("No run reached this code, so the result says nothing about it:\n",
	      out);
	for (unsigned int i = 0; i < items->count && i < MAX_PRINTED; i++)
		fprintf(out, "  %s\n", items->items[i]);
	if (items->count > MAX_PRINTED)
		fprintf(out,
			"  and %u more, which --json lists as \"unexercised\"\n",
			items->count - MAX_PRINTED);
}

void changed_lines_add_json(json_t *result, const struct changed_lines *lines)
{
	json_t *list = json_array();

	for (unsigned int i = 0; i < lines->unexercised.count; i++)
		json_array_append_new(list,
				      json_text(lines->unexercised.items[i]));
	json_object_set_new(result, "unexercised", list);
}
