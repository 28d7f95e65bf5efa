// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models wait queues and schedule(). Linux's list helpers are points,
 * so the links are set by hand.
 *
 * Each call here is one step, and so needs the queue's lock only if a wake
 * function of the caller's has to run, or someone else holds the lock.
 */
#include <linux/sched.h>
#include <linux/wait.h>

#include "check/heap.h"
#include "kernel/clock.h"
#include "kernel/context.h"
#include "kernel/spinlock.h"
#include "kernel/task.h"

/* Each actor is on this queue from prepare_to_wait() until finish_wait(). */
static struct wait_queue_head *waits_on[NR_ACTORS + 1];

#define entry_of(link) container_of(link, struct wait_queue_entry, entry)

static void make_empty(struct list_head *link)
{
	link->next = link;
	link->prev = link;
}

static bool is_queued(const struct wait_queue_entry *wait)
{
	return wait->entry.next != &wait->entry;
}

/* Exclusive waiters go last, so that a wake-up reaches all the others first. */
static void enqueue(struct wait_queue_head *queue,
		    struct wait_queue_entry *wait)
{
	struct list_head *next = &queue->head;

	while (!(wait->flags & WQ_FLAG_EXCLUSIVE) &&
	       next->prev != &queue->head &&
	       entry_of(next->prev)->flags & WQ_FLAG_EXCLUSIVE)
		next = next->prev;
	wait->entry.next = next;
	wait->entry.prev = next->prev;
	wait->entry.prev->next = &wait->entry;
	next->prev = &wait->entry;
}

static void dequeue(struct wait_queue_entry *wait)
{
	wait->entry.prev->next = wait->entry.next;
	wait->entry.next->prev = wait->entry.prev;
	make_empty(&wait->entry);
}

/* This is a point, after which the queue's lock is free. */
static void enter(enum sim_point point, struct wait_queue_head *queue)
{
	unsigned long flags;

	sim_point(point, queue);
	while (*(u32 *)&queue->lock) {
		spin_lock_irqsave(&queue->lock, flags);
		spin_unlock_irqrestore(&queue->lock, flags);
	}
}

void __init_waitqueue_head(struct wait_queue_head *queue, const char *name,
			   struct lock_class_key *key)
{
	kernel_spin_lock_init((raw_spinlock_t *)&queue->lock, name, key);
	make_empty(&queue->head);
}

int default_wake_function(struct wait_queue_entry *wait, unsigned int mode,
			  int flags, void *key)
{
	return task_wake(wait->private, mode);
}

int autoremove_wake_function(struct wait_queue_entry *wait, unsigned int mode,
			     int flags, void *key)
{
	if (!task_wake(wait->private, mode))
		return 0;
	dequeue(wait);
	return 1;
}

int woken_wake_function(struct wait_queue_entry *wait, unsigned int mode,
			int flags, void *key)
{
	wait->flags |= WQ_FLAG_WOKEN;
	sim_release(wait);
	return task_wake(wait->private, mode);
}

void init_wait_entry(struct wait_queue_entry *wait, int flags)
{
	wait->flags = flags;
	wait->private = kernel_current();
	wait->func = autoremove_wake_function;
	make_empty(&wait->entry);
}

static void add_waiter(struct wait_queue_head *queue,
		       struct wait_queue_entry *wait, unsigned int exclusive)
{
	enter(POINT_WAIT, queue);
	sim_acquire(queue);
	/* The entry's wake function will read what its owner has set up. */
	sim_release(&wait->func);
	wait->flags = (wait->flags & ~WQ_FLAG_EXCLUSIVE) | exclusive;
	enqueue(queue, wait);
}

void add_wait_queue(struct wait_queue_head *queue,
		    struct wait_queue_entry *wait)
{
	add_waiter(queue, wait, 0);
}

void add_wait_queue_exclusive(struct wait_queue_head *queue,
			      struct wait_queue_entry *wait)
{
	add_waiter(queue, wait, WQ_FLAG_EXCLUSIVE);
}

void remove_wait_queue(struct wait_queue_head *queue,
		       struct wait_queue_entry *wait)
{
	enter(POINT_WAIT, queue);
	sim_acquire(queue);
	dequeue(wait);
}

static void prepare(struct wait_queue_head *queue,
		    struct wait_queue_entry *wait, int state)
{
	sim_acquire(queue);
	if (wait->func != autoremove_wake_function)
		sim_release(&wait->func);
	if (!is_queued(wait))
		enqueue(queue, wait);
	waits_on[sim_self()] = queue;
	kernel_current()->__state = state;
}

void prepare_to_wait(struct wait_queue_head *queue,
		     struct wait_queue_entry *wait, int state)
{
	enter(POINT_WAIT, queue);
	wait->flags &= ~WQ_FLAG_EXCLUSIVE;
	prepare(queue, wait, state);
}

