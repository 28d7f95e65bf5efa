/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Saving the programs that a command makes. A file is written whole or not at
 * all, and a function that fails says why on stderr.
 */
#ifndef CQFUZZ_COMMAND_ENGINE_SAVE_H
#define CQFUZZ_COMMAND_ENGINE_SAVE_H

#include "report/report.h"

/*
 * "dir/x.prog" and "min" give "dir/x.min.prog". A @folder that is not NULL takes
 * the place of "dir", and is made if need be.
 */
bool save_name(char name[PATH_MAX], const char *original, const char *folder,
	       const char *suffix);

enum save_mode {
	/* If the name is taken by a different file, takes a numbered one. */
	SAVE_KEEP_OTHERS,
	SAVE_REPLACE,
};

/* @header may be NULL. @name becomes the one that was used. */
bool save_program(char name[PATH_MAX], enum save_mode mode,
		  const struct program *program,
		  const struct program_header *header);

/*
 * Saves the program of @report, a variant of the file that it names, in @folder
 * or beside that file, and prints its finding.
 */
void save_variant(struct report report, const char *folder, const char *suffix);

#endif
