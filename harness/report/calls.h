/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module filters a stack down to what a kernel developer expects to see.
 * The harness's own frames go, and each frame of kernel code stays in order.
 */
#ifndef CQFUZZ_REPORT_CALLS_H
#define CQFUZZ_REPORT_CALLS_H

#include "check/symbols.h"

/*
 * The outermost frame comes first. A primitive appears only under the name by
 * which a driver, a consumer or the code under test called it.
 */
struct calls {
	unsigned int depth;
	struct frame frames[SYMBOLS_MAX_FRAMES];
};

void calls_from_stack(const struct call_stack *stack, struct calls *calls);

/* Says whether any frame is the code under test. */
bool calls_reach_tested(const struct calls *calls);
/* Drops the inner frames that are the helpers of a driver's entry point. */
void calls_drop_helpers(struct calls *calls);

/* Returns the innermost frame that is not a primitive, or NULL. */
const struct frame *calls_site(const struct calls *calls);
/* Returns that frame of a whole stack. Its file is NULL if there is none. */
struct frame stack_site(const struct call_stack *stack);

#endif
