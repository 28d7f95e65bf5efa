// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/patch.h"

#include <ctype.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

#include "command/front/mail.h"
#include "command/front/places.h"
#include "command/front/process.h"
#include "program/file.h"

#define SHA_DIGITS 12

const char *const source_parts[] = { "core", "fuzzers", "harness", NULL };

/* The one of source_parts[] that holds @file, or NULL. */
static const char *part_of(const char *file)
{
	for (const char *const *part = source_parts; *part; part++)
		if (starts_with(file, format("%s/", *part)))
			return *part;
	return NULL;
}

static void add_file(struct strings *files, const struct patch *patch,
		     const char *name)
{
	const char *file = format("%.*s", (int)strcspn(name, "\t\n"), name);

	if (*file == '/' || strstr(format("/%s/", file), "/../"))
		die(EXIT_USAGE, "%s: %s is outside the tree", patch->path,
		    printable(file));
	if (!strings_have(files, file))
		strings_add(files, file);
}

static void add_p1_file(struct strings *files, const struct patch *patch,
			const char *name)
{
	size_t first = strcspn(name, "/\t\n");

	if (starts_with(name, "/dev/null"))
		return;
	if (name[first] != '/')
		die(EXIT_USAGE,
		    "%s is not a -p1 diff: its names must look like a/core/cq.c",
		    patch->path);
	add_file(files, patch, name + first + 1);
}

static struct strings files_of(const struct patch *patch)
{
	static const char *const moves[] = { "rename from ", "rename to ",
					     "copy from ", "copy to " };
	struct strings files = { 0 };
	const char *next;

	/* mail_decode() has ended the last line, unless the mail was cut. */
	for (const char *line = patch->text; (next = strchr(line, '\n'));
	     line = next) {
		next++;
		if (starts_with(line, "--- ") && starts_with(next, "+++ ")) {
			add_p1_file(&files, patch, line + strlen("--- "));
			add_p1_file(&files, patch, next + strlen("+++ "));
		}
		for (size_t i = 0; i < COUNT_OF(moves); i++)
			if (starts_with(line, moves[i]))
				add_file(&files, patch,
					 line + strlen(moves[i]));
	}
	return files;
}

static void check_subject(const struct patch *patch,
			  const struct strings *files, bool for_linux)
{
	bool ours = false;

	if (!files->count)
		die(EXIT_USAGE, "%s holds no unified diff", patch->path);
	for (unsigned int i = 0; i < files->count; i++) {
		ours |= !!part_of(files->items[i]);
		if (for_linux && starts_with(files->items[i], "core/"))
			die(EXIT_USAGE,
			    "%s changes %s of the reference core, which --linux does not build",
			    patch->path, printable(files->items[i]));
	}
	if (!ours && !for_linux)
		die(EXIT_USAGE,
		    "%s changes %s, which is not in core/: is --linux DIR missing?",
		    patch->path, printable(files->items[0]));
}

static const char *sha_of(const char *text)
{
	struct process sum = { .argv = STRINGS("sha256sum"),
			       .input = memory_file(text, strlen(text)) };
	char *output;

	if (process_capture(sum, false, &output))
		die(EXIT_USAGE, "sha256sum failed");
	close(sum.input);
	return format("%.*s", SHA_DIGITS, output);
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

/* Its name in a stage, where make has to be able to read it. */
static char *module_file(const struct patch *module)
{
	char *file = format("module/%s", basename(format("%s", module->path)));

	for (char *c = file + strlen("module/"); c[2]; c++)
		if (!isalnum((unsigned char)*c) && *c != '-')
			*c = '_';
	return file;
}

static void add_module(struct series *series, const char *path)
{
	struct patch *module = &series->patches[series->count];
	const char *dot = strrchr(path, '.');

	if (series->count++ == COUNT_OF(series->patches))
		die(EXIT_USAGE, "there can be at most %zu patches and modules",
		    COUNT_OF(series->patches));
	if (!dot || strcmp(dot, ".c") != 0)
		die(EXIT_USAGE, "--module %s: the name must end in .c", path);
	*module = (struct patch){ .path = path, .is_module = true };
	module->text = read_named("module", path);
	module->sha = sha_of(module->text);
	if (strings_have(&series->files, module_file(module)))
		die(EXIT_USAGE, "--module %s: another module has that name",
		    path);
	strings_add(&series->files, module_file(module));
}

void series_read(struct series *series, const struct options *options)
{
	*series = (struct series){ .count = options->patches.count };
	for (unsigned int i = 0; i < series->count; i++) {
		struct patch *patch = &series->patches[i];
		struct strings files;

		patch->path = options->patches.items[i];
		patch->text = mail_decode(read_named("patch", patch->path));
		patch->sha = sha_of(patch->text);
		files = files_of(patch);
		check_subject(patch, &files, options->linux_tree);
		strings_add_all(&series->files, files.items);
	}
	for (unsigned int i = 0; i < options->modules.count; i++)
		add_module(series, options->modules.items[i]);
}

/* The copy keeps its date, so that make rebuilds only what is then patched. */
static void copy_in(const char *from, const char *name, const char *folder)
{
	const char *source = format("%s/%s", from, name);
	const char *copy = format("%s/%s", folder, name);

	if (!exists(source) || exists(copy))
		return;
	if (!make_folders(dirname(format("%s", copy))))
		die_errno("cannot make a folder for %s", copy);
	process_must(
		STRINGS("cp", "-RL", "--preserve=timestamps", source, copy));
	process_must(STRINGS("chmod", "-R", "u+w", copy));
}

static void apply(const struct patch *patch, const char *folder,
		  const char *subject)
{
	struct process process = {
		.argv = STRINGS("patch", "-p1", "--unified", "--force",
				"--forward", "--get=0",
				"--no-backup-if-mismatch", "--reject-file=-"),
		.environment = STRINGS("LC_ALL=C", "POSIXLY_CORRECT"),
		.folder = folder,
		.input = memory_file(patch->text, strlen(patch->text)),
	};
	char *output;

	if (process_capture(process, true, &output))
		die(EXIT_USAGE, "%s does not apply to %s:\n%.*s", patch->path,
		    subject, (int)strnlen(output, 1000) - !!*output, output);
	close(process.input);
}

static void write_module(const struct patch *module, const char *folder)
{
	const char *path = format("%s/%s", folder, module_file(module));
	struct program_error error;

	if (!make_folders(format("%s/module", folder)))
		die_errno("cannot write to %s", folder);
	if (!program_file_replace(path, module->text, strlen(module->text),
				  &error))
		die(EXIT_USAGE, "%s: %s", path, error.message);
}

void series_apply(const struct series *series, const char *tree,
		  const char *folder)
{
	const char *overlay = format("%s/overlay", folder);

	if (!make_folders(overlay))
		die_errno("cannot make %s", overlay);
	for (unsigned int i = 0; i < series->files.count; i++) {
		const char *file = series->files.items[i];

		if (part_of(file))
			copy_in(sources_folder(), part_of(file), overlay);
		else
			copy_in(tree ?: sources_folder(), file, overlay);
	}
	for (unsigned int i = 0; i < series->count; i++)
		if (series->patches[i].is_module)
			write_module(&series->patches[i], folder);
		else
			apply(&series->patches[i], overlay,
			      tree ? "the Linux tree" : "the reference core");
	for (const char *const *part = source_parts; *part; part++) {
		const char *copy = format("%s/%s", overlay, *part);

		if (exists(copy) &&
		    rename(copy, format("%s/%s", folder, *part)))
			die_errno("cannot move %s", copy);
	}
}
