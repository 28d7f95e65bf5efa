// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What workqueues promise, and what they do not. */
#include <linux/delay.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

#include "tasks.h"

static struct work_struct work;
static atomic_t runs, inside;
static int plain;

static void count_run(struct work_struct *item)
{
	EXPECT(atomic_inc_return(&inside) == 1);
	plain++;
	atomic_inc(&runs);
	atomic_dec(&inside);
}

static void queue(void)
{
	schedule_work(&work);
}

static void never_beside_itself(void)
{
	INIT_WORK(&work, count_run);
	together(queue, queue);
	flush_work(&work);
	EXPECT(plain == 1 || plain == 2);
}

static void queueing_orders_the_run(void)
{
	INIT_WORK(&work, count_run);
	plain = 10;
	queue();
	flush_work(&work);
	EXPECT(plain == 11);
}

static void run_is_not_ordered_after_it(void)
{
	INIT_WORK(&work, count_run);
	queue();
	plain = 10;
}

static void requeue(struct work_struct *item)
{
	if (atomic_inc_return(&runs) < 5)
		queue();
}

static void expect_no_more_runs(void)
{
	const int before = atomic_read(&runs);

	flush_workqueue(system_wq);
	EXPECT(atomic_read(&runs) == before);
}

static void cancel_copes_with_requeue(void)
{
	INIT_WORK(&work, requeue);
	queue();
	cancel_work_sync(&work);
	expect_no_more_runs();
}

static void cancel_does_not_stop_later_queueing(void)
{
	INIT_WORK(&work, count_run);
	cancel_work_sync(&work);
	EXPECT(schedule_work(&work));
	flush_work(&work);
	EXPECT(plain == 1);
}

static void disable_does(void)
{
	INIT_WORK(&work, count_run);
	queue();
	disable_work_sync(&work);
	EXPECT(!schedule_work(&work));
	expect_no_more_runs();
	EXPECT(enable_work(&work));
	EXPECT(schedule_work(&work));
}

static void free_self(struct work_struct *item)
{
	kfree(item);
}

static struct work_struct *new_work(work_func_t func)
{
	struct work_struct *item = kmalloc(sizeof(*item), GFP_KERNEL);

	INIT_WORK(item, func);
	return item;
}

static void may_free_itself(void)
{
	schedule_work(new_work(free_self));
}

static void do_nothing(struct work_struct *item)
{
}

/* With preemption off, a worker cannot start on this CPU. */
static void freed_while_queued(void)
{
	struct work_struct *item = new_work(do_nothing);

	preempt_disable();
	schedule_work(item);
	kfree(item);
}

static void initialised_while_queued(void)
{
	INIT_WORK(&work, do_nothing);
	preempt_disable();
	queue();
	INIT_WORK(&work, do_nothing);
}

static void overwritten_while_queued(void)
{
	INIT_WORK(&work, do_nothing);
	preempt_disable();
	queue();
	memset(&work, 0, sizeof(work));
	preempt_enable();
}

static void meet(struct work_struct *item)
{
	WITNESS(atomic_inc_return(&inside) == 2);
	atomic_dec(&inside);
	kfree(item);
}

static void queue_two_on(struct workqueue_struct *wq)
{
	queue_work(wq, new_work(meet));
	queue_work(wq, new_work(meet));
	destroy_workqueue(wq);
}

static void two_items_may_overlap(void)
{
	queue_two_on(alloc_workqueue("test", WQ_UNBOUND, 0));
}

static void not_on_an_ordered_queue(void)
{
	queue_two_on(alloc_ordered_workqueue("test", 0));
}

static void but_on_an_unbound_one_with_max_active_1(void)
{
	queue_two_on(alloc_workqueue("test", WQ_UNBOUND, 1));
}

static void add_one(struct work_struct *item)
{
	plain++;
	kfree(item);
}

static void one_cpu_with_max_active_1_takes_turns(void)
{
	struct workqueue_struct *wq = alloc_workqueue("test", 0, 1);

	queue_work_on(1, wq, new_work(add_one));
	queue_work_on(1, wq, new_work(add_one));
	destroy_workqueue(wq);
}

static void system_queues_are_separate(void)
{
	INIT_WORK(&work, count_run);
	queue_work(system_long_wq, &work);
	flush_workqueue(system_wq);
	WITNESS(!atomic_read(&runs));
}

#define CROWD (2 * SIM_MAX_WORKERS)

static DECLARE_COMPLETION(all_here);

static void wait_for_the_rest(struct work_struct *item)
{
	if (atomic_inc_return(&inside) == CROWD)
		complete_all(&all_here);
	wait_for_completion(&all_here);
	kfree(item);
}

static void blocked_workers_get_help(void)
{
	for (int i = 0; i < CROWD; i++)
		schedule_work(new_work(wait_for_the_rest));
}

static struct workqueue_struct *draining;

static void drain(void)
{
	for (int i = 0; i < 20; i++)
		drain_workqueue(draining);
}

static void keep_queueing(void)
{
	for (int i = 0; i < 20; i++) {
		queue_work(draining, &work);
		msleep(1);
	}
}

static void queued_during_a_drain(void)
{
	draining = alloc_workqueue("test", 0, 0);
	INIT_WORK(&work, do_nothing);
	together(drain, keep_queueing);
	destroy_workqueue(draining);
}

static void flush_self(struct work_struct *item)
{
	flush_work(item);
}

static void waits_for_itself(void)
{
	INIT_WORK(&work, flush_self);
	queue();
}

const struct scenario scenarios[] = {
	HOLDS(never_beside_itself),
	HOLDS(queueing_orders_the_run),
	RACES(run_is_not_ordered_after_it),
	HOLDS(cancel_copes_with_requeue),
	HOLDS(cancel_does_not_stop_later_queueing),
	HOLDS(disable_does),
	HOLDS(may_free_itself),
	FINDS(freed_while_queued, "free-while-queued"),
	FINDS(initialised_while_queued, "init-while-queued"),
	FINDS(overwritten_while_queued, "work-corrupt"),
	MAY_FIND(two_items_may_overlap, "witness"),
	HOLDS(not_on_an_ordered_queue),
	MAY_FIND(but_on_an_unbound_one_with_max_active_1, "witness"),
	HOLDS(one_cpu_with_max_active_1_takes_turns),
	MAY_FIND(system_queues_are_separate, "witness"),
	HOLDS(blocked_workers_get_help),
	MAY_FIND(queued_during_a_drain, "queue-while-draining"),
	FINDS(waits_for_itself, "deadlock"),
	{},
};
