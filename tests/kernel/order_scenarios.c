// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Waiting, RCU and marked accesses: what each orders, and what it does not. */
#include <linux/delay.h>
#include <linux/rcupdate.h>
#include <linux/refcount.h>
#include <linux/slab.h>
#include <linux/srcu.h>
#include <linux/wait.h>

#include "kernel/syscall.h"
#include "tasks.h"

struct item {
	int value;
	refcount_t users;
	struct rcu_head rcu;
};

static DECLARE_WAIT_QUEUE_HEAD(queue);
static struct item __rcu *published;
static struct item *counted;
static struct srcu_struct srcu;
static int flag, plain;

static void write_plain(void)
{
	plain++;
}

static void a_switch_orders_nothing(void)
{
	together(write_plain, write_plain);
}

static void read_racily(void)
{
	EXPECT(data_race(plain) <= 1);
}

static void data_race_is_allowed(void)
{
	together(write_plain, read_racily);
}

static void fail_racily(void)
{
	(void)data_race(({
		EXPECT(false);
		0;
	}));
}

/* Real threads outlive this run, and must still see the next scenario's race. */
static void run_ends_inside_data_race(void)
{
	together(fail_racily, fail_racily);
}

static void release_flag(void)
{
	plain = 1;
	smp_store_release(&flag, 1);
}

static void acquire_flag(void)
{
	EXPECT(!smp_load_acquire(&flag) || plain);
}

static void release_and_acquire_order(void)
{
	together(release_flag, acquire_flag);
}

static void only_read_flag(void)
{
	EXPECT(!READ_ONCE(flag) || plain);
}

static void read_once_does_not(void)
{
	together(release_flag, only_read_flag);
}

static void await_flag(void)
{
	wait_event(queue, READ_ONCE(flag));
}

static void set_and_wake(void)
{
	WRITE_ONCE(flag, 1);
	wake_up(&queue);
}

static void wake_up_ends_a_wait(void)
{
	together(await_flag, set_and_wake);
}

static void wake_and_set(void)
{
	wake_up(&queue);
	WRITE_ONCE(flag, 1);
}

static void wakeup_is_lost(void)
{
	together(await_flag, wake_and_set);
}

static void await_signal(void)
{
	EXPECT(wait_event_interruptible(queue, READ_ONCE(flag)) ==
	       -ERESTARTSYS);
}

static void send_signal(void)
{
	kernel_send_signal(ACTOR_TASK);
}

static void signal_ends_a_wait(void)
{
	together(await_signal, send_signal);
}

static void time_is_virtual(void)
{
	EXPECT(!wait_event_timeout(queue, READ_ONCE(flag), 60 * HZ));
	EXPECT(sim_now() >= 60 * SIM_SEC);
}

static void poll_flag(void)
{
	while (!READ_ONCE(flag))
		msleep(1);
}

static void polling_ends(void)
{
	together(poll_flag, set_and_wake);
}

static void publish(void)
{
	struct item *item = kzalloc(sizeof(*item), GFP_KERNEL);

	item->value = 1;
	refcount_set(&item->users, 2);
	rcu_assign_pointer(published, item);
	counted = item;
}

static void look_at_item(void)
{
	struct item *item = rcu_dereference(published);

	EXPECT(!item || READ_ONCE(item->value) == 1);
}

static void read_under_rcu(void)
{
	rcu_read_lock();
	look_at_item();
	rcu_read_unlock();
}

static void read_with_preemption_off(void)
{
	preempt_disable();
	look_at_item();
	preempt_enable();
}

static void free_after_synchronize(void)
{
	RCU_INIT_POINTER(published, NULL);
	synchronize_rcu();
	kfree(counted);
}

static void free_by_callback(void)
{
	RCU_INIT_POINTER(published, NULL);
	kfree_rcu(counted, rcu);
}

static void grace_period_waits_for_readers(void)
{
	publish();
	together(read_under_rcu, free_after_synchronize);
}

static void callback_waits_for_atomic_sections(void)
{
	publish();
	together(read_with_preemption_off, free_by_callback);
}

static void free_at_once(void)
{
	RCU_INIT_POINTER(published, NULL);
	kfree(counted);
}

static void free_without_grace_period(void)
{
	publish();
	together(read_under_rcu, free_at_once);
}

static void read_outside_rcu(void)
{
	plain = counted->value;
	WRITE_ONCE(flag, 1);
	while (READ_ONCE(flag))
		msleep(1);
}

static void free_once_read(void)
{
	while (!READ_ONCE(flag))
		msleep(1);
	kfree_rcu(counted, rcu);
	rcu_barrier();
	WRITE_ONCE(flag, 0);
}

static void deferred_free_is_named_after_its_asker(void)
{
	publish();
	together(read_outside_rcu, free_once_read);
}

static void callback_queued_twice(void)
{
	publish();
	rcu_read_lock();
	kfree_rcu(counted, rcu);
	kfree_rcu(counted, rcu);
}

static void read_under_srcu(void)
{
	const int key = srcu_read_lock(&srcu);

	msleep(1);
	look_at_item();
	srcu_read_unlock(&srcu, key);
}

static void free_after_srcu(void)
{
	RCU_INIT_POINTER(published, NULL);
	synchronize_srcu(&srcu);
	kfree(counted);
}

static void srcu_readers_may_sleep(void)
{
	EXPECT(!init_srcu_struct(&srcu));
	publish();
	together(read_under_srcu, free_after_srcu);
	cleanup_srcu_struct(&srcu);
}

static void use_and_put(void)
{
	EXPECT(counted->value == 1);
	if (refcount_dec_and_test(&counted->users))
		kfree(counted);
}

static void last_put_follows_all_uses(void)
{
	publish();
	together(use_and_put, use_and_put);
}

const struct scenario scenarios[] = {
	FINDS(run_ends_inside_data_race, "expectation"),
	RACES(a_switch_orders_nothing),
	HOLDS(data_race_is_allowed),
	HOLDS(release_and_acquire_order),
	RACES(read_once_does_not),
	HOLDS(wake_up_ends_a_wait),
	MAY_FIND(wakeup_is_lost, "deadlock"),
	HOLDS(signal_ends_a_wait),
	QUIET(time_is_virtual),
	HOLDS(polling_ends),
	FINDS(poll_flag, "livelock"),
	HOLDS(grace_period_waits_for_readers),
	HOLDS(callback_waits_for_atomic_sections),
	MAY_FIND(free_without_grace_period, "use-after-free data-race"),
	RACES_AS(deferred_free_is_named_after_its_asker,
		 "free_once_read:read_outside_rcu"),
	FINDS(callback_queued_twice, "double-call-rcu"),
	HOLDS(srcu_readers_may_sleep),
	HOLDS(last_put_follows_all_uses),
	{},
};
