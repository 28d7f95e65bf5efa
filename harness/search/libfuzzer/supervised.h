/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The worker's side of worker_log.h. Under `cqfuzz fuzz`, a fuzz target hands
 * its findings to the supervisor and does not crash, so it can go on past known
 * ones.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_SUPERVISED_H
#define CQFUZZ_SEARCH_LIBFUZZER_SUPERVISED_H

#include "run/run.h"

/* Returns false if there is no supervisor. The other calls are then invalid. */
bool supervised_attach(void);

/* Logs the input, or exits if the supervisor has ended the search. */
void supervised_begin_run(const uint8_t *data, size_t size, bool searching);

/* Returns whether this signature has been handed over as a new finding. */
bool supervised_has_reported(const char *signature);

/*
 * Logs @finding. @reason is NULL if it is new, and the process then exits
 * unless the user asked to keep going.
 */
void supervised_report(const struct finding *finding, const char *reason,
		       const struct program *program, uint64_t trace_hash);

#endif
