/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * One bug shows in many ways, each with a signature of its own. This module reads
 * from a traced run what went wrong in terms that all those ways share, such as
 * "ib_free_cq() does not wait for ib_cq_poll_work()".
 *
 * Two findings are of one bug if a cause of one is among those that the other
 * fits. The words are compared within one search only, and are never stored.
 */
#ifndef CQFUZZ_REPORT_EVIDENCE_H
#define CQFUZZ_REPORT_EVIDENCE_H

#include "base/json.h"
#include "report/timeline.h"

/* Both are JSON arrays of strings. Each cause is in @fits too. */
struct evidence {
	json_t *causes, *fits;
};

/* Adds what the trace shows. The run may have gone on past the finding. */
void evidence_from_trace(struct evidence *evidence,
			 const struct timeline *timeline);
/* Adds the calls that faults made fail. The finding has to need each of those. */
void evidence_from_faults(struct evidence *evidence,
			  const struct run_result *result);

#endif
