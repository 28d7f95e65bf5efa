/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The header of a saved finding is a few comment lines that say what it ran on.
 * It is only data: nothing is built or run because a header names it. This
 * module needs no vocabulary, so the front end links it too.
 */
#ifndef CQFUZZ_PROGRAM_HEADER_H
#define CQFUZZ_PROGRAM_HEADER_H

#include "program/lines.h"
#include "base/writer.h"

#define HEADER_MAX_PATCHES 16

struct header_patch {
	/* A file's name may hold spaces. */
	char name[256];
	char sha[65];
	bool is_module;
};

/* An empty string, or a hash of 0, is a line that is absent. */
struct program_header {
	/* "# finding: SIGNATURE" */
	char finding[256];
	/* "# code: core", "# code: linux 6.12.57" */
	char code[16];
	char version[64];
	/* "# patch: NAME SHA" or "# module: NAME SHA", for each. */
	unsigned int nr_patches;
	struct header_patch patches[HEADER_MAX_PATCHES];
	/* "# sanitizer: address" */
	char sanitizer[16];
	/* "# trace-hash: 0123456789abcdef" */
	uint64_t trace_hash;
};

/* This never fails: a comment that fits no pattern is just a comment. */
void program_header_parse(const char *text, size_t size,
			  struct program_header *header);

/* Reads @line, which follows a "#", and says if it belongs to a header. */
bool program_header_read(struct line line, struct program_header *header);
void program_header_write(struct writer *out,
			  const struct program_header *header);

#endif
