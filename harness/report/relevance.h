/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module gives each entry of a timeline its weight, which says how much it
 * helps to understand the finding, and marks the last put and the free of the
 * finding's object. It knows no bug, and no function but the kernel's primitives.
 */
#ifndef CQFUZZ_REPORT_RELEVANCE_H
#define CQFUZZ_REPORT_RELEVANCE_H

#include "report/timeline.h"

void relevance_weigh(struct timeline *timeline);

#endif
