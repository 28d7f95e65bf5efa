/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* This module quotes the statement at a frame, and reads the code around it. */
#ifndef CQFUZZ_REPORT_SOURCE_H
#define CQFUZZ_REPORT_SOURCE_H

#include "check/source_text.h"
#include "check/symbols.h"
#include "report/report.h"

/* Returns the statement at @frame on one line, if the source is at hand. */
struct phrase source_statement(const struct frame *frame);
/* Does the same, but starts at the statement's first line. */
struct phrase source_whole_statement(const struct frame *frame);

/* Says whether the statement at @frame reaches down to the line @last. */
bool source_is_one_statement(const struct frame *frame, unsigned int last);
/*
 * Says whether the function can come back to @frame from the line @from. It goes
 * by the indentation, and takes code that it cannot read for a loop.
 */
bool source_may_loop(const struct frame *frame, unsigned int from);

#endif
