/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Turns a call stack into functions, source lines and the role of each. The
 * first look-up of an address asks another process, and later ones come from a
 * cache, so this suits findings but not every step of a run.
 */
#ifndef CQFUZZ_CHECK_SYMBOLS_H
#define CQFUZZ_CHECK_SYMBOLS_H

#include "check/source_role.h"
#include "sim/trace.h"

struct frame {
	const char *function;
	/* The path is relative, as in "core/cq.c" or "linux/lib/irq_poll.c". */
	const char *file;
	unsigned int line;
	enum source_role role;
};

/* Kernel code is a driver, a consumer, a module or the code under test. */
static inline bool frame_is_kernel_code(const struct frame *frame)
{
	return frame->role >= ROLE_DRIVER;
}

#define SYMBOLS_MAX_FRAMES 64

/*
 * Expands @stack, inlined calls too, innermost first. Returns the number of
 * frames. The strings live as long as the process.
 */
unsigned int symbols_expand(const struct call_stack *stack,
			    struct frame frames[SYMBOLS_MAX_FRAMES]);

#endif
