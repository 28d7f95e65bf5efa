/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef CQFUZZ_COMMAND_FRONT_COMMANDS_H
#define CQFUZZ_COMMAND_FRONT_COMMANDS_H

#include "command/front/util.h"

enum exit_code command_fuzz(const struct options *options);
enum exit_code command_build(const struct options *options);

/* Any command that the engine carries out. @words: the whole command line. */
enum exit_code command_forward(const struct options *options,
			       const struct strings *words);

void print_help(enum command command);

static inline bool sanitizer_chosen(const struct options *options,
				    enum sanitizer sanitizer)
{
	return options->sanitizer == SANITIZER_ANY ||
	       options->sanitizer == sanitizer;
}

#endif
