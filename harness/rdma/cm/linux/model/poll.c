// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/cm/linux/model/poll.h"

#include <linux/file.h>
#include <linux/poll.h>

#include "kernel/syscall.h"
#include "sim/sim.h"

struct poller {
	poll_table table;
	struct wait_queue_entry entry;
	struct wait_queue_head *queue;
	const unsigned int *counter;
	bool woken;
};

static int wake_poller(struct wait_queue_entry *entry, unsigned int mode,
		       int flags, void *key)
{
	struct poller *poller = container_of(entry, struct poller, entry);

	poller->woken = true;
	sim_wake(poller->counter);
	return 1;
}

static void join_queue(struct file *file, struct wait_queue_head *queue,
		       poll_table *table)
{
	struct poller *poller = container_of(table, struct poller, table);

	if (poller->queue)
		return;
	poller->queue = queue;
	init_waitqueue_func_entry(&poller->entry, wake_poller);
	add_wait_queue(queue, &poller->entry);
}

static int wait_until_readable(struct file *file, struct poller *poller,
			       unsigned int count, u64 timeout)
{
	while (!(vfs_poll(file, &poller->table) & EPOLLIN)) {
		while (!poller->woken) {
			if (*poller->counter != count)
				return -EAGAIN;
			if (!sim_wait_timeout(poller->counter,
					      "a file to be readable", timeout))
				return -ETIMEDOUT;
		}
		poller->woken = false;
	}
	return 0;
}

int cm_poll(int fd, const unsigned int *counter, u64 timeout)
{
	struct poller poller = { .counter = counter };
	const unsigned int count = *counter;
	struct file *file = fget(fd);
	int ret;

	if (!file)
		return -EBADF;
	init_poll_funcptr(&poller.table, join_queue);
	ret = wait_until_readable(file, &poller, count, timeout);
	if (poller.queue)
		remove_wait_queue(poller.queue, &poller.entry);
	fput(file);
	kernel_return_to_user();
	return ret;
}
