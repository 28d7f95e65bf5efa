/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What the front end and the engine must agree on to reach one verdict. */
#ifndef CQFUZZ_COMMAND_VERDICT_H
#define CQFUZZ_COMMAND_VERDICT_H

#include "base/exit_code.h"

/*
 * The front end sets this environment variable if the user did not choose the
 * known list. Such a list gives way to a file's own "# finding:" line.
 */
#define KNOWN_IS_BUILT_IN "CQFUZZ_KNOWN_IS_BUILT_IN"

/* Code that needs what cqfuzz lacks cannot be tested, like code that does not build. */
#define EXIT_HARNESS_GAP EXIT_NO_BUILD

/* Bad input outranks a finding, and a finding outranks what could not be tested. */
static inline enum exit_code worse_exit(enum exit_code a, enum exit_code b)
{
	if (a == EXIT_USAGE || b == EXIT_USAGE)
		return EXIT_USAGE;
	if (a == EXIT_FINDING || b == EXIT_FINDING)
		return EXIT_FINDING;
	return a == EXIT_CLEAN ? b : a;
}

#endif
