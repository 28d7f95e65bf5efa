/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Decides which runs of a search go on to remove the device and unload the modules.
 * That takes most of a short run, and is much the same for all programs that
 * leave the same remains (check/remains.h).
 *
 * So a run always shuts down if no earlier one has done so cleanly with its remains,
 * or if anything but an RCU callback is still running. The sum cannot see a wrong
 * count or a stale pointer in an object that stays, so some of the others do too.
 */
#ifndef CQFUZZ_SEARCH_SHUTDOWNS_H
#define CQFUZZ_SEARCH_SHUTDOWNS_H

#include "run/run.h"

/* Shutdowns that could have been skipped get @percent of all steps. 100 skips none. */
void shutdowns_begin_run(unsigned int percent);
/* This is the hook of that name in struct run_options. */
bool shutdowns_may_skip(void);
void shutdowns_end_run(const struct run_result *result);
bool shutdowns_last_was_skipped(void);

#endif
