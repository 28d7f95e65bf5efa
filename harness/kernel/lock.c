// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file keeps the state of each lock and the locks that each actor holds.
 */
#include "kernel/lock.h"

#include <linux/preempt.h>
#include <linux/sched.h>

#include "check/blocks.h"
#include "check/finding.h"
#include "check/heap.h"
#include "kernel/context.h"
#include "kernel/lock_class.h"
#include "kernel/srcu.h"
#include "kernel/lockdep.h"
#include "kernel/task.h"

#define BUCKET_BITS 10

static struct lock *buckets[1 << BUCKET_BITS];
static struct lock_hold *newest_holds[NR_ACTORS + 1];
/* The set of actors that hold any lock. */
static actor_set holders;
static struct lock_hold *spare_holds;
static int next_subclass[NR_ACTORS + 1];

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
	lock->class = lock_class_find(name, key ?: address);
	lock->unchecked = false;
	*(u32 *)address = 0;
}

struct lock *lock_at(void *address, const char *type)
{
	struct lock *lock = find_lock(address);

	if (lock)
		return lock;
	/* Zeroes would work as a lock, but lockdep refuses them on the heap. */
	if (*(u32 *)address || heap_block_at((uintptr_t)address))
		check_fail("lock-misuse", address,
			   "%s is used before it is initialised", type);
	lock = add_lock(address);
	lock->class = lock_class_find(type, address);
	return lock;
}

void *kernel_lock_nested(void *lock, int subclass)
{
	next_subclass[sim_self()] = subclass;
	return lock;
}

void kernel_lock_set_class(void *address, const char *name, const void *key,
			   int subclass)
{
	struct lock *lock = find_lock(address);

	if (!lock) {
		lock = add_lock(address);
		lock->class = lock_class_find(name, address);
	}
	lock->class = lock_subclass(
		key ? lock_class_find(name, key) : lock->class, subclass);
}

void kernel_lock_set_unchecked(void *address)
{
	kernel_lock_set_class(address, "a lock", address, 0);
	find_lock(address)->unchecked = true;
}

