/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The findings of the current run: how detectors build one, and who hears. */
#ifndef CQFUZZ_CHECK_FINDING_LIST_H
#define CQFUZZ_CHECK_FINDING_LIST_H

#include "check/finding.h"

struct finding_list {
	unsigned int count;
	struct finding items[RUN_MAX_FINDINGS];
};

extern struct finding_list run_findings;

/* @is_known sees each finding before it joins @run_findings. */
void findings_reset(bool (*is_known)(const struct finding *finding));

/* One finding is under construction at a time. @address may be 0. */
struct finding *finding_begin(const char *kind, uintptr_t address,
			      const char *fmt, ...) PRINTF_LIKE(3, 4);
/* Parties past the limit are dropped. */
void finding_add_party(struct finding *finding, const struct moment *when,
		       const char *fmt, ...) PRINTF_LIKE(3, 4);

/* Which parties name the finding in its signature. */
enum signed_by {
	SIGNED_BY_FIRST,
	SIGNED_BY_FIRST_TWO,
	/* Sorted, where the order of the parties is chance. */
	SIGNED_BY_ALL,
};

/* Adds it to @run_findings. The caller ends the run, unless this says it is known. */
bool finding_submit(struct finding *finding, enum signed_by signers);

#endif
