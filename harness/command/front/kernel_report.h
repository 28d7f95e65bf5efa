/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Reads a real kernel's console, and tells whether it reports a given finding. */
#ifndef CQFUZZ_COMMAND_FRONT_KERNEL_REPORT_H
#define CQFUZZ_COMMAND_FRONT_KERNEL_REPORT_H

#include "base/text.h"

struct kernel_reports {
	/* This is the whole report of the finding, or NULL. */
	const char *same;
	/* These are the first lines of all others. */
	struct strings others;
};

/* Says whether any detector of the kernel can see a finding of this kind. */
bool kernel_can_see(const char *kind);

/*
 * A report is of the finding if it comes from a detector that suits @kind, and
 * names one of @functions. One that is still being printed is left out.
 */
struct kernel_reports kernel_reports_read(const char *log, const char *kind,
					  const struct strings *functions);

#endif
