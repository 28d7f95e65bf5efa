/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Turns a bad access to memory into a finding. AddressSanitizer,
 * ThreadSanitizer and the signal handler all report through here, so one bug
 * has the same kind and signature whichever of them caught it.
 */
#ifndef CQFUZZ_CHECK_ACCESS_H
#define CQFUZZ_CHECK_ACCESS_H

#include "sim/trace.h"

/* Addresses below this are a null pointer plus an offset. */
#define NULL_PAGE_END 0x10000UL

enum access_type {
	ACCESS_UNKNOWN,
	ACCESS_READ,
	ACCESS_WRITE,
	ACCESS_FREE,
};

/*
 * These end the run with a finding, which lies at the caller or at @when. @size
 * is 0 if the caller does not know it.
 */
NORETURN void access_fail(uintptr_t address, size_t size,
			  enum access_type type);
NORETURN void access_fail_at(const struct moment *when, uintptr_t address,
			     size_t size, enum access_type type);

/* Returns "read", "write", "free" or "access". */
const char *access_name(enum access_type type);

/*
 * If this is set, it hears of each plain access that could race. Only the build with
 * ThreadSanitizer sees those.
 */
extern void (*access_watcher)(uintptr_t address, enum access_type type,
			      uintptr_t pc);

#endif
