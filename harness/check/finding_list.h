/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The findings of the current run, and the calls with which the detectors in
 * this folder build one step by step. The list holds each known signature once,
 * and then at most one new finding, since a new finding ends the run.
 */
#ifndef CQFUZZ_CHECK_FINDING_LIST_H
#define CQFUZZ_CHECK_FINDING_LIST_H

#include "check/finding.h"

struct finding_list {
	unsigned int count;
	struct finding items[RUN_MAX_FINDINGS];
};

extern struct finding_list run_findings;

/* Empties the list. @is_known sees each later finding before it is added. */
void findings_reset(bool (*is_known)(const struct finding *finding));

/* Only one finding is under construction at a time. @address may be 0. */
struct finding *finding_begin(const char *kind, uintptr_t address,
			      const char *fmt, ...) PRINTF_LIKE(3, 4);
/* Parties past the limit are dropped. */
void finding_add_party(struct finding *finding, const struct moment *when,
		       const char *fmt, ...) PRINTF_LIKE(3, 4);
/* Adds a party that touched the memory. Its role is "@prefix@type by". */
void finding_add_access(struct finding *finding, const struct moment *when,
			const char *prefix, enum access_type type);

/* This chooses the parties whose functions make up the signature. */
enum signed_by {
	SIGNED_BY_FIRST,
	SIGNED_BY_FIRST_TWO,
	/*
	 * The names are sorted, because the parties' order is a matter of
	 * chance.
	 */
	SIGNED_BY_ALL,
};

/*
 * Adds @finding to @run_findings, and returns whether it is known. If it is
 * not, the caller must end the run.
 */
bool finding_submit(struct finding *finding, enum signed_by signers);
/* Submits a finding that leaves the kernel intact, and returns only if it is known. */
void finding_report(struct finding *finding, enum signed_by signers);

#endif
