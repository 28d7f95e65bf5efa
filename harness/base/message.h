/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Messages for the user. Each is one "cqfuzz: ..." line on stderr, printed after
 * whatever is waiting on stdout, so that a log of both streams stays in order.
 * As in glibc's printf(), "%m" stands for the text of errno.
 */
#ifndef CQFUZZ_BASE_MESSAGE_H
#define CQFUZZ_BASE_MESSAGE_H

#include <stdlib.h>

#include "base/exit_code.h"
#include "base/types.h"

/* This is the text of the latest message. */
extern char last_message[8192];
/* json_print() sets this. */
extern bool json_was_printed;

void say(const char *fmt, ...) PRINTF_LIKE(1, 2);

#define die(code, ...) (say(__VA_ARGS__), exit(code))
#define die_errno(fmt, ...) die(EXIT_USAGE, fmt ": %m", ##__VA_ARGS__)

#endif
