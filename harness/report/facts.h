/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module reads from the trace what a finding's stacks do not show: locks
 * held, who waits for whom, and failed attempts to destroy an object.
 */
#ifndef CQFUZZ_REPORT_FACTS_H
#define CQFUZZ_REPORT_FACTS_H

#include "report/timeline.h"

/* Returns a list such as "&cq->lock (taken in ...)", which may be empty. */
struct phrase facts_locks_held(const struct timeline *timeline,
			       const struct finding_party *party);

/* For a deadlock, prints what each party waits for and who has it. */
void facts_print_waits(FILE *out, const struct timeline *timeline);

/* For a leak, prints what was tried on the object and how that ended. */
void facts_print_attempts(FILE *out, const struct timeline *timeline);

#endif
