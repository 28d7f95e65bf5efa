// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Kernel threads, wait queues, migration, and the contexts in which work runs.
 */
#include <linux/delay.h>
#include <linux/interrupt.h>
#include <linux/kthread.h>
#include <linux/rcupdate.h>
#include <linux/slab.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "kernel/syscall.h"
#include "tasks.h"

static DECLARE_WAIT_QUEUE_HEAD(queue);
static DECLARE_COMPLETION(started);
static atomic_t count;
static int flag, plain;

static int serve(void *data)
{
	plain++;
	complete(&started);
	for (;;) {
		set_current_state(TASK_INTERRUPTIBLE);
		if (kthread_should_stop())
			break;
		schedule();
	}
	__set_current_state(TASK_RUNNING);
	plain++;
	return 7;
}

static void stop_wakes_and_waits(void)
{
	struct task_struct *thread;

	plain = 1;
	thread = kthread_run(serve, NULL, "test");
	wait_for_completion(&started);
	EXPECT(kthread_stop(thread) == 7 && plain == 3);
}

static void unwoken_thread_never_runs(void)
{
	EXPECT(kthread_stop(kthread_create(serve, NULL, "test")) == -EINTR);
	EXPECT(!plain);
}

static int check_before_setting_state(void *data)
{
	while (!kthread_should_stop()) {
		set_current_state(TASK_UNINTERRUPTIBLE);
		schedule();
	}
	return 0;
}

static void stop_is_missed(void)
{
	kthread_stop(kthread_run(check_before_setting_state, NULL, "test"));
}

static int await_stop(void *data)
{
	complete(&started);
	return wait_event_interruptible(queue, false);
}

static void stop_ends_an_interruptible_wait(void)
{
	struct task_struct *thread = kthread_run(await_stop, NULL, "test");

	wait_for_completion(&started);
	EXPECT(kthread_stop(thread) == -ERESTARTSYS);
}

static int end_at_once(void *data)
{
	return 0;
}

static void ended_thread_is_stopped(void)
{
	kthread_stop(kthread_run(end_at_once, NULL, "test"));
}

static void reference_keeps_an_ended_thread(void)
{
	struct task_struct *thread = kthread_create(end_at_once, NULL, "test");

	wake_up_process(get_task_struct(thread));
	kthread_stop_put(thread);
}

static void threads_outnumber_actors(void)
{
	for (int i = 0; i < 2 * NR_ACTORS; i++)
		reference_keeps_an_ended_thread();
}

static int stay_on_cpu0(void *data)
{
	for (int i = 0; i < 5; i++) {
		atomic_inc(&count);
		EXPECT(smp_processor_id() == 0);
	}
	return 0;
}

static void bound_thread_stays(void)
{
	struct task_struct *thread = kthread_create_on_cpu(stay_on_cpu0, NULL,
							   0, "test");

	wake_up_process(get_task_struct(thread));
	kthread_stop_put(thread);
}

static void look_twice(void)
{
	const unsigned int cpu = raw_smp_processor_id();

	atomic_inc(&count);
	WITNESS(cpu != raw_smp_processor_id());
}

static void tasks_migrate(void)
{
	together(look_twice, look_twice);
}

static void look_without_preemption(void)
{
	preempt_disable();
	look_twice();
	preempt_enable();
}

static void look_without_migration(void)
{
	migrate_disable();
	look_twice();
	migrate_enable();
}

static void pinned_tasks_do_not(void)
{
	together(look_without_preemption, look_without_migration);
}

static int count_wakeup(struct wait_queue_entry *wait, unsigned int mode,
			int flags, void *key)
{
	EXPECT(irqs_disabled());
	plain += atomic_inc_return(&count);
	return 1;
}

