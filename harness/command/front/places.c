// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/places.h"

#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <sys/file.h>
#include <unistd.h>

#include "command/front/subsystems.h"

/* Only an installed copy has this file. */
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

const char *script_path(const char *name)
{
	return format("%s/harness/command/front/scripts/%s", sources_folder(),
		      name);
}

/* Each copy of cqfuzz that shares a cache has a folder of this name in it. */
static const char *sources_key(void)
{
	/* This is the FNV-1a hash. */
	uint64_t hash = 0xcbf29ce484222325;

	for (const char *c = sources_folder(); *c; c++)
		hash = (hash ^ (unsigned char)*c) * 0x100000001b3;
	return format("%016" PRIx64, hash);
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

/*
 * Returns a descriptor that holds the lock, or -1. It locks a file in @folder,
 * because over NFS only a file that is open for writing can be locked.
 */
static int lock_folder(const char *folder, int operation)
{
	int fd = open(format("%s/.lock", folder), O_RDWR | O_CREAT, 0666);

	if (fd < 0 || !flock(fd, operation))
		return fd;
	close(fd);
	return -1;
}

void folder_hold(const char *path)
{
	if (lock_folder(path, LOCK_SH) < 0)
		die_errno("cannot lock %s", path);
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
	/* This keeps others from removing the new folder before it is held. */
	guard = make_folders(parent) ? lock_folder(parent, LOCK_EX) : -1;
	others = folder_list(parent);
	for (unsigned int i = 0; guard >= 0 && i < others.count; i++) {
		const char *other = format("%s/%s", parent, others.items[i]);
		int lock = lock_folder(other, LOCK_EX | LOCK_NB);

		if (lock >= 0) {
			remove_tree(other);
			close(lock);
		}
	}
	folder = format("%s/XXXXXX", parent);
	if (guard < 0 || !mkdtemp(folder))
		die_errno("cannot make a folder in %s", parent);
	folder_hold(folder);
	close(guard);
	return folder;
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
	struct strings chosen = { 0 }, subsystems = { 0 };
	const bool takes_all = !options->nr_operands && !options->modules.count;

	if (options->modules.count && !options->nr_operands)
		strings_add_all(&chosen, STRINGS(MODULE_TARGET, "all"));
	for (unsigned int i = 0; i < options->nr_operands; i++) {
		const char *name = options->operands[i];

		if (!strings_have(&all, name))
			die(EXIT_USAGE,
			    "no target is called '%s'; there are: %s", name,
			    strings_join(&all, " "));
		if (!strcmp(name, MODULE_TARGET) && !options->modules.count)
			die(EXIT_USAGE, "the target %s needs --module FILE.c",
			    name);
		if (!options->linux_tree &&
		    subsystems_add_target(&subsystems, name))
			die(EXIT_USAGE, "the target %s needs --linux DIR",
			    name);
		if (!strings_have(&chosen, name))
			strings_add(&chosen, name);
	}
	if (!all.count)
		die(EXIT_USAGE, "%s/fuzzers has no targets", sources_folder());
	for (unsigned int i = 0; takes_all && i < all.count; i++)
		if (strcmp(all.items[i], MODULE_TARGET) != 0 &&
		    !subsystems_add_target(&subsystems, all.items[i]))
			strings_add(&chosen, all.items[i]);
	return chosen;
}
