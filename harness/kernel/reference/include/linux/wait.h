/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A waiter looks at its condition again only when it is woken, so a missing
 * wake_up() leaves it stuck.
 *
 * Edge: wake_up() -> a task that it wakes or that queues later. There is none
 * to a task that finds its condition true at first sight.
 */
#ifndef _LINUX_WAIT_H
#define _LINUX_WAIT_H

#include <linux/list.h>
#include <linux/sched.h>
#include <linux/spinlock.h>

#define WQ_FLAG_EXCLUSIVE 0x1
#define WQ_FLAG_WOKEN 0x2

struct wait_queue_entry;
/* A wake function runs under the queue's lock, with interrupts off. */
typedef int (*wait_queue_func_t)(struct wait_queue_entry *wait,
				 unsigned int mode, int flags, void *key);

typedef struct wait_queue_entry {
	unsigned int flags;
	void *private;
	wait_queue_func_t func;
	struct list_head entry;
} wait_queue_entry_t;

typedef struct wait_queue_head {
	spinlock_t lock;
	struct list_head head;
} wait_queue_head_t;

#define DECLARE_WAIT_QUEUE_HEAD(name) \
	wait_queue_head_t name = { .head = LIST_HEAD_INIT(name.head) }
#define init_waitqueue_head(queue) \
	__init_in_class(__init_waitqueue_head, queue, #queue)

#define DEFINE_WAIT_FUNC(name, function)                \
	wait_queue_entry_t name = { .private = current, \
				    .func = (function), \
				    .entry = LIST_HEAD_INIT(name.entry) }
#define DEFINE_WAIT(name) DEFINE_WAIT_FUNC(name, autoremove_wake_function)
#define DECLARE_WAITQUEUE(name, task)                  \
	wait_queue_entry_t name = { .private = (task), \
				    .func = default_wake_function }

static inline void init_waitqueue_func_entry(struct wait_queue_entry *wait,
					     wait_queue_func_t func)
{
	*wait = (struct wait_queue_entry){ .func = func };
}

int default_wake_function(struct wait_queue_entry *wait, unsigned int mode,
			  int flags, void *key);
int autoremove_wake_function(struct wait_queue_entry *wait, unsigned int mode,
			     int flags, void *key);
int woken_wake_function(struct wait_queue_entry *wait, unsigned int mode,
			int flags, void *key);
long wait_woken(struct wait_queue_entry *wait, unsigned int mode, long timeout);

void add_wait_queue(struct wait_queue_head *queue,
		    struct wait_queue_entry *wait);
void add_wait_queue_exclusive(struct wait_queue_head *queue,
			      struct wait_queue_entry *wait);
void remove_wait_queue(struct wait_queue_head *queue,
		       struct wait_queue_entry *wait);
void prepare_to_wait(struct wait_queue_head *queue,
		     struct wait_queue_entry *wait, int state);
bool prepare_to_wait_exclusive(struct wait_queue_head *queue,
			       struct wait_queue_entry *wait, int state);
void __wake_up_sync_key(struct wait_queue_head *queue, unsigned int mode,
			void *key);
void __wake_up_locked(struct wait_queue_head *queue, unsigned int mode, int nr);

void __init_waitqueue_head(struct wait_queue_head *queue, const char *name,
			   struct lock_class_key *key);
void init_wait_entry(struct wait_queue_entry *wait, int flags);
long prepare_to_wait_event(struct wait_queue_head *queue,
			   struct wait_queue_entry *wait, int state);
void finish_wait(struct wait_queue_head *queue, struct wait_queue_entry *wait);
int __wake_up(struct wait_queue_head *queue, unsigned int mode, int nr,
	      void *key);

#define wake_up(queue) __wake_up(queue, TASK_NORMAL, 1, NULL)
#define wake_up_all(queue) __wake_up(queue, TASK_NORMAL, 0, NULL)
#define wake_up_interruptible(queue) \
	__wake_up(queue, TASK_INTERRUPTIBLE, 1, NULL)

/* The jiffies left (at least 1) if @condition held, 0, or -ERESTARTSYS. */
#define __wait_event(queue, condition, state, timeout)             \
	({                                                         \
		struct wait_queue_entry __wait;                    \
		long __left = (timeout), __signal = 0;             \
		bool __met;                                        \
                                                                   \
		might_sleep();                                     \
		__met = (condition);                               \
		if (!__met) {                                      \
			init_wait_entry(&__wait, 0);               \
			for (;;) {                                 \
				__signal = prepare_to_wait_event(  \
					&(queue), &__wait, state); \
				__met = (condition);               \
				if (__met || __signal || !__left)  \
					break;                     \
				__left = schedule_timeout(__left); \
			}                                          \
			finish_wait(&(queue), &__wait);            \
		}                                                  \
		__met ? (__left ?: 1) : __signal;                  \
	})

#define wait_event(queue, condition)                                \
	((void)__wait_event(queue, condition, TASK_UNINTERRUPTIBLE, \
			    MAX_SCHEDULE_TIMEOUT))
#define wait_event_timeout(queue, condition, timeout) \
	__wait_event(queue, condition, TASK_UNINTERRUPTIBLE, timeout)
#define wait_event_interruptible_timeout(queue, condition, timeout) \
	__wait_event(queue, condition, TASK_INTERRUPTIBLE, timeout)
#define wait_event_killable(queue, condition)                                  \
	(__wait_event(queue, condition, TASK_KILLABLE, MAX_SCHEDULE_TIMEOUT) < \
			 0 ?                                                   \
		 -ERESTARTSYS :                                                \
		 0)
#define wait_event_interruptible(queue, condition)          \
	(__wait_event(queue, condition, TASK_INTERRUPTIBLE, \
		      MAX_SCHEDULE_TIMEOUT) < 0 ?           \
		 -ERESTARTSYS :                             \
		 0)

#endif
