/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A trace has a stack for each event, but no calls or returns. This module works
 * those out from all the events, so that a diagram which leaves most of them out
 * does not draw two calls of one function as one.
 */
#ifndef CQFUZZ_REPORT_NESTING_H
#define CQFUZZ_REPORT_NESTING_H

#include "report/timeline.h"

/* Fills in the call, site, primitive and statement of each entry. */
void nesting_assign(struct timeline *timeline);

#endif
