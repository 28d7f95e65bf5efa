/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module gives each entry of a timeline its weight, which says how much it
 * helps to understand the finding. It knows no function or bug by name.
 */
#ifndef CQFUZZ_REPORT_RELEVANCE_H
#define CQFUZZ_REPORT_RELEVANCE_H

#include "report/timeline.h"

void relevance_weigh(struct timeline *timeline);

#endif
