/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A stack as a kernel developer wants to see it: without the harness. */
#ifndef CQFUZZ_REPORT_CALLS_H
#define CQFUZZ_REPORT_CALLS_H

#include "check/symbols.h"

/*
 * Outermost first. A primitive appears only under the name by which a driver,
 * a consumer or the code under test called it.
 */
struct calls {
	unsigned int depth;
	struct frame frames[SYMBOLS_MAX_FRAMES];
};

void calls_from_stack(const struct call_stack *stack, struct calls *calls);

/* Whether any frame is the code under test. */
bool calls_reach_tested(const struct calls *calls);
/* Drops the outer frames that are the harness's own consumers and driver. */
void calls_drop_callers(struct calls *calls);
/* Drops the inner frames that are the helpers of a driver's entry point. */
void calls_drop_helpers(struct calls *calls);

/* The innermost frame that is not a primitive, or NULL. */
const struct frame *calls_site(const struct calls *calls);
/* Returns that frame of a whole stack. Its file is NULL if there is none. */
struct frame stack_site(const struct call_stack *stack);

#endif
