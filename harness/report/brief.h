/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module chooses the steps of a diagram for a commit message. It takes all
 * that the finding is made of, and then what explains it, while there is room.
 */
#ifndef CQFUZZ_REPORT_BRIEF_H
#define CQFUZZ_REPORT_BRIEF_H

#include "report/call_tree.h"

/* Only the essential entries can make a diagram longer than this. */
#define BRIEF_LINES 30

void brief_tree(struct call_tree *tree, const struct timeline *timeline);

#endif
