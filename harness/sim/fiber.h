/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Fibers are the stacks on which actors run. Each actor has one for the life of
 * the process, and ACTOR_NONE stands for the thread's own stack. The sanitizers
 * are told of each switch, but a switch orders no memory access.
 */
#ifndef CQFUZZ_SIM_FIBER_H
#define CQFUZZ_SIM_FIBER_H

#include "sim/trace.h"

#define FIBER_SLOT_BYTES (512UL << 10)

extern char *fiber_stacks;

static inline bool fiber_has_address(uintptr_t address)
{
	return address - (uintptr_t)fiber_stacks < NR_ACTORS * FIBER_SLOT_BYTES;
}

/* Each fiber starts in @entry, which never returns. */
void fibers_init(void (*entry)(void));
void fiber_switch(enum actor from, enum actor to);

/* Forgets what @actor was doing: it will start in the entry function again. */
void fiber_drop(enum actor actor);

/* Orders all that this thread has done before all that the fibers do next. */
void fibers_fork(void);
/* Orders all that the fibers have done before all that anyone does next. */
void fibers_join(void);

/* Follows frame pointers from @frame for as long as they stay on the stack. */
void fiber_unwind(enum actor actor, uintptr_t frame, struct call_stack *stack);
/* Unwinds the stack of a fiber that is not running. */
void fiber_unwind_parked(enum actor actor, struct call_stack *stack);

/*
 * Tells whether @address is in a frame from which a fiber has returned. The
 * fibers in @running are not judged, since their stack pointers are unknown.
 */
bool fiber_frame_is_dead(uintptr_t address, actor_set running);

#endif
