/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The commands of the front end. Each returns the exit code for the user, or
 * exits by itself with a message.
 */
#ifndef CQFUZZ_COMMAND_FRONT_COMMANDS_H
#define CQFUZZ_COMMAND_FRONT_COMMANDS_H

#include "base/json.h"
#include "command/front/code.h"

enum exit_code command_review(const struct options *options);
enum exit_code command_fuzz(const struct options *options);
enum exit_code command_export(const struct options *options);
enum exit_code command_confirm(const struct options *options);
enum exit_code command_build(const struct options *options);

/* Runs any command that the engine carries out. */
enum exit_code command_forward(const struct options *options);
/* Opens @code, and returns the engine's plans for the files. It exits on an error. */
json_t *forward_for_plans(const struct options *options, struct code *code);

void print_help(enum command command);

static inline bool sanitizer_chosen(const struct options *options,
				    enum sanitizer sanitizer)
{
	return options->sanitizer == SANITIZER_ANY ||
	       options->sanitizer == sanitizer;
}

#endif
