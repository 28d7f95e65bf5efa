// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The checks on memory, objects and descriptors, and the code's own. */
#include <linux/anon_inodes.h>
#include <linux/file.h>
#include <linux/list.h>
#include <linux/refcount.h>
#include <linux/slab.h>
#include <linux/xarray.h>

#include "check/heap.h"
#include "kernel/syscall.h"
#include "tasks.h"

/* Volatile, so that the compiler cannot see through the mistakes. */
static int *volatile block;
static volatile int eight = 8;
static int runs = 1;

static void allocate(void)
{
	block = kcalloc(8, sizeof(int), GFP_KERNEL);
}

static void uses_memory_well(void)
{
	allocate();
	block[eight - 1] = 1 << eight;
	EXPECT(!block[0]);
	kfree(block);
	WARN_ON(eight != 8);
	BUG_ON(eight != 8);
}

static void writes_after_free(void)
{
	allocate();
	kfree(block);
	*block = 1;
}

static void copies_after_free(void)
{
	allocate();
	kfree(block);
	memset(block, 0, eight);
}

static void writes_past_the_end(void)
{
	allocate();
	block[eight] = 1;
}

static void frees_twice(void)
{
	allocate();
	kfree(block);
	kfree(block);
}

static void frees_the_middle(void)
{
	allocate();
	kfree(block + 1);
}

static void follows_null(void)
{
	*block = 1;
}

static void calls_null(void)
{
	((void (*)(void))block)();
}

static void follows_uninitialised_pointer(void)
{
	int **pointer = kmalloc(sizeof(*pointer), GFP_KERNEL);

	**pointer = 1;
}

static void shifts_too_far(void)
{
	runs <<= 8 * eight;
}

static void divides_by_zero(void)
{
	eight = 100 / (eight - 8);
}

static void recurses_for_ever(void)
{
	if (eight)
		recurses_for_ever();
	eight = 0;
}

static void excused_leak(void)
{
	int **parent = kzalloc(sizeof(*parent), GFP_KERNEL);

	allocate();
	*parent = block;
	heap_excuse(parent);
}

static void excuse_covers_no_more(void)
{
	excused_leak();
	allocate();
}

static void warns(void)
{
	WARN_ON_ONCE(eight);
}

DEFINE_FAULT_WARNING(eight, NULL, "eight");

static void excused_warning(void)
{
	check_excuse_warnings(1);
	warns();
}

static void one_warning_too_many(void)
{
	excused_warning();
	WARN_ON(eight);
}

static void hits_bug(void)
{
	BUG_ON(eight);
}

static void statics_start_afresh(void)
{
	EXPECT(runs++ == 1 && !block);
	block = &runs;
}

static void keeps_a_list(void)
{
	static struct list_head entry;
	static LIST_HEAD(list);

	list_add(&entry, &list);
	list_del(&entry);
	EXPECT(list_empty(&list));
	block = (int *)&entry;
}

static void deletes_twice(void)
{
	keeps_a_list();
	list_del((struct list_head *)block);
}

static void revives_a_count(void)
{
	static refcount_t count = REFCOUNT_INIT(1);

	EXPECT(refcount_dec_and_test(&count));
	EXPECT(!refcount_inc_not_zero(&count));
	refcount_inc(&count);
}

static void keeps_an_xarray(void)
{
	static DEFINE_XARRAY_ALLOC(array);
	u32 id;

	EXPECT(!xa_alloc(&array, &id, NULL, xa_limit_32b, GFP_KERNEL) && !id);
	EXPECT(!xa_alloc(&array, &id, &runs, xa_limit_32b, GFP_KERNEL) &&
	       id == 1);
	EXPECT(!xa_load(&array, 0) && xa_load(&array, 1) == &runs);
	EXPECT(xa_insert(&array, 0, &runs, GFP_KERNEL) == -EBUSY);
	EXPECT(xa_erase(&array, 1) == &runs && !xa_load(&array, 1));
	xa_destroy(&array);
}

static int count_release(struct inode *inode, struct file *file)
{
	runs++;
	return 0;
}

static void last_put_releases_a_file(void)
{
	static const struct file_operations fops = { .release = count_release };
	const int fd = get_unused_fd_flags(0);
	struct file *file;

	fd_install(fd, anon_inode_getfile("test", &fops, NULL, 0));
	file = fget(fd);
	EXPECT(!kernel_sys_close(fd) && runs == 1);
	fput(file);
	EXPECT(kernel_sys_close(fd) == -EBADF && runs == 2);
}

static void keeps_a_descriptor(void)
{
	EXPECT(get_unused_fd_flags(0) == 0);
}

static void puts_a_free_descriptor(void)
{
	put_unused_fd(0);
}

static void publish_own_frame(void)
{
	atomic_t on_stack[256];

	block = (int *)on_stack;
	atomic_set(on_stack, 0);
}

static void do_nothing(void)
{
}

static void touches_a_dead_frame(void)
{
	together(publish_own_frame, do_nothing);
	while (!sim_is_idle(ACTOR_TASK))
		sim_sleep(0);
	atomic_inc((atomic_t *)block);
}

const struct scenario scenarios[] = {
	QUIET(uses_memory_well),
	FINDS(writes_after_free, "use-after-free"),
	FINDS(copies_after_free, "use-after-free"),
	FINDS(writes_past_the_end, "out-of-bounds"),
	FINDS(frees_twice, "double-free"),
	FINDS(frees_the_middle, "invalid-free"),
	FINDS(follows_null, "null-dereference"),
	FINDS(calls_null, "null-dereference"),
	FINDS(follows_uninitialised_pointer, "invalid-access"),
	ASAN_FINDS(shifts_too_far, "undefined-behaviour"),
	FINDS(divides_by_zero, "undefined-behaviour"),
	FINDS(recurses_for_ever, "stack-overflow"),
	FINDS(allocate, "memory-leak"),
	QUIET(excused_leak),
	FINDS(excuse_covers_no_more, "memory-leak"),
	FINDS(warns, "warning"),
	QUIET(excused_warning),
	FINDS(one_warning_too_many, "warning"),
	FINDS(hits_bug, "bug"),
	HOLDS(statics_start_afresh),
	QUIET(keeps_a_list),
	FINDS(deletes_twice, "list-corruption"),
	FINDS(revives_a_count, "refcount"),
	QUIET(keeps_an_xarray),
	QUIET(last_put_releases_a_file),
	FINDS(keeps_a_descriptor, "descriptor-leak"),
	FINDS(puts_a_free_descriptor, "bad-descriptor"),
	MAY_FIND(touches_a_dead_frame, "use-after-return"),
	{},
};
