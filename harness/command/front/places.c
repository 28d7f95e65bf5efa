// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/places.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/front/folder.h"
#include "command/front/process.h"

/* Only an installed copy has it: a sum of its sources. */
#define SOURCE_ID "source-id"
#define MODULE_TARGET "module"

static const char *own_folder(void)
{
	char *path = realpath("/proc/self/exe", NULL);

	if (!path)
		die_errno("cannot find my own program file");
	return dirname(path);
}

const char *sources_folder(void)
{
	static const char *const candidates[] = { "../share/cqfuzz", ".." };
	static const char *folder;

	for (size_t i = 0; !folder && i < COUNT_OF(candidates); i++) {
		char *path = format("%s/%s", own_folder(), candidates[i]);

		if (exists(format("%s/harness/command/make/engine.mk", path)))
			folder = realpath(path, NULL);
	}
	if (!folder)
		die(EXIT_USAGE,
		    "my sources are not in %s/../share/cqfuzz: use 'make install' or a symbolic link, not a copy",
		    own_folder());
	return folder;
}

/* An upgrade brings files with old dates, so it must not meet the old cache. */
static const char *sources_key(void)
{
	int fd = open(format("%s/" SOURCE_ID, sources_folder()),
		      O_RDONLY | O_CLOEXEC);
	const char *id = fd < 0 ? "" : read_whole(fd);

	if (fd >= 0)
		close(fd);
	return short_hash(format("%s %s", sources_folder(), id));
}

static const char *choose_cache(void)
{
	const char *named = getenv("CQFUZZ_CACHE");
	const char *xdg = getenv("XDG_CACHE_HOME");
	const char *home = getenv("HOME");

	if (named && *named)
		return format("%s/%s", named, sources_key());
	if (!exists(format("%s/" SOURCE_ID, sources_folder())) &&
	    !access(own_folder(), W_OK))
		return format("%s/cache", own_folder());
	if (xdg && *xdg == '/')
		return format("%s/cqfuzz/%s", xdg, sources_key());
	if (!home || !*home)
		die(EXIT_USAGE,
		    "HOME is not set: name a folder for builds in CQFUZZ_CACHE");
	return format("%s/.cache/cqfuzz/%s", home, sources_key());
}

const char *cache_folder(void)
{
	static const char *folder;
	const char *wanted;

	if (folder)
		return folder;
	wanted = choose_cache();
	if (make_folders(wanted) && !access(wanted, W_OK))
		folder = realpath(wanted, NULL);
	if (!folder)
		die_errno(
			"cannot keep builds in %s (CQFUZZ_CACHE can name another folder)",
			wanted);
	return folder;
}

const char *scratch_folder(void)
{
	static char *folder;
	const char *parent;
	struct strings others;
	int guard;

	if (folder)
		return folder;
	parent = format("%s/running", cache_folder());
	/* Keeps others from clearing the new folder before it has its lock. */
	guard = folder_lock(parent, NULL);
	others = folder_list(parent);
	for (unsigned int i = 0; i < others.count; i++)
		folder_remove_if_unused(
			format("%s/%s", parent, others.items[i]));
	folder = format("%s/XXXXXX", parent);
	if (!mkdtemp(folder))
		die_errno("cannot make a folder in %s", parent);
	folder_hold(folder);
	close(guard);
	return folder;
}

const char *clang_command(void)
{
	static const char *clang;
	const char *finder;
	char *found;

	if (clang)
		return clang;
	clang = getenv("CLANG");
	if (clang && *clang) {
		if (!process_find(clang))
			die(EXIT_USAGE,
			    "CLANG names %s, which is not installed", clang);
		return clang;
	}
	finder = format("%s/harness/command/make/find-clang.sh",
			sources_folder());
	if (process_capture((struct process){ .argv = STRINGS(finder) }, false,
			    &found))
		die(EXIT_USAGE,
		    "clang 19 or later is needed; on Debian, install clang-19 libclang-rt-19-dev lld-19 llvm-19");
	clang = strsep(&found, "\n");
	return clang;
}

const char *symbolizer_path(void)
{
	char *clang = realpath(process_find(clang_command()), NULL);
	const char *path = NULL;

	if (clang)
		path = process_find(
			format("%s/llvm-symbolizer", dirname(clang)));
	if (!path)
		path = process_find("llvm-symbolizer");
	if (!path)
		die(EXIT_USAGE,
		    "%s has no llvm-symbolizer, which names the functions in a finding; on Debian, install its llvm package",
		    clang_command());
	return path;
}

static struct strings all_targets(void)
{
	struct strings files =
		folder_list(format("%s/fuzzers", sources_folder()));
	struct strings targets = { 0 };

	for (unsigned int i = 0; i < files.count; i++) {
		const char *name = files.items[i];
		const char *dot = strrchr(name, '.');

		if (dot && !strcmp(dot, ".c"))
			strings_add(&targets,
				    format("%.*s", (int)(dot - name), name));
	}
	return targets;
}

struct strings chosen_targets(const struct options *options)
{
	struct strings all = all_targets();
	struct strings chosen = { 0 };
	const bool takes_all = !options->nr_operands && !options->modules.count;
	const char *names = "";

	for (unsigned int i = 0; i < all.count; i++)
		names = format("%s %s", names, all.items[i]);
	if (options->modules.count && !options->nr_operands)
		strings_add_all(&chosen, STRINGS(MODULE_TARGET, "all"));
	for (unsigned int i = 0; i < options->nr_operands; i++) {
		const char *name = options->operands[i];

		if (!strings_have(&all, name))
			die(EXIT_USAGE,
			    "no target is called '%s'; there are:%s", name,
			    names);
		if (!strcmp(name, MODULE_TARGET) && !options->modules.count)
			die(EXIT_USAGE, "the target %s needs --module FILE.c",
			    name);
		if (!strings_have(&chosen, name))
			strings_add(&chosen, name);
	}
	if (!all.count)
		die(EXIT_USAGE, "%s/fuzzers has no targets", sources_folder());
	for (unsigned int i = 0; takes_all && i < all.count; i++)
		if (strcmp(all.items[i], MODULE_TARGET) != 0)
			strings_add(&chosen, all.items[i]);
	return chosen;
}
