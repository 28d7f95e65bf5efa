/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module prints the plain reports of `cqfuzz run`: a finding with its
 * stacks, a whole trace, or the calls by which two cores are compared.
 */
#ifndef CQFUZZ_REPORT_TEXT_H
#define CQFUZZ_REPORT_TEXT_H

#include "report/report.h"

/* Prints the finding's kind, its message and each party's stack. */
void report_print_finding(FILE *out, const struct report *report);

/* Prints one line for each event. This and the next need a traced run. */
void report_print_trace(FILE *out, const struct report *report);
/* Prints only what two correct cores must agree on, for diff to compare. */
void report_print_calls(FILE *out, const struct report *report);

#endif
