// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The lock uses bare futexes, because ThreadSanitizer would take a pthread
 * mutex for a happens-before edge.
 */
#include "sim/threads/big_lock.h"

#include <linux/futex.h>
#include <stddef.h>
#include <sys/syscall.h>
#include <unistd.h>

#define SPINS 100

enum lock_state {
	UNLOCKED,
	LOCKED,
	CONTENDED,
};

static atomic_int state;

static void futex(atomic_int *word, int operation, int value)
{
	syscall(SYS_futex, word, operation, value, NULL, NULL, 0);
}

void big_lock_take(void)
{
	for (int spin = 0; spin < SPINS; spin++) {
		int expected = UNLOCKED;

		if (atomic_compare_exchange_weak(&state, &expected, LOCKED))
			return;
		__builtin_ia32_pause();
	}
	while (atomic_exchange(&state, CONTENDED) != UNLOCKED)
		futex(&state, FUTEX_WAIT_PRIVATE, CONTENDED);
}

void big_lock_drop(void)
{
	if (atomic_exchange(&state, UNLOCKED) == CONTENDED)
		futex(&state, FUTEX_WAKE_PRIVATE, 1);
}

void wakeup_send(atomic_int *wakeup)
{
	atomic_store(wakeup, 1);
	futex(wakeup, FUTEX_WAKE_PRIVATE, 1);
}

void wakeup_wait(atomic_int *wakeup)
{
	while (!atomic_exchange(wakeup, 0))
		futex(wakeup, FUTEX_WAIT_PRIVATE, 0);
}
