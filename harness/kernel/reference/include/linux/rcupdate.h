/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A grace period waits for the readers that had begun when it did, and for no
 * others. Code that runs with preemption, softirqs or interrupts off is a
 * reader too. Callbacks run with softirqs off.
 *
 * Edges: the end of a reader -> the end of a grace period; the start of one ->
 * a later rcu_read_lock(); call_rcu() -> the callback -> rcu_barrier().
 */
#ifndef _LINUX_RCUPDATE_H
#define _LINUX_RCUPDATE_H

#include <linux/kernel.h>
#include <linux/lockdep.h>

#include "kernel/slab.h"

void __rcu_read_lock(void) __acquires(RCU);
void __rcu_read_unlock(void) __releases(RCU);
void synchronize_rcu(void);
void call_rcu(struct rcu_head *head, rcu_callback_t func);
void rcu_barrier(void);

#define rcu_read_lock() __rcu_read_lock()
#define rcu_read_unlock() __rcu_read_unlock()

#define kfree_rcu(p, member)                                        \
	do {                                                        \
		typeof(p) __block = (p);                            \
		if (__block)                                        \
			kernel_free_rcu(&__block->member, __block); \
	} while (0)

#define __rcu_plain(p, value) ((typeof(*(p)) __force *)(value))

#define rcu_dereference(p) __rcu_plain(p, READ_ONCE(p))
#define rcu_access_pointer(p) rcu_dereference(p)
#define rcu_dereference_protected(p, condition) \
	(WARN_ON(!(condition)), __rcu_plain(p, p))
#define rcu_assign_pointer(p, value) \
	smp_store_release(&(p), (__force typeof(p))(value))
#define RCU_INIT_POINTER(p, value) WRITE_ONCE(p, (__force typeof(p))(value))

#endif
