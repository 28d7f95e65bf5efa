/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * How the front end and the engine end. With --json, exactly one object is
 * printed, even after an error or Ctrl-C. A signal only sets a flag, so that the
 * command can first report what it has found; the process then dies of that
 * signal, as a shell expects.
 */
#ifndef CQFUZZ_COMMAND_ENDING_H
#define CQFUZZ_COMMAND_ENDING_H

#include <signal.h>

#include "base/json.h"
#include "program/file.h"

/* This is the SIGINT, SIGTERM or SIGHUP that has come, or 0. */
extern volatile sig_atomic_t stop_signal;

/*
 * From here on, both promises hold. @signal_flags are for sigaction(): without
 * SA_RESTART, a signal also ends a wait for input or for a child.
 */
void ending_prepare(bool json, int signal_flags);

/* Adds to the list "errors" of @result. @file may be NULL, and @line 0. */
void ending_add_error(json_t *result, const char *file, unsigned int line,
		      const char *message);

/* Says why the file at @path cannot be used, and exits with EXIT_USAGE. */
NORETURN void ending_refuse_file(const char *path,
				 const struct program_error *error);

#endif
