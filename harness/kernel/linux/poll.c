// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file models poll() on one descriptor, and the request for SIGIO. */
#include <linux/file.h>
#include <linux/poll.h>
#include <linux/slab.h>

#include "check/heap.h"
#include "kernel/syscall.h"
#include "sim/sim.h"

struct poller {
	poll_table table;
	wait_queue_head_t *queue;
};

static void remember_queue(struct file *file, wait_queue_head_t *queue,
			   poll_table *table)
{
	container_of(table, struct poller, table)->queue = queue;
}

static int poll_file(struct file *file, bool wait)
{
	/* A file that names no queue can be woken only by a signal. */
	wait_queue_head_t nowhere;
	struct poller poller = { .queue = &nowhere };
	__poll_t ready;

	init_waitqueue_head(&nowhere);
	init_poll_funcptr(&poller.table, remember_queue);
	ready = vfs_poll(file, &poller.table);
	poller.table._qproc = NULL;
	if (!ready && wait &&
	    wait_event_interruptible(*poller.queue,
				     (ready = vfs_poll(file, &poller.table))))
		return -EINTR;
	return ready;
}

int kernel_sys_poll(int fd, bool wait)
{
	struct file *file = fget(fd);
	int ret;

	if (!file)
		return POLLNVAL;
	ret = poll_file(file, wait);
	fput(file);
	kernel_return_to_user();
	return ret;
}

int kernel_sys_set_async(int fd, bool on)
{
	struct file *file = fget(fd);
	int ret = -ENOTTY;

	if (!file)
		return -EBADF;
	if (file->f_op->fasync)
		ret = file->f_op->fasync(fd, file, on);
	fput(file);
	kernel_return_to_user();
	return ret;
}

/* Linux changes the list under a lock, so no point comes within a change. */
int fasync_helper(int fd, struct file *file, int on,
		  struct fasync_struct **listeners)
{
	struct fasync_struct *spare = NULL, *listener;

	if (on) {
		spare = kzalloc(sizeof(*spare), GFP_KERNEL);
		if (!spare)
			return -ENOMEM;
	}
	heap_check(listeners);
	sim_acquire(listeners);
	sim_release(listeners);
	while (*listeners && (*listeners)->fa_file != file)
		listeners = &(*listeners)->fa_next;
	listener = *listeners;
	if (on && !listener) {
		spare->fa_file = file;
		*listeners = spare;
		file->f_flags |= FASYNC;
		return 1;
	}
	if (!on && listener) {
		*listeners = listener->fa_next;
		file->f_flags &= ~FASYNC;
		kfree(listener);
		return 1;
	}
	kfree(spare);
	return 0;
}

/* The process ignores SIGIO, but the kernel looks at each listener's file. */
void kill_fasync(struct fasync_struct **listeners, int signal, int band)
{
	for (const struct fasync_struct *each = *listeners; each;
	     each = each->fa_next)
		heap_check(each->fa_file);
}