static void wake_up_stops_at_one_exclusive_waiter(void)
{
	struct wait_queue_entry waits[3];

	for (int i = 0; i < 3; i++)
		init_waitqueue_func_entry(&waits[i], count_wakeup);
	add_wait_queue_exclusive(&queue, &waits[0]);
	add_wait_queue_exclusive(&queue, &waits[1]);
	add_wait_queue(&queue, &waits[2]);
	wake_up(&queue);
	EXPECT(atomic_read(&count) == 2);
	wake_up_all(&queue);
	EXPECT(atomic_read(&count) == 5);
}

static void poll_briefly(void)
{
	struct wait_queue_entry wait;

	init_waitqueue_func_entry(&wait, count_wakeup);
	plain = 0;
	add_wait_queue(&queue, &wait);
	remove_wait_queue(&queue, &wait);
	plain = 0;
}

static void set_and_wake(void)
{
	WRITE_ONCE(flag, 1);
	wake_up(&queue);
}

static void removal_waits_for_a_wake_function(void)
{
	together(poll_briefly, set_and_wake);
}

static void wait_by_hand(void)
{
	DEFINE_WAIT(wait);

	prepare_to_wait(&queue, &wait, TASK_UNINTERRUPTIBLE);
	if (!READ_ONCE(flag))
		schedule();
	finish_wait(&queue, &wait);
	EXPECT(READ_ONCE(flag));
}

static void prepared_wait_misses_nothing(void)
{
	together(wait_by_hand, set_and_wake);
}

static void await_kill(void)
{
	EXPECT(wait_for_completion_killable(&started) == -ERESTARTSYS);
}

static void kill_first_task(void)
{
	kernel_send_signal(ACTOR_TASK);
}

static void fatal_signal_ends_a_killable_wait(void)
{
	together(await_kill, kill_first_task);
}

static void count_callback(struct rcu_head *head)
{
	WITNESS(atomic_inc_return(&count) == 2);
	atomic_dec(&count);
	kfree(head);
}

static void retire(void)
{
	call_rcu(kmalloc(sizeof(struct rcu_head), GFP_KERNEL), count_callback);
}

static void rcu_callbacks_overlap(void)
{
	together(retire, retire);
}

static void mark_callback(struct rcu_head *head)
{
	atomic_inc(&count);
	kfree(head);
}

static void retire_marked(void)
{
	call_rcu(kmalloc(sizeof(struct rcu_head), GFP_KERNEL), mark_callback);
}

static void rcu_barrier_waits_for_every_cpu(void)
{
	together(retire_marked, retire_marked);
	rcu_barrier();
	EXPECT(atomic_read(&count) == 2);
}

static irqreturn_t handle_slowly(int irq, void *dev)
{
	might_sleep();
	atomic_inc(&count);
	complete(&started);
	atomic_inc(&count);
	return IRQ_HANDLED;
}

static void synchronize_irq_waits_for_the_thread(void)
{
	EXPECT(!request_threaded_irq(1, NULL, handle_slowly, 0, "test", NULL));
	kernel_raise_irq(1);
	wait_for_completion(&started);
	synchronize_irq(1);
	EXPECT(atomic_read(&count) == 2);
}

const struct scenario scenarios[] = {
	HOLDS(stop_wakes_and_waits),
	HOLDS(unwoken_thread_never_runs),
	MAY_FIND(stop_is_missed, "deadlock"),
	HOLDS(stop_ends_an_interruptible_wait),
	MAY_FIND(ended_thread_is_stopped, "use-after-free data-race refcount"),
	HOLDS(reference_keeps_an_ended_thread),
	QUIET(threads_outnumber_actors),
	HOLDS(bound_thread_stays),
	MAY_FIND(tasks_migrate, "witness"),
	HOLDS(pinned_tasks_do_not),
	QUIET(wake_up_stops_at_one_exclusive_waiter),
	HOLDS(removal_waits_for_a_wake_function),
	HOLDS(prepared_wait_misses_nothing),
	HOLDS(fatal_signal_ends_a_killable_wait),
	MAY_FIND(rcu_callbacks_overlap, "witness"),
	HOLDS(rcu_barrier_waits_for_every_cpu),
	HOLDS(synchronize_irq_waits_for_the_thread),
	{},
};
