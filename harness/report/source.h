/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* This module quotes the statement at a frame, for a report to show. */
#ifndef CQFUZZ_REPORT_SOURCE_H
#define CQFUZZ_REPORT_SOURCE_H

#include "check/source_text.h"
#include "check/symbols.h"
#include "report/report.h"

/* Returns the statement at @frame on one line, if the source is at hand. */
struct phrase source_statement(const struct frame *frame);

#endif
