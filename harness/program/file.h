/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module reads and writes program files. A read is bounded in size, and a
 * write happens whole or not at all, so a full disk or a kill loses nothing. It
 * depends on libc alone, so the front end links it too.
 */
#ifndef CQFUZZ_PROGRAM_FILE_H
#define CQFUZZ_PROGRAM_FILE_H

#include <limits.h>
#include <stdio.h>

#include "base/types.h"

#define PROGRAM_MAX_BYTES (1 << 20)
#define PROGRAM_TOO_LARGE "too large: a program has at most 1 MiB"

struct program_error {
	/* Lines count from 1, and 0 means that the cause is on no one line. */
	unsigned int line;
	char message[320];
};

/* Returns false, for its caller to return. @error may be NULL. */
bool program_error_set(struct program_error *error, unsigned int line,
		       const char *fmt, ...) PRINTF_LIKE(3, 4);
/* Prints "PATH:LINE: MESSAGE" and a newline. */
void program_error_print(FILE *out, const char *path,
			 const struct program_error *error);

/*
 * Reads @path, or standard input for "-", as UTF-8 with a NUL after it. The
 * caller frees the result, which is NULL on failure.
 */
char *program_file_read(const char *path, size_t *size,
			struct program_error *error);

/*
 * Writes @text under @path, whole or not at all. If a different file has that
 * name, "NAME.prog" becomes "NAME-2.prog", and so on. @saved gets the name used.
 */
bool program_file_save(const char *path, const char *text, size_t size,
		       char saved[PATH_MAX], struct program_error *error);

/* This one replaces @path, so it is for a name that the user gave. */
bool program_file_replace(const char *path, const char *text, size_t size,
			  struct program_error *error);

#endif
