/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Child processes. None outlives the front end, however that ends. A function
 * that waits for one returns its exit code, or 128 plus the signal that ended it.
 * It passes Ctrl-C on to the child, and after Ctrl-C starts no other.
 */
#ifndef CQFUZZ_COMMAND_FRONT_PROCESS_H
#define CQFUZZ_COMMAND_FRONT_PROCESS_H

#include <sys/types.h>

#include "base/files.h"

/* A member that is 0 or NULL leaves that as the front end has it. */
struct process {
	const char *const *argv;
	/* "NAME=VALUE" sets a variable, and "NAME" clears one. */
	const char *const *environment;
	int input, output, errors;
	/* This descriptor stays open in the child, under the same number. */
	int shared;
	/* The child leaves Ctrl-C to the front end, whose end kills it. */
	bool supervised;
	/* The user is told this if the child keeps them waiting. */
	const char *if_slow;
};

/* Replaces the calling process. */
NORETURN void process_exec(const struct process *process);
pid_t process_start(const struct process *process);

int process_run(const struct process *process);
/* Puts the child's output in @text, and its errors too if @with_errors is set. */
int process_capture(struct process process, bool with_errors, char **text);
int exit_code_of(int wait_status);

/*
 * Returns the output of a script, without the last newline. If the script fails,
 * its output is the reason, and the front end exits with that message.
 */
char *process_ask(struct process process);

unsigned int processor_count(void);

#endif
