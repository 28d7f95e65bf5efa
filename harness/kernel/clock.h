/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Virtual time in jiffies, for the primitives only. Time passes by a
 * microsecond a step, and jumps ahead when every actor is waiting or the
 * schedule lets a deadline come early.
 */
#ifndef CQFUZZ_KERNEL_CLOCK_H
#define CQFUZZ_KERNEL_CLOCK_H

#include "base/types.h"

void clock_update_jiffies(void);
/* Returns the sim_now() by which jiffies will have reached @expires. */
uint64_t clock_deadline(unsigned long expires);

/*
 * sim_wait() for at most @timeout jiffies, which may be MAX_SCHEDULE_TIMEOUT.
 * Returns how many are left: 0 only if the time ran out.
 */
long clock_wait(const volatile void *channel, const char *what, long timeout);

#endif
