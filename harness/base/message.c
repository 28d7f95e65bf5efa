// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "base/message.h"

#include <stdarg.h>
#include <stdio.h>

void say(const char *fmt, ...)
{
	char text[8192];
	va_list args;

	va_start(args, fmt);
	vsnprintf(text, sizeof(text), fmt, args);
	va_end(args);
	fflush(stdout);
	fprintf(stderr, "cqfuzz: %s\n", text);
}
