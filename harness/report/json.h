/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Findings as JSON. Each function returns a new reference. */
#ifndef CQFUZZ_REPORT_JSON_H
#define CQFUZZ_REPORT_JSON_H

#include "base/json.h"
#include "check/symbols.h"
#include "report/report.h"

json_t *report_json_frame(const struct frame *frame);
/* @seconds is how long it took to find. */
json_t *report_json_finding(const struct report *report, double seconds);
/* The program's text and its author's comments. */
json_t *report_json_program(const struct report *report);
json_t *report_json_hash(uint64_t hash);

#endif
