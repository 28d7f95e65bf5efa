/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The tables of commands and flags, for the parser and for --help. */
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
	/* What --help calls its value; NULL for FLAG_BOOL. */
	const char *value;
	enum flag_type type;
	/* Of its member of struct options. */
	size_t offset;
	/* Bit n: command n takes it. */
	unsigned int commands;
	const char *help;
	/* FLAG_NUMBER */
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
/* Ends with a NULL name. A name has a row for each meaning. */
extern const struct flag flags[];

static inline bool flag_applies(const struct flag *flag, enum command command)
{
	return flag->commands & (1U << command);
}

#endif