const struct moment *lock_last_released(void)
{
	const struct anchor here = sim_anchor();

	for (const struct lock_hold *hold = spare_holds; hold;
	     hold = hold->older)
		if (hold->since.at.actor == here.actor &&
		    hold->since.at.unit == here.unit)
			return &hold->since;
	return NULL;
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
	return *find_hold(lock) || srcu_is_reading(lock);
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

/* In an interrupt, a reader of an rwlock passes the writers that wait. */
static enum lock_wait wait_of(enum lock_mode mode)
{
	if (mode == LOCK_SPIN_SHARED && in_interrupt())
		return WAITS_RECURSIVE;
	return lock_mode_is_shared(mode) ? WAITS_SHARED : WAITS_EXCLUSIVE;
}

static bool is_available(const struct lock *lock, enum lock_mode mode)
{
	if (!lock_mode_is_shared(mode))
		return !lock->holders;
	return (!lock->holders || lock->shared) &&
	       (!lock->waiting_writers || wait_of(mode) == WAITS_RECURSIVE);
}

static void begin_hold(struct lock *lock, enum lock_mode mode,
		       struct lock_kind *class)
{
	const enum actor self = sim_self();
	struct lock_hold *hold = spare_holds;

	if (hold)
		spare_holds = hold->older;
	else
		hold = sim_scratch(sizeof(*hold));
	hold->lock = lock;
	hold->mode = mode;
	hold->class = class;
	moment_capture(&hold->since);
	hold->older = newest_holds[self];
	newest_holds[self] = hold;

	holders |= actor_bit(self);
	lock->holders |= actor_bit(self);
	lock->shared = lock_mode_is_shared(mode);
	lock->had_readers |= lock->shared;
	*(u32 *)lock->address = 1;

	sim_acquire(writers_key(lock));
	if (!lock->shared && lock->had_readers)
		sim_acquire(readers_key(lock));
	trace_add(TRACE_LOCK, lock->address, 0, "%s", lock_name(lock));
}

static void check_nesting(const struct lock_hold *hold, struct lock *lock,
			  struct lock_kind *class, enum lock_wait wait,
			  bool under_nest_lock)
{
	const bool outer_shared = lock_mode_is_shared(hold->mode);

	if (hold->class == class && outer_shared && wait == WAITS_RECURSIVE)
		return;
	if (hold->lock == lock)
		check_fail_with("recursive-lock", lock->address,
				"first locked by", &hold->since,
				"%s is taken by its own holder",
				lock_name(lock));
	if (lock->unchecked || hold->lock->unchecked)
		return;
	if (hold->class != class)
		lock_class_order(hold->class, outer_shared, class, wait,
				 lock->address);
	else if (!under_nest_lock)
		check_report_with(
			"recursive-lock", lock->address, "first locked by",
			&hold->since,
			"%s is taken under another lock of its class, with no subclass to say which comes first",
			lock_name(lock));
}

/* Returns the class in which the lock is about to be taken. */
static struct lock_kind *check_may_wait(struct lock *lock, enum lock_mode mode)
{
	const int subclass = next_subclass[sim_self()];
	struct lock_kind *class = subclass > 0 ?
					  lock_subclass(lock->class, subclass) :
					  lock->class;

	next_subclass[sim_self()] = 0;
	for (const struct lock_hold *hold = lock_newest_hold(); hold;
	     hold = hold->older)
		check_nesting(hold, lock, class, wait_of(mode),
			      subclass == KERNEL_NEST_LOCK);
	if (lock_mode_spins(mode))
		lock_class_use(class, lock->address, lock_mode_is_shared(mode),
			       true);
	return class;
}

static void wait_for_lock(struct lock *lock, enum lock_mode mode,
			  unsigned int state)
{
	static const char *const awaited[] = {
		[LOCK_SPIN] = "a spinlock",
		[LOCK_SPIN_SHARED] = "a read lock",
		[LOCK_EXCLUSIVE] = "a lock",
		[LOCK_SHARED] = "a read lock",
	};
	const bool writes = !lock_mode_is_shared(mode);

	lock->waiters++;
	lock->waiting_writers += writes;
	task_heed_signals(state);
	sim_wait(lock->address, awaited[mode],
		 lock->holders ? first_actor(lock->holders) : ACTOR_NONE);
	task_heed_signals(TASK_RUNNING);
	lock->waiting_writers -= writes;
	lock->waiters--;
	heap_check(lock->address);
}

bool lock_take_in_state(struct lock *lock, enum lock_mode mode,
			unsigned int state)
{
	struct lock_kind *class = check_may_wait(lock, mode);

	while (!is_available(lock, mode)) {
		if (task_is_interrupted(state)) {
			/* Readers may have been waiting behind this writer. */
			sim_wake(lock->address);
			return false;
		}
		wait_for_lock(lock, mode, state);
	}
	begin_hold(lock, mode, class);
	return true;
}

void lock_take(struct lock *lock, enum lock_mode mode)
{
	lock_take_in_state(lock, mode, TASK_UNINTERRUPTIBLE);
}

bool lock_try(struct lock *lock, enum lock_mode mode)
{
	/* Only the slow path of an rwlock lets a reader pass a waiting writer. */
	if (!is_available(lock, lock_mode_is_shared(mode) ? LOCK_SHARED : mode))
		return false;
	if (lock_mode_spins(mode))
		lock_class_use(lock->class, lock->address,
			       lock_mode_is_shared(mode), false);
	begin_hold(lock, mode, lock->class);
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
	const bool shared = lock_mode_is_shared(mode);

	/* Interrupts may have come on since it was taken. */
	if (lock_mode_spins(mode))
		lock_class_use(hold->class, lock->address, shared, false);
	trace_add(TRACE_UNLOCK, lock->address, 0, "%s", lock_name(lock));
	sim_release(shared ? readers_key(lock) : writers_key(lock));
	*link = hold->older;
	hold->older = spare_holds;
	spare_holds = hold;
	if (!newest_holds[sim_self()])
		holders &= ~actor_bit(sim_self());

	/* A reader may have it twice, through a trylock. */
	if (shared && kernel_lock_is_held(lock->address))
		return;
	lock->holders &= ~actor_bit(sim_self());
	if (lock->holders)
		return;
	*(u32 *)lock->address = 0;
	sim_wake(lock->address);
}

void lock_drop_and_wake(struct lock *lock, enum lock_mode mode)
{
	lock_drop(lock, mode);
	if (lock->waiters && !lock->holders)
		sim_point(POINT_WAKE_WAITER, lock->address);
}

void lock_make_shared(struct lock *lock)
{
	(*own_hold(lock, LOCK_EXCLUSIVE))->mode = LOCK_SHARED;
	lock->shared = true;
	lock->had_readers = true;
	sim_release(writers_key(lock));
	sim_wake(lock->address);
}
