/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Lets a search see by which calls a run comes to each fault site. */
#ifndef CQFUZZ_CHECK_FAULT_WATCH_H
#define CQFUZZ_CHECK_FAULT_WATCH_H

#include "check/fault_plan.h"
#include "sim/trace.h"

/* If this is set, it is called at each visit that could be made to fail. */
extern void (*fault_watcher)(const struct fault_visit *visit,
			     const struct call_stack *stack);

#endif
