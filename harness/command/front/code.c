// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/code.h"

#include <ctype.h>
#include <unistd.h>

#include "command/front/places.h"
#include "command/front/process.h"
#include "program/file.h"

#define SHA_DIGITS 12
#define SET_TEXT(to, from) snprintf(to, sizeof(to), "%s", printable(from))

char *printable(const char *text)
{
	size_t length = strlen(text);
	char *copy = allocate(length + 1, 1);

	word_copy((struct word){ text, length }, copy, length + 1);
	return copy;
}

static void open_tree(struct code *code, const char *path)
{
	char *answer = process_ask(
		(struct process){ .argv = STRINGS(script_path("tree.sh"), path,
						  cache_folder()) });

	code->home = format("%s/%s", cache_folder(), strsep(&answer, " "));
	code->tree = format("%s/tree", code->home);
	SET_TEXT(code->header.version, answer);
}

static char *read_named(const char *flag, const char *path)
{
	struct program_error error;
	size_t size;
	char *text = program_file_read(path, &size, &error);

	if (!text)
		die(EXIT_USAGE, "--%s %s: %s", flag, path, error.message);
	return text;
}

/*
 * Runs @argv on @text, and lists the file at @path in the header with the sum
 * that @argv prints.
 */
static void add_to_series(struct code *code, const char *path, bool is_module,
			  const char *text, const char *const *argv)
{
	struct program_header *header = &code->header;
	struct header_patch *patch = &header->patches[header->nr_patches];
	struct process process = { .argv = argv,
				   .input = memory_file(text, strlen(text)) };

	if (header->nr_patches++ == HEADER_MAX_PATCHES)
		die(EXIT_USAGE, "there can be at most %d patches and modules",
		    HEADER_MAX_PATCHES);
	SET_TEXT(patch->name, basename(path));
	snprintf(patch->sha, SHA_DIGITS + 1, "%s", process_ask(process));
	patch->is_module = is_module;
	close(process.input);
}

static void add_module(struct code *code, const char *path)
{
	char *name = format("%s", basename(path));
	const char *dot = strrchr(name, '.');
	struct program_error error;
	const char *text, *copy;

	if (!dot || strcmp(dot, ".c") != 0)
		die(EXIT_USAGE, "--module %s: the name must end in .c", path);
	/* Make has to be able to read the name of the copy. */
	for (char *c = name; c < dot; c++)
		if (!isalnum((unsigned char)*c) && *c != '-')
			*c = '_';
	copy = format("%s/module/%s", code->series, name);
	if (exists(copy))
		die(EXIT_USAGE, "--module %s: another module has that name",
		    path);
	text = read_named("module", path);
	if (!program_file_replace(copy, text, strlen(text), &error))
		die(EXIT_USAGE, "%s: %s", copy, error.message);
	add_to_series(code, path, true, text, STRINGS("sha256sum"));
}

static void open_series(struct code *code, const struct options *options)
{
	code->series = format("%s/series", scratch_folder());
	if (!make_folders(format("%s/module", code->series)))
		die_errno("cannot make %s", code->series);
	for (unsigned int i = 0; i < options->patches.count; i++) {
		const char *path = options->patches.items[i];

		add_to_series(code, path, false, read_named("patch", path),
			      STRINGS(script_path("patch.sh"), path,
				      code->series, code->tree ?: ""));
	}
	for (unsigned int i = 0; i < options->modules.count; i++)
		add_module(code, options->modules.items[i]);
}

static const char *choose_known(const struct options *options)
{
	const char *shipped = format("%s/corpus/linux/known.txt",
				     sources_folder());

	if (options->known && access(options->known, R_OK))
		die_errno("--known %s", options->known);
	if (!options->known && options->linux_tree && exists(shipped))
		return shipped;
	return options->known;
}

void code_open(struct code *code, const struct options *options)
{
	*code = (struct code){ .home = format("%s/core", cache_folder()),
			       .coverage = options->coverage,
			       .threads = options->threads,
			       .known = choose_known(options) };
	SET_TEXT(code->header.code, options->linux_tree ? "linux" : "core");
	if (options->linux_tree)
		open_tree(code, options->linux_tree);
	if (options->patches.count || options->modules.count)
		open_series(code, options);
}

const char *code_describe(const struct code *code)
{
	const struct program_header *header = &code->header;
	const char *text = code->tree ? format("Linux %s", header->version) :
					"the reference core";

	for (unsigned int i = 0; i < header->nr_patches; i++)
		text = format("%s%s %s", text, i ? "," : " with",
			      header->patches[i].name);
	if (code->threads)
		text = format("%s on real threads", text);
	return text;
}
