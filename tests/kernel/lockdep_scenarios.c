// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Classes and subclasses of locks, rwlocks, and how long an unlock needs its
 * lock.
 */
#include <linux/interrupt.h>
#include <linux/mutex.h>
#include <linux/rwsem.h>
#include <linux/slab.h>
#include <linux/spinlock.h>

#include "tasks.h"

static struct mutex nodes[2];
static DEFINE_MUTEX(table);
static DEFINE_RWLOCK(first);
static DEFINE_RWLOCK(second);
static int plain;

static struct shared {
	struct mutex mutex;
	spinlock_t spinlock;
	int users;
} *shared;

static void init_nodes(void)
{
	for (int i = 0; i < 2; i++)
		mutex_init(&nodes[i]);
}

static void unlock_nodes(void)
{
	mutex_unlock(&nodes[0]);
	mutex_unlock(&nodes[1]);
}

static void one_class_is_nested(void)
{
	init_nodes();
	mutex_lock(&nodes[0]);
	mutex_lock(&nodes[1]);
}

static void trylock_may_nest(void)
{
	init_nodes();
	mutex_lock(&nodes[0]);
	EXPECT(mutex_trylock(&nodes[1]));
	unlock_nodes();
}

static void nest_lock_allows_it(void)
{
	init_nodes();
	mutex_lock(&table);
	for (int i = 0; i < 2; i++)
		mutex_lock_nest_lock(&nodes[i], &table);
	unlock_nodes();
	mutex_unlock(&table);
}

static void another_key_allows_it(void)
{
	static struct lock_class_key key;

	init_nodes();
	lockdep_set_class(&nodes[1], &key);
	mutex_lock(&nodes[0]);
	mutex_lock(&nodes[1]);
	unlock_nodes();
}

static void subclass_is_a_class_of_its_own(void)
{
	init_nodes();
	mutex_lock(&nodes[0]);
	mutex_lock(&table);
	mutex_lock_nested(&nodes[1], SINGLE_DEPTH_NESTING);
	unlock_nodes();
	mutex_unlock(&table);
}

static void subclass_closes_a_cycle(void)
{
	subclass_is_a_class_of_its_own();
	mutex_lock_nested(&nodes[0], SINGLE_DEPTH_NESTING);
	mutex_lock(&table);
}

static void zeroed_lock_is_used(void)
{
	shared = kzalloc(sizeof(*shared), GFP_KERNEL);
	spin_lock(&shared->spinlock);
}

static void share(void)
{
	shared = kzalloc(sizeof(*shared), GFP_KERNEL);
	mutex_init(&shared->mutex);
	spin_lock_init(&shared->spinlock);
	shared->users = 2;
}

static void leave_under_mutex(void)
{
	bool last;

	mutex_lock(&shared->mutex);
	last = !--shared->users;
	mutex_unlock(&shared->mutex);
	if (last)
		kfree(shared);
}

static void leave_under_spinlock(void)
{
	bool last;

	spin_lock(&shared->spinlock);
	last = !--shared->users;
	spin_unlock(&shared->spinlock);
	if (last)
		kfree(shared);
}

static void mutex_cannot_keep_itself_alive(void)
{
	share();
	together(leave_under_mutex, leave_under_mutex);
}

static void spinlock_can(void)
{
	share();
	together(leave_under_spinlock, leave_under_spinlock);
}

static void read_plain(void)
{
	read_lock(&first);
	EXPECT(plain <= 1);
	read_unlock(&first);
}

static void write_plain(void)
{
	write_lock(&first);
	plain++;
	write_unlock(&first);
}

static void writer_excludes_readers(void)
{
	together(read_plain, write_plain);
}

static void write_under_read_lock(void)
{
	read_lock(&first);
	plain++;
	read_unlock(&first);
}

static void readers_are_not_ordered(void)
{
	together(write_under_read_lock, write_under_read_lock);
}

static irqreturn_t read_in_interrupt(int irq, void *dev)
{
	read_plain();
	return IRQ_HANDLED;
}

static void interrupt_reads(void)
{
	EXPECT(!request_irq(0, read_in_interrupt, 0, "test", NULL));
	kernel_raise_irq(0);
}

static void readers_may_leave_interrupts_on(void)
{
	interrupt_reads();
	read_plain();
	write_lock_irq(&first);
	plain++;
	write_unlock_irq(&first);
}

static void writer_may_not(void)
{
	interrupt_reads();
	write_plain();
}

static void read_both(rwlock_t *outer, rwlock_t *inner)
{
	read_lock(outer);
	read_lock(inner);
	read_unlock(inner);
	read_unlock(outer);
}

static void task_reads_twice(void)
{
	read_both(&first, &first);
}

static void tasks_read_in_both_orders(void)
{
	read_both(&first, &second);
	read_both(&second, &first);
}

static void recursive_readers_may_do_both(void)
{
	local_bh_disable();
	task_reads_twice();
	tasks_read_in_both_orders();
	local_bh_enable();
}

const struct scenario scenarios[] = {
	FINDS(one_class_is_nested, "recursive-lock"),
	QUIET(trylock_may_nest),
	QUIET(nest_lock_allows_it),
	QUIET(another_key_allows_it),
	QUIET(subclass_is_a_class_of_its_own),
	FINDS(subclass_closes_a_cycle, "lock-order"),
	FINDS(zeroed_lock_is_used, "lock-misuse"),
	MAY_FIND(mutex_cannot_keep_itself_alive, "use-after-free"),
	HOLDS(spinlock_can),
	HOLDS(writer_excludes_readers),
	RACES(readers_are_not_ordered),
	HOLDS(readers_may_leave_interrupts_on),
	FINDS(writer_may_not, "irq-unsafe-lock"),
	FINDS(task_reads_twice, "recursive-lock"),
	FINDS(tasks_read_in_both_orders, "lock-order"),
	QUIET(recursive_readers_may_do_both),
	{},
};
