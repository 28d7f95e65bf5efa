// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "base/message.h"

#include <stdarg.h>
#include <stdio.h>

char last_message[8192];
bool json_was_printed;

void say(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vsnprintf(last_message, sizeof(last_message), fmt, args);
	va_end(args);
	fflush(stdout);
	fprintf(stderr, "cqfuzz: %s\n", last_message);
}
