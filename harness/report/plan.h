/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A plan says how to make a real kernel follow a traced run. The front end turns
 * it into a reproducer and a patch. It has these members:
 *
 *   steps    The operations that ran, in the order in which they began. Each has a
 *            task, an op, its text, args, the object that it makes, and its result
 *            if it ended. The task "init" has add_link, tear_down and unplug.
 *   places   Lines of the tree. Each has a file, line and function, a type (delay,
 *            late_start, access or fault), the pass at which it strikes, and
 *            whether that is in_syscall.
 *   actions  What to do in turn: start or await_step with a step, arm, await_delay
 *            or release with a place, and settle. Both count from 1.
 *   needs    Sentences on what no reproducer can do.
 */
#ifndef CQFUZZ_REPORT_PLAN_H
#define CQFUZZ_REPORT_PLAN_H

#include "base/json.h"
#include "report/report.h"

/* The run of @report must have a trace. Returns a new reference. */
json_t *plan_json(const struct report *report);

#endif
