// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/providers/mlx5/linux/model/eventfd.h"

#include <linux/anon_inodes.h>
#include <linux/eventfd.h>
#include <linux/file.h>
#include <linux/fs.h>
#include <linux/kref.h>
#include <linux/slab.h>

#include "check/heap.h"
#include "kernel/linux/stand_in.h"

struct eventfd_ctx {
	struct kref kref;
};

static void free_context(struct kref *kref)
{
	kfree(container_of(kref, struct eventfd_ctx, kref));
}

void eventfd_ctx_put(struct eventfd_ctx *context)
{
	kref_put(&context->kref, free_context);
}

static int release_file(struct inode *inode, struct file *file)
{
	eventfd_ctx_put(file->private_data);
	return 0;
}

static const struct file_operations operations = { .release = release_file };

int kernel_sys_eventfd(void)
{
	struct eventfd_ctx *context = kmalloc(sizeof(*context), GFP_KERNEL);
	struct file *file;
	int fd;

	if (!context)
		return -ENOMEM;
	kref_init(&context->kref);
	fd = get_unused_fd_flags(0);
	file = fd < 0 ? ERR_PTR(fd) :
			anon_inode_getfile("eventfd", &operations, context, 0);
	if (!IS_ERR(file)) {
		fd_install(fd, file);
		return fd;
	}
	if (fd >= 0)
		put_unused_fd(fd);
	kfree(context);
	return PTR_ERR(file);
}

struct eventfd_ctx *eventfd_ctx_fdget(int fd)
{
	struct eventfd_ctx *context = ERR_PTR(-EINVAL);
	struct file *file = fget(fd);

	if (!file)
		return ERR_PTR(-EBADF);
	if (file->f_op == &operations) {
		context = file->private_data;
		kref_get(&context->kref);
	}
	fput(file);
	return context;
}

STAND_IN(void, eventfd_signal_mask, struct eventfd_ctx *context)
{
	heap_check(context);
}
