/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The files of --patch and --module, and the scratch copies that get them. */
#ifndef CQFUZZ_COMMAND_FRONT_PATCH_H
#define CQFUZZ_COMMAND_FRONT_PATCH_H

#include "command/front/util.h"

/* The folders of cqfuzz that a build reads; ends with NULL. */
extern const char *const source_parts[];

struct patch {
	const char *path;
	const char *text;
	/* The start of the SHA-256 of @text. */
	const char *sha;
	/* Not a diff but a whole file, which goes in the folder "module". */
	bool is_module;
};

struct series {
	unsigned int count;
	struct patch patches[HEADER_MAX_PATCHES];
	/* Every file that they name, without its first folder. */
	struct strings files;
};

/* Both exit with a message if a patch is wrong. */
void series_read(struct series *series, const struct options *options);

/*
 * Makes @folder. It gets a patched copy of each of source_parts[] that the
 * series touches, and in "overlay" the patched files of @tree, which may be NULL.
 */
void series_apply(const struct series *series, const char *tree,
		  const char *folder);

#endif
