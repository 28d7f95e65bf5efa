/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The harness is written for one actor at a time, so with real threads it runs
 * under one lock. The code under test and the drivers run outside it, truly in
 * parallel. ThreadSanitizer cannot see the lock, which so orders nothing.
 */
#ifndef CQFUZZ_SIM_THREADS_BIG_LOCK_H
#define CQFUZZ_SIM_THREADS_BIG_LOCK_H

#include <stdatomic.h>

void big_lock_take(void);
void big_lock_drop(void);

/* An event that one thread waits for. */
void bell_ring(atomic_int *bell);
void bell_await(atomic_int *bell);

#endif
