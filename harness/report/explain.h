/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module writes what `cqfuzz explain` prints: a finding with its diagram,
 * its parties and its program, in text that fits a commit message.
 */
#ifndef CQFUZZ_REPORT_EXPLAIN_H
#define CQFUZZ_REPORT_EXPLAIN_H

#include "report/timeline.h"

/* Returns the finding's message, with the member's name in place of an offset. */
struct phrase explain_message(const struct timeline *timeline);

/* @known_reason may be NULL. The caller frees the result. */
char *explain_text(const struct timeline *timeline, const char *known_reason);
/* This leaves out the program, which means nothing without cqfuzz. */
char *explain_for_mail(const struct timeline *timeline);

#endif
