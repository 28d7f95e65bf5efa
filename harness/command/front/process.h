/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Child processes. None outlives the front end, however that ends. */
#ifndef CQFUZZ_COMMAND_FRONT_PROCESS_H
#define CQFUZZ_COMMAND_FRONT_PROCESS_H

#include <sys/types.h>

#include "command/front/util.h"

/* A descriptor of 0, or NULL, leaves that as the front end has it. */
struct process {
	const char *const *argv;
	/* "NAME=VALUE" to set, or "NAME" to clear. */
	const char *const *environment;
	const char *folder;
	int input, output, errors;
	/* Stays open in the child, under the same number. */
	int shared;
	/* Ctrl-C is left to the front end, whose end kills it even if stopped. */
	bool supervised;
};

/* Becomes that process. */
NORETURN void process_exec(const struct process *process);
pid_t process_start(const struct process *process);

/* These return its exit code, or 128 plus the signal that ended it. */
int process_wait(pid_t pid);
int process_run(const struct process *process);
/* @text gets its output, and its errors too if @with_errors. */
int process_capture(struct process process, bool with_errors, char **text);
int exit_code_of(int wait_status);

/* For a command that has no reason to fail: exits if it does. */
void process_must(const char *const *argv);

/* NULL if PATH has no such program. */
char *process_find(const char *name);

unsigned int processor_count(void);

#endif
