// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/code.h"

#include <libgen.h>
#include <sys/stat.h>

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

/* Copies the argument of --@flag, which may be a pipe, to the new file @copy. */
static void copy_input(const char *flag, const char *path, const char *copy)
{
	struct program_error error;
	size_t size;
	char *text = program_file_read(path, &size, &error);

	if (!text)
		die(EXIT_USAGE, "--%s %s: %s", flag, path, error.message);
	if (!program_file_replace(copy, text, size, &error))
		die(EXIT_USAGE, "%s: %s", copy, error.message);
}

static void add_to_header(struct program_header *header, const char *path,
			  const char *sha, bool is_module)
{
	struct header_patch *patch = &header->patches[header->nr_patches];

	if (header->nr_patches++ == HEADER_MAX_PATCHES)
		die(EXIT_USAGE,
		    "there can be at most %d patches and modules, but a folder or mailbox counts as one",
		    HEADER_MAX_PATCHES);
	SET_TEXT(patch->name, basename(format("%s", path)));
	snprintf(patch->sha, SHA_DIGITS + 1, "%s", sha);
	patch->is_module = is_module;
}

static void add_patches(struct code *code, const struct options *options)
{
	/* git bisect should skip a commit to which a patch does not apply. */
	int misfit = options->command == COMMAND_RUN ? EXIT_NO_BUILD :
						       EXIT_USAGE;

	for (unsigned int i = 0; i < options->patches.count; i++) {
		const char *path = options->patches.items[i];
		const char *sha = process_ask((struct process){
			.argv = STRINGS(script_path("patch.sh"), path,
					code->series, code->tree ?: "",
					format("%d", misfit)) });

		if (*sha)
			add_to_header(&code->header, path, sha, false);
	}
	if (options->patches.count && !code->header.nr_patches)
		die(EXIT_USAGE, "%s holds no unified diff",
		    options->patches.items[0]);
}

static void add_module(struct code *code, const char *path)
{
	const char *sha = process_ask(
		(struct process){ .argv = STRINGS(script_path("module.sh"),
						  path, code->series) });

	add_to_header(&code->header, path, sha, true);
}

static void open_series(struct code *code, const struct options *options)
{
	code->series = format("%s/series", code->scratch);
	if (!make_folders(format("%s/module", code->series)))
		die_errno("cannot make %s", code->series);
	add_patches(code, options);
	for (unsigned int i = 0; i < options->modules.count; i++)
		add_module(code, options->modules.items[i]);
}

static const char *choose_known(const struct options *options)
{
	const char *shipped = format("%s/corpus/linux/known.txt",
				     sources_folder());
	const char *path = options->known, *copy;
	struct stat status;

	if (!path)
		return options->linux_tree && exists(shipped) ? shipped : NULL;
	if (!stat(path, &status) && S_ISREG(status.st_mode) &&
	    strncmp(path, "/dev/", 5) != 0)
		return path;
	/* Many processes read the list, and a pipe can be read only once. */
	copy = format("%s/known-list", scratch_folder());
	copy_input("known", path, copy);
	return copy;
}

void code_open(struct code *code, const struct options *options)
{
	static unsigned int nr_opened;

	*code = (struct code){ .home = format("%s/core", cache_folder()),
			       .scratch = format("%s/%u", scratch_folder(),
						 nr_opened++),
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
