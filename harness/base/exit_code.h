/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The exit codes of the command and of the fuzz targets. Scripts depend on them. */
#ifndef CQFUZZ_BASE_EXIT_CODE_H
#define CQFUZZ_BASE_EXIT_CODE_H

enum exit_code {
	EXIT_CLEAN = 0,
	EXIT_FINDING = 1,
	/* Bad usage or input, or cqfuzz itself could not do its job. */
	EXIT_USAGE = 2,
	/* What `git bisect run` takes for "skip this commit". */
	EXIT_NO_BUILD = 125,
};

#endif
