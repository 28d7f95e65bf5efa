// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file states the edges of sim_release() and sim_acquire() to ThreadSanitizer. */
#include "sim/sched.h"

uint64_t sim_nr_acquires, sim_last_acquire[NR_ACTORS + 1];

#ifdef CQFUZZ_TSAN

#include <sanitizer/tsan_interface.h>

#define NR_SLOTS 1021

/*
 * Most locks were last dropped by whoever takes them. That acquire orders nothing new,
 * and costs the runtime as much as any, so it is left out. A clash only forgets a key.
 */
static struct slot {
	const volatile void *key;
	/* These have acquired all that others have released to the key. */
	actor_set up_to_date;
} slots[NR_SLOTS];

static struct slot *slot_of(const volatile void *key)
{
	return &slots[(uintptr_t)key / sizeof(int) % NR_SLOTS];
}

/* Real threads would race on the slots, so none of them is ever up to date. */
static actor_set own_bit(void)
{
	return sim_has_real_threads || sim_self() == ACTOR_NONE ?
		       0 :
		       actor_bit(sim_self());
}

void sim_follow(const volatile void *key)
{
	struct slot *slot = slot_of(key);
	const actor_set self = own_bit();

	if (slot->key != key)
		*slot = (struct slot){ key, 0 };
	if (!(slot->up_to_date & self))
		__tsan_acquire((void *)key);
	slot->up_to_date |= self;
}

void sim_acquire(const volatile void *key)
{
	sim_last_acquire[sim_self()] = ++sim_nr_acquires;
	sim_follow(key);
}

void sim_release(const volatile void *key)
{
	struct slot *slot = slot_of(key);

	if (slot->key == key)
		slot->up_to_date &= own_bit();
	__tsan_release((void *)key);
}

#endif
