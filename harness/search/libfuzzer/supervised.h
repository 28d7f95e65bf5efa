/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A target's side of the worker log. */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_SUPERVISED_H
#define CQFUZZ_SEARCH_LIBFUZZER_SUPERVISED_H

#include "run/run.h"

/* False if the target runs alone; the other calls are then not for it. */
bool supervised_attach(void);

/* Exits if the campaign is over. */
void supervised_begin_run(const uint8_t *data, size_t size);

/* Whether this signature has been handed over as a new finding. */
bool supervised_has_reported(const char *signature);

/* @reason is NULL for a new finding. Exits unless the search is to go on. */
void supervised_report(const struct finding *finding, const char *reason,
		       const struct program *program, uint64_t trace_hash);

#endif
