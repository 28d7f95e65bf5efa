/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The commands that run inside one build of the code under test. Each returns
 * the exit code for the user.
 */
#ifndef CQFUZZ_COMMAND_ENGINE_COMMANDS_H
#define CQFUZZ_COMMAND_ENGINE_COMMANDS_H

#include "command/engine/input.h"
#include "command/verdict.h"

enum exit_code command_run(const struct options *options);
enum exit_code command_shrink(const struct options *options);
enum exit_code command_explain(const struct options *options);
enum exit_code command_plan(const struct options *options);
enum exit_code command_sweep(const struct options *options);
enum exit_code command_explore(const struct options *options);
enum exit_code command_generate(const struct options *options);
enum exit_code command_list(const struct options *options);
enum exit_code command_trial(const struct options *options);

/* This is what `run --evidence` does with each file. */
enum exit_code evidence_of_file(const struct input *input,
				const struct options *options);

#endif