bool prepare_to_wait_exclusive(struct wait_queue_head *queue,
			       struct wait_queue_entry *wait, int state)
{
	bool is_first;

	enter(POINT_WAIT, queue);
	is_first = queue->head.next == &queue->head;
	wait->flags |= WQ_FLAG_EXCLUSIVE;
	prepare(queue, wait, state);
	return is_first;
}

long prepare_to_wait_event(struct wait_queue_head *queue,
			   struct wait_queue_entry *wait, int state)
{
	enter(POINT_WAIT, queue);
	if (task_is_interrupted(state)) {
		sim_acquire(queue);
		dequeue(wait);
		waits_on[sim_self()] = NULL;
		return -ERESTARTSYS;
	}
	prepare(queue, wait, state);
	return 0;
}

void finish_wait(struct wait_queue_head *queue, struct wait_queue_entry *wait)
{
	/* One who was woken is off the queue, and does not touch it again. */
	if (is_queued(wait))
		enter(POINT_WAIT, queue);
	sim_acquire(queue);
	dequeue(wait);
	waits_on[sim_self()] = NULL;
	kernel_current()->__state = TASK_RUNNING;
}

static bool is_foreign(const struct wait_queue_entry *wait)
{
	return wait->func != autoremove_wake_function &&
	       wait->func != default_wake_function &&
	       wait->func != woken_wake_function;
}

static bool has_foreign_waiter(struct wait_queue_head *queue)
{
	for (struct list_head *link = queue->head.next; link != &queue->head;
	     link = link->next) {
		heap_check(link);
		if (is_foreign(entry_of(link)))
			return true;
	}
	return false;
}

/* Returns the number of exclusive waiters woken, which is at most @nr if not 0. */
static int wake_waiters(struct wait_queue_head *queue, unsigned int mode,
			int nr, void *key)
{
	struct list_head *link, *next;
	int woken = 0;

	for (link = queue->head.next; link != &queue->head; link = next) {
		struct wait_queue_entry *wait = entry_of(link);
		const bool exclusive = wait->flags & WQ_FLAG_EXCLUSIVE;
		int ret;

		next = link->next;
		if (is_foreign(wait))
			sim_acquire(&wait->func);
		ret = wait->func(wait, mode, 0, key);
		if (ret < 0 || (ret && exclusive && ++woken == nr))
			break;
	}
	sim_release(queue);
	return woken;
}

int __wake_up(struct wait_queue_head *queue, unsigned int mode, int nr,
	      void *key)
{
	unsigned long flags;
	int woken;

	enter(POINT_WAKE_UP, queue);
	if (!has_foreign_waiter(queue))
		return wake_waiters(queue, mode, nr, key);
	spin_lock_irqsave(&queue->lock, flags);
	woken = wake_waiters(queue, mode, nr, key);
	spin_unlock_irqrestore(&queue->lock, flags);
	return woken;
}

void __wake_up_sync_key(struct wait_queue_head *queue, unsigned int mode,
			void *key)
{
	if (queue)
		__wake_up(queue, mode, 1, key);
}

void __wake_up_locked(struct wait_queue_head *queue, unsigned int mode, int nr)
{
	sim_point(POINT_WAKE_UP, queue);
	wake_waiters(queue, mode, nr, NULL);
}

int wake_up_process(struct task_struct *task)
{
	sim_point(POINT_WAKE_UP, task);
	return task_wake(task, TASK_NORMAL);
}

long schedule_timeout(long timeout)
{
	struct wait_queue_head *queue = waits_on[sim_self()];
	struct task_struct *task = kernel_current();

	kernel_might_sleep("schedule()");
	if (!queue && task->__state == TASK_RUNNING) {
		sim_sleep(0);
		clock_update_jiffies();
	}
	timeout = task_sleep(queue ?: (void *)task, timeout);
	if (queue)
		sim_acquire(queue);
	return timeout;
}

void schedule(void)
{
	schedule_timeout(MAX_SCHEDULE_TIMEOUT);
}

static long sleep_in_state(unsigned int state, long timeout)
{
	kernel_current()->__state = state;
	return schedule_timeout(timeout);
}

long schedule_timeout_interruptible(long timeout)
{
	return sleep_in_state(TASK_INTERRUPTIBLE, timeout);
}

long schedule_timeout_killable(long timeout)
{
	return sleep_in_state(TASK_KILLABLE, timeout);
}

long schedule_timeout_uninterruptible(long timeout)
{
	return sleep_in_state(TASK_UNINTERRUPTIBLE, timeout);
}

long wait_woken(struct wait_queue_entry *wait, unsigned int mode, long timeout)
{
	sim_point(POINT_WAIT, wait);
	if (!(wait->flags & WQ_FLAG_WOKEN))
		timeout = sleep_in_state(mode, timeout);
	wait->flags &= ~WQ_FLAG_WOKEN;
	sim_acquire(wait);
	return timeout;
}
