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

/* One thread waits on each wakeup. A wakeup that is sent early is not lost. */
void wakeup_send(atomic_int *wakeup);
void wakeup_wait(atomic_int *wakeup);

#endif
