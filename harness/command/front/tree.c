// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/tree.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "command/front/process.h"
#include "program/file.h"

/* NULL if @tree has all that marks a Linux tree. */
static const char *missing_landmark(const char *tree)
{
	static const char *const landmarks[] = {
		"Kbuild", "Makefile", "drivers/infiniband/core/cq.c"
	};

	for (size_t i = 0; i < COUNT_OF(landmarks); i++)
		if (!exists(format("%s/%s", tree, landmarks[i])))
			return landmarks[i];
	return NULL;
}

const char *tree_key(const char *path)
{
	const char *real = realpath(path, NULL);
	struct statx status = { 0 };
	const char *identity;

	if (!real ||
	    statx(AT_FDCWD, real, 0, STATX_BASIC_STATS | STATX_BTIME, &status))
		die_errno("--linux %s", path);
	if (S_ISDIR(status.stx_mode)) {
		if (missing_landmark(real))
			die(EXIT_USAGE, "%s is not a Linux tree: it has no %s",
			    path, missing_landmark(real));
		/* One unpacked in its place has old dates, which would fool make. */
		identity = format("%llu %lld.%u", status.stx_ino,
				  status.stx_btime.tv_sec,
				  status.stx_btime.tv_nsec);
	} else if (S_ISREG(status.stx_mode)) {
		identity = format("%llu %lld", status.stx_size,
				  status.stx_mtime.tv_sec);
	} else {
		die(EXIT_USAGE, "%s is neither a Linux tree nor a tarball",
		    path);
	}
	return format("linux-%s", short_hash(format("%s %s", real, identity)));
}

static void unpack(const char *tarball, const char *tree)
{
	const char *partial = format("%s.partial", tree);
	struct process tar = {
		.argv = STRINGS("tar", "--extract", "--no-same-owner",
				"--strip-components=1", "--file",
				realpath(tarball, NULL), "--directory",
				partial),
		.environment = STRINGS("XZ_OPT=-T0", "TAR_OPTIONS"),
	};
	const char *missing;
	char *output;
	int failed;

	say("unpacking %s, once", tarball);
	remove_tree(partial);
	if (!make_folders(partial))
		die_errno("cannot make %s", partial);
	failed = process_capture(tar, true, &output);
	missing = missing_landmark(partial);
	if (failed || missing)
		remove_tree(partial);
	if (failed)
		die(EXIT_USAGE, "cannot unpack %s as a Linux tree: %s", tarball,
		    strsep(&output, "\n"));
	if (missing)
		die(EXIT_USAGE, "%s is not a Linux tree: it has no %s", tarball,
		    missing);
	if (rename(partial, tree))
		die_errno("cannot rename %s", partial);
}

const char *tree_open(const char *path, const char *home)
{
	const char *unpacked = format("%s/unpacked", home);

	if (is_folder(path))
		return realpath(path, NULL);
	if (!exists(unpacked))
		unpack(path, unpacked);
	return unpacked;
}

static const char *make_variable(const char *makefile, const char *name)
{
	const char *start = format("\n%s =", name);
	const char *value = strstr(makefile, start);

	if (!value)
		return "";
	value += strlen(start);
	value += strspn(value, " \t");
	return format("%.*s", (int)strcspn(value, " \t\r\n"), value);
}

const char *tree_version(const char *tree)
{
	size_t size;
	const char *text = program_file_read(format("%s/Makefile", tree), &size,
					     NULL);

	text = format("\n%s", text ?: "");
	return format("%s.%s.%s%s", make_variable(text, "VERSION"),
		      make_variable(text, "PATCHLEVEL"),
		      make_variable(text, "SUBLEVEL"),
		      make_variable(text, "EXTRAVERSION"));
}
