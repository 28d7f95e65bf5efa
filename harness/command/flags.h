/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The tables of commands and flags. The parser and --help both read them, so a
 * new flag is one row here and one member of struct options.
 */
#ifndef CQFUZZ_COMMAND_FLAGS_H
#define CQFUZZ_COMMAND_FLAGS_H

#include "command/options.h"

enum flag_type {
	FLAG_BOOL,
	FLAG_TEXT,
	FLAG_LIST,
	FLAG_SECONDS,
	FLAG_NUMBER,
	FLAG_SANITIZER,
};

struct flag {
	const char *name;
	/* --help calls its value this. It is NULL for FLAG_BOOL. */
	const char *value;
	enum flag_type type;
	/* The value is stored at this offset in struct options. */
	size_t offset;
	/* Bit n is set if command n takes the flag. */
	unsigned int commands;
	const char *help;
	/* These bound a FLAG_NUMBER. */
	uint32_t min, max;
};

struct command_def {
	const char *name;
	const char *operands;
	unsigned int min_operands, max_operands;
	const char *help;
	const char *examples;
};

extern const struct command_def command_defs[NR_COMMANDS];
/* A name has a row for each meaning. A row with no name ends the table. */
extern const struct flag flags[];
extern const unsigned int nr_flags;

static inline bool flag_applies(const struct flag *flag, enum command command)
{
	return flag->commands & (1U << command);
}

#endif
