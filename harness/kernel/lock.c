// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file keeps the state of each lock and the locks that each actor holds.
 */
#include "kernel/lock.h"

#include <linux/lockdep.h>

#include "check/finding.h"
#include "check/heap.h"
#include "kernel/context.h"
#include "kernel/lock_class.h"
#include "kernel/task.h"

#define BUCKET_BITS 6

static struct lock *buckets[1 << BUCKET_BITS];
static struct lock_hold *newest_holds[NR_ACTORS + 1];
/* The set of actors that hold any lock. */
static actor_set holders;
static struct lock_hold *spare_holds;

static struct lock **bucket_of(const void *address)
{
	return &buckets[(uintptr_t)address * 0x9e3779b97f4a7c15ULL >>
			(64 - BUCKET_BITS)];
}

static struct lock *find_lock(const void *address)
{
	struct lock *lock = *bucket_of(address);

	while (lock && lock->address != address)
		lock = lock->next;
	return lock;
}

static struct lock *add_lock(void *address)
{
	struct lock **bucket = bucket_of(address);
	struct lock *lock = sim_scratch(sizeof(*lock));

	lock->address = address;
	lock->next = *bucket;
	*bucket = lock;
	return lock;
}

const char *lock_name(const struct lock *lock)
{
	return lock_class_name(lock->class);
}

void lock_init(void *address, const char *name, const void *key)
{
	struct lock *lock = find_lock(address) ?: add_lock(address);

	heap_check(address);
	if (lock->holders)
		check_fail("lock-misuse", address,
			   "%s is initialised while it is held",
			   lock_name(lock));
	lock->class = lock_class_find(name, key);
	*(u32 *)address = 0;
}

struct lock *lock_at(void *address, const char *type)
{
	struct lock *lock = find_lock(address);

	if (lock)
		return lock;
	if (*(u32 *)address)
		check_fail("lock-misuse", address,
			   "%s is used before it is initialised", type);
	lock = add_lock(address);
	lock->class = lock_class_find(type, address);
	return lock;
}

const struct lock_hold *lock_newest_hold(void)
{
	return newest_holds[sim_self()];
}

/* The link to the running actor's newest hold of the lock, or to NULL. */
static struct lock_hold **find_hold(const void *address)
{
	struct lock_hold **link = &newest_holds[sim_self()];

	while (*link && (*link)->lock->address != address)
		link = &(*link)->older;
	return link;
}

void lock_check_none_held(const void *block, size_t size)
{
	for (actor_set left = holders; left; left &= left - 1)
		for (const struct lock_hold *hold =
			     newest_holds[first_actor(left)];
		     hold; hold = hold->older)
			if ((uintptr_t)hold->lock->address - (uintptr_t)block <
			    size)
				check_fail_with(
					"free-while-locked",
					hold->lock->address, "locked by",
					&hold->since,
					"freeing memory that holds a held lock");
}

bool kernel_lock_is_held(const void *lock)
{
	return *find_hold(lock);
}

/* Two keys, so that readers are ordered with writers and not each other. */
static const void *writers_key(const struct lock *lock)
{
	return &lock->address;
}

static const void *readers_key(const struct lock *lock)
{
	return &lock->holders;
}

static bool is_available(const struct lock *lock, enum lock_mode mode)
{
	if (mode != LOCK_SHARED)
		return !lock->holders;
	return (!lock->holders || lock->shared) && !lock->waiting_writers;
}

static void begin_hold(struct lock *lock, enum lock_mode mode)
{
	const enum actor self = sim_self();
	struct lock_hold *hold = spare_holds;

	if (hold)
		spare_holds = hold->older;
	else
		hold = sim_scratch(sizeof(*hold));
	hold->lock = lock;
	hold->mode = mode;
	moment_capture(&hold->since);
	hold->older = newest_holds[self];
	newest_holds[self] = hold;

	holders |= actor_bit(self);
	lock->holders |= actor_bit(self);
	lock->shared = mode == LOCK_SHARED;
	*(u32 *)lock->address = 1;

	sim_acquire(writers_key(lock));
	if (mode == LOCK_EXCLUSIVE)
		sim_acquire(readers_key(lock));
	trace_add(TRACE_LOCK, lock->address, 0, "%s", lock_name(lock));
}

