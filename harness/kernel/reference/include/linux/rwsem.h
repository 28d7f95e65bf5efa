/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Many readers or one writer. A waiting writer keeps new readers out, so
 * reading twice is a finding and down_read_trylock() can fail among readers.
 *
 * Edges: up_write() -> any later down; up_read() -> a later down_write().
 * Readers are not ordered among themselves.
 */
#ifndef _LINUX_RWSEM_H
#define _LINUX_RWSEM_H

#include <linux/lockdep.h>

struct rw_semaphore {
	atomic_long_t count;
	atomic_long_t owner;
};

#define DECLARE_RWSEM(name) struct rw_semaphore name = { { 0 }, { 0 } }
#define init_rwsem(sem) __init_in_class(__init_rwsem, sem, #sem)
#define down_read_nested(sem, subclass) \
	down_read(lock_in_subclass(sem, subclass))
#define down_write_nested(sem, subclass) \
	down_write(lock_in_subclass(sem, subclass))

void __init_rwsem(struct rw_semaphore *sem, const char *name,
		  struct lock_class_key *key);
void down_read(struct rw_semaphore *sem);
int __must_check down_read_interruptible(struct rw_semaphore *sem);
int __must_check down_read_killable(struct rw_semaphore *sem);
int __must_check down_write_killable(struct rw_semaphore *sem);
int down_read_trylock(struct rw_semaphore *sem);
void up_read(struct rw_semaphore *sem);
void down_write(struct rw_semaphore *sem);
int down_write_trylock(struct rw_semaphore *sem);
void up_write(struct rw_semaphore *sem);
void downgrade_write(struct rw_semaphore *sem);

#endif
