/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module reads the types and variables of one source file from this
 * executable's DWARF, by way of llvm-dwarfdump. If that cannot be run, there are
 * none, and reports give offsets in place of names.
 */
#ifndef CQFUZZ_REPORT_DEBUG_INFO_H
#define CQFUZZ_REPORT_DEBUG_INFO_H

#include "base/types.h"

/* DWARF has one such entry for each type, member, function and variable. */
struct debug_entry {
	/* This is the tag without its "DW_TAG_", as in "structure_type". */
	char tag[28];
	char *name;
	unsigned int depth;
	unsigned long id, type_id;
	/* These are the size of a type, a member's offset, and an array's length. */
	size_t size, offset, count;
	/* The kernel's general headers declare it, as they do a lock or a list. */
	bool is_general;
};

/* Each entry is followed by those inside it, which are deeper. */
struct debug_info {
	struct debug_entry *entries;
	unsigned int count;
};

/* Reads the file that the code at @pc was compiled from. */
void debug_info_read(struct debug_info *info, uintptr_t pc);
void debug_info_release(struct debug_info *info);

bool debug_is(const struct debug_entry *entry, const char *tag);
/* Returns the type of @entry without typedefs and qualifiers, or NULL for void. */
const struct debug_entry *debug_type(const struct debug_info *info,
				     const struct debug_entry *entry);
size_t debug_size(const struct debug_info *info,
		  const struct debug_entry *type);
/* Returns the next entry inside @outer, at any depth, after @entry; or NULL. */
const struct debug_entry *debug_next(const struct debug_info *info,
				     const struct debug_entry *outer,
				     const struct debug_entry *entry);

#define for_each_inside(entry, info, outer)                                    \
	for (const struct debug_entry *entry = debug_next(info, outer, outer); \
	     entry; entry = debug_next(info, outer, entry))

#endif