static void check_may_wait(struct lock *lock, enum lock_mode mode)
{
	for (const struct lock_hold *hold = lock_newest_hold(); hold;
	     hold = hold->older) {
		if (hold->lock == lock)
			check_fail_with("recursive-lock", lock->address,
					"first locked by", &hold->since,
					"%s is taken by its own holder",
					lock_name(lock));
		lock_class_order(hold->lock->class, lock->class, lock->address);
	}
	if (mode == LOCK_SPIN)
		lock_class_use(lock->class, lock->address, true);
}

static bool take(struct lock *lock, enum lock_mode mode, bool interruptible)
{
	static const char *const awaited[] = {
		[LOCK_SPIN] = "a spinlock",
		[LOCK_EXCLUSIVE] = "a lock",
		[LOCK_SHARED] = "a read lock",
	};

	check_may_wait(lock, mode);
	while (!is_available(lock, mode)) {
		if (interruptible && kernel_signal_pending())
			return false;
		lock->waiting_writers += mode != LOCK_SHARED;
		task_set_interruptible(interruptible);
		sim_wait(lock->address, awaited[mode],
			 lock->holders ? first_actor(lock->holders) :
					 ACTOR_NONE);
		task_set_interruptible(false);
		lock->waiting_writers -= mode != LOCK_SHARED;
		heap_check(lock->address);
	}
	begin_hold(lock, mode);
	return true;
}

void lock_take(struct lock *lock, enum lock_mode mode)
{
	take(lock, mode, false);
}

bool lock_take_interruptible(struct lock *lock, enum lock_mode mode)
{
	return take(lock, mode, true);
}

bool lock_try(struct lock *lock, enum lock_mode mode)
{
	if (!is_available(lock, mode))
		return false;
	if (mode == LOCK_SPIN)
		lock_class_use(lock->class, lock->address, false);
	begin_hold(lock, mode);
	return true;
}

static struct lock_hold **own_hold(struct lock *lock, enum lock_mode mode)
{
	struct lock_hold **link = find_hold(lock->address);

	if (!*link)
		check_fail("lock-imbalance", lock->address,
			   "%s is released by one who does not hold it",
			   lock_name(lock));
	if ((*link)->mode != mode)
		check_fail_with(
			"lock-imbalance", lock->address, "locked by",
			&(*link)->since,
			"%s is released in another mode than it was taken in",
			lock_name(lock));
	return link;
}

void lock_drop(struct lock *lock, enum lock_mode mode)
{
	struct lock_hold **link = own_hold(lock, mode);
	struct lock_hold *hold = *link;

	/* Interrupts may have come on since it was taken. */
	if (mode == LOCK_SPIN)
		lock_class_use(lock->class, lock->address, false);
	trace_add(TRACE_UNLOCK, lock->address, 0, "%s", lock_name(lock));
	sim_release(mode == LOCK_SHARED ? readers_key(lock) :
					  writers_key(lock));
	*link = hold->older;
	hold->older = spare_holds;
	spare_holds = hold;
	if (!newest_holds[sim_self()])
		holders &= ~actor_bit(sim_self());

	/* A reader may have it twice, through a trylock. */
	if (mode == LOCK_SHARED && kernel_lock_is_held(lock->address))
		return;
	lock->holders &= ~actor_bit(sim_self());
	if (lock->holders)
		return;
	*(u32 *)lock->address = 0;
	sim_wake(lock->address);
}

void lock_make_shared(struct lock *lock)
{
	(*own_hold(lock, LOCK_EXCLUSIVE))->mode = LOCK_SHARED;
	lock->shared = true;
	sim_release(writers_key(lock));
	sim_wake(lock->address);
}
