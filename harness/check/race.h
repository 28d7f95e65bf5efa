/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Turns ThreadSanitizer's data races into findings. ThreadSanitizer reports
 * with its own locks held, where a run cannot be ended. So a race is only noted
 * then, and becomes a finding as soon as the racing access returns. In other
 * builds, these calls do nothing.
 */
#ifndef CQFUZZ_CHECK_RACE_H
#define CQFUZZ_CHECK_RACE_H

#include "check/access.h"
#include "sim/trace.h"

#ifdef CQFUZZ_TSAN

/* This is set while race_after_access() has a race to report or accesses to log. */
extern _Thread_local bool race_has_work;

/* While it is set, plain accesses are hidden from ThreadSanitizer. */
extern _Thread_local bool race_allowed;

static inline void race_set_allowed(bool allowed)
{
	race_allowed = allowed;
}

void race_reset(bool tracing);
/*
 * A run can end while a real thread is inside data_race(), or has a race that it
 * has yet to report. Each thread calls this, so that the next run inherits neither.
 */
void race_reset_thread(void);
void race_after_access(uintptr_t address, size_t size, enum access_type type);
/*
 * A free races with whatever is not ordered before it. A finding names @asker,
 * unless that is NULL, in place of the running actor's stack.
 */
void race_free(uintptr_t start, size_t size, const struct call_stack *asker);
/* Drops the history of this memory, so that an earlier run hides no race. */
void race_forget(uintptr_t start, size_t size);

/* Remembers the step of this write, which ThreadSanitizer does not. */
void race_note_write(uintptr_t address);

/* Call it after each access that ThreadSanitizer sees. */
static inline void race_accessed(const volatile void *address, size_t size,
				 enum access_type type)
{
	if (__builtin_expect(race_has_work, false))
		race_after_access((uintptr_t)address, size, type);
	if (type == ACCESS_WRITE)
		race_note_write((uintptr_t)address);
}

#else

static inline void race_set_allowed(bool allowed)
{
}

static inline void race_reset(bool tracing)
{
}

static inline void race_reset_thread(void)
{
}

static inline void race_free(uintptr_t start, size_t size,
			     const struct call_stack *asker)
{
}

static inline void race_forget(uintptr_t start, size_t size)
{
}

static inline void race_accessed(const volatile void *address, size_t size,
				 enum access_type type)
{
}

#endif
#endif
