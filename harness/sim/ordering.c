// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file states the edges of sim_release() and sim_acquire() to ThreadSanitizer. */
#include "sim/sched.h"

uint64_t sim_nr_acquires, sim_last_acquire[NR_ACTORS + 1];

#ifdef CQFUZZ_TSAN

#include <sanitizer/tsan_interface.h>

void sim_follow(const volatile void *key)
{
	__tsan_acquire((void *)key);
}

void sim_acquire(const volatile void *key)
{
	sim_last_acquire[sim_self()] = ++sim_nr_acquires;
	sim_follow(key);
}

void sim_release(const volatile void *key)
{
	__tsan_release((void *)key);
}

#endif
