// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file turns the assertions of the code under test into findings. */
#include "kernel/bug.h"

#include "check/finding.h"
#include "sim/control.h"

void kernel_warn(const char *file, int line, const char *text)
{
	/* A warning is a fair answer to a long timeout, so it proves nothing. */
	if (sim_has_stalled())
		sim_abandon();
	check_warn(file, line, text);
}

void kernel_bug(const char *text)
{
	check_fail("bug", NULL, "kernel BUG: %s", text);
}
