/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What all kinds of lock share: who holds what, the checks on that, and the
 * happens-before edges from an unlock to the next lock. The state is kept
 * beside the lock, because its layout is Linux's to choose. Nothing here is a
 * scheduling point, except for waiting.
 */
#ifndef CQFUZZ_KERNEL_LOCK_H
#define CQFUZZ_KERNEL_LOCK_H

#include "sim/trace.h"

enum lock_mode {
	/* A spinlock is held in this mode, and an rwlock for writing. */
	LOCK_SPIN,
	LOCK_SPIN_SHARED,
	LOCK_EXCLUSIVE,
	LOCK_SHARED,
};

static inline bool lock_mode_spins(enum lock_mode mode)
{
	return mode == LOCK_SPIN || mode == LOCK_SPIN_SHARED;
}

static inline bool lock_mode_is_shared(enum lock_mode mode)
{
	return mode == LOCK_SHARED || mode == LOCK_SPIN_SHARED;
}

struct lock {
	struct lock *next;
	void *address;
	struct lock_kind *class;
	/* The set of actors that hold it. */
	actor_set holders;
	bool shared, had_readers;
	/* lockdep_set_novalidate_class() exempts it from the order checks. */
	bool unchecked;
	unsigned int waiters, waiting_writers;
};

struct lock_hold {
	struct lock_hold *older;
	struct lock *lock;
	enum lock_mode mode;
	/* This is the lock's class, or the subclass in which it was taken. */
	struct lock_kind *class;
	struct moment since;
};

/*
 * Every kind of lock begins with 32 bits that are zero while it is free, and
 * Linux's inline functions look at no more than that.
 */
void lock_init(void *address, const char *name, const void *key);
/*
 * Returns the state of a lock. @type names one that has only a static
 * initialiser, as in "a mutex". On the heap, such a lock is a finding.
 */
struct lock *lock_at(void *address, const char *type);
const char *lock_name(const struct lock *lock);

void lock_take(struct lock *lock, enum lock_mode mode);
/* Waits in the task state @state. Returns false if a signal ended the wait. */
bool lock_take_in_state(struct lock *lock, enum lock_mode mode,
			unsigned int state);
bool lock_try(struct lock *lock, enum lock_mode mode);
void lock_drop(struct lock *lock, enum lock_mode mode);
/*
 * Drops a mutex or rwsem. If it has waiters, Linux goes on to wake them when
 * the lock is free already, so this then has a point that touches the lock
 * again.
 */
void lock_drop_and_wake(struct lock *lock, enum lock_mode mode);
void lock_make_shared(struct lock *lock);

/* For kfree(): a finding if anyone holds a lock that is in the block. */
void lock_check_none_held(const void *block, size_t size);

/* Of the running actor; NULL if it holds nothing. */
const struct lock_hold *lock_newest_hold(void);

/*
 * Returns where the running operation took the lock that it released last, or
 * NULL if that is forgotten. It shows which code gave a call its result.
 */
const struct moment *lock_last_released(void);

#endif
