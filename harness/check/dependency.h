/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Fetching a pointer with READ_ONCE() or rcu_dereference() orders only the
 * accesses whose address depends on it. ThreadSanitizer has no such edge, and
 * is told that the fetch acquires everything. This detector finds the races
 * that this would hide.
 *
 * It reports a read only if it is sure of two things: no other acquire can have
 * ordered the earlier write, and the address does not depend on the pointer. It
 * exists in the thread sanitizer's build only, and is idle with real threads.
 */
#ifndef CQFUZZ_CHECK_DEPENDENCY_H
#define CQFUZZ_CHECK_DEPENDENCY_H

#include "base/types.h"

/* The running actor has fetched @pointer, and acquired for that reason only. */
void dependency_begin(uintptr_t pointer);
/* The running actor reads @address, and may compute other addresses from it. */
void dependency_marked_read(uintptr_t address);

/* These take plain accesses. @pc is where the sanitizer's call returns to. */
void dependency_write(uintptr_t address, const void *pc);
void dependency_read(uintptr_t address, const void *pc);

#endif
