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

struct wait_queue_entry {
	void *private;
	struct list_head entry;
};

typedef struct wait_queue_head {
	struct list_head head;
} wait_queue_head_t;

#define DECLARE_WAIT_QUEUE_HEAD(name) \
	wait_queue_head_t name = { LIST_HEAD_INIT(name.head) }
#define init_waitqueue_head(queue) __init_waitqueue_head(queue, #queue, NULL)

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
#define wait_event_interruptible(queue, condition)          \
	(__wait_event(queue, condition, TASK_INTERRUPTIBLE, \
		      MAX_SCHEDULE_TIMEOUT) < 0 ?           \
		 -ERESTARTSYS :                             \
		 0)

#endif
