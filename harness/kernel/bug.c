// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file turns the assertions of the code under test into findings. */
#include "kernel/bug.h"

#include "check/finding.h"

void kernel_warn(const char *file, int line, const char *text)
{
	check_warn(file, line, text);
}

void kernel_bug(const char *text)
{
	check_fail("bug", NULL, "kernel BUG: %s", text);
}
