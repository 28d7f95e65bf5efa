// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What barriers and fetched pointers order, and what they do not. */
#include <linux/rcupdate.h>
#include <linux/slab.h>

#include "tasks.h"

#define NR_FLAGS 8

struct node {
	struct node *inner;
	int value, done;
};

static struct node __rcu *published;
static struct node *other;
static int flags[NR_FLAGS], slots[4], plain;
static unsigned long wide_flag;
static atomic_t count;

static void set_flags(void)
{
	for (int i = 0; i < NR_FLAGS; i++)
		WRITE_ONCE(flags[i], 1);
}

static void write_before_barrier(void)
{
	plain++;
	smp_wmb();
	set_flags();
}

static void write_after_barrier(void)
{
	smp_wmb();
	plain++;
	set_flags();
}

static void write_before_full_atomic(void)
{
	plain++;
	atomic_inc_return(&count);
	set_flags();
}

/* The flag that counts is the last one written, and the first one read. */
static void read_flags(void)
{
	const bool ready = READ_ONCE(flags[NR_FLAGS - 1]);

	for (int i = 0; i < NR_FLAGS - 1; i++)
		READ_ONCE(flags[i]);
	smp_rmb();
	EXPECT(!ready || plain);
}

static void barrier_covers_every_flag(void)
{
	together(write_before_barrier, read_flags);
}

static void full_atomic_is_a_barrier(void)
{
	together(write_before_full_atomic, read_flags);
}

static void barrier_does_not_cover_later_data(void)
{
	together(write_after_barrier, read_flags);
}

static void finish_with_other(void)
{
	other->value = 1;
	smp_mb();
	WRITE_ONCE(other->done, 1);
}

static void free_other_when_done(void)
{
	while (!READ_ONCE(other->done))
		sim_sleep(0);
	smp_mb();
	kfree(other);
}

static struct node *new_node(void)
{
	return kzalloc(sizeof(struct node), GFP_KERNEL);
}

static void reader_may_free_the_flag(void)
{
	other = new_node();
	together(finish_with_other, free_other_when_done);
}

static void release_wide_flag(void)
{
	plain++;
	smp_store_release(&wide_flag, 1);
}

static void read_wide_flag(void)
{
	EXPECT(!READ_ONCE(wide_flag) || plain);
}

static void wide_read_once_is_no_acquire(void)
{
	together(release_wide_flag, read_wide_flag);
}

static void publish(void)
{
	struct node *node = new_node();

	node->inner = new_node();
	node->inner->value = 2;
	slots[2] = 1;
	other->value = 1;
	plain = 1;
	rcu_assign_pointer(published, node);
}

static void publish_to(void (*reader)(void))
{
	struct node *node;

	other = new_node();
	together(publish, reader);
	node = rcu_dereference(published);
	kfree(node->inner);
	kfree(node);
	kfree(other);
}

static void read_through(void)
{
	const struct node *node = rcu_dereference(published);

	EXPECT(!node || slots[node->inner->value]);
}

static void pointer_orders_what_depends_on_it(void)
{
	publish_to(read_through);
}

static void read_other_block(void)
{
	EXPECT(!rcu_dereference(published) || other->value);
}

static void read_through_and_beside(void)
{
	const struct node *node = rcu_dereference(published);

	EXPECT(!node || (node->inner && plain));
}

static void pointer_orders_no_other_block(void)
{
	publish_to(read_other_block);
}

static void pointer_orders_no_static(void)
{
	publish_to(read_through_and_beside);
}

const struct scenario scenarios[] = {
	HOLDS(barrier_covers_every_flag),
	HOLDS(full_atomic_is_a_barrier),
	RACES(barrier_does_not_cover_later_data),
	HOLDS(reader_may_free_the_flag),
	RACES(wide_read_once_is_no_acquire),
	HOLDS(pointer_orders_what_depends_on_it),
	RACES_IN_TURNS(pointer_orders_no_other_block),
	RACES_IN_TURNS(pointer_orders_no_static),
	{},
};
