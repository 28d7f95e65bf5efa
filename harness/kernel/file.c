// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Files, their reference counts and their deferred release. */
#include <linux/anon_inodes.h>
#include <linux/device.h>
#include <linux/file.h>
#include <linux/fs.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

#include "check/finding.h"
#include "check/heap.h"
#include "kernel/context.h"
#include "kernel/file.h"
#include "kernel/syscall.h"
#include "sim/sim.h"

struct open_file {
	struct file file;
	struct device *device;
	/* These queue the file for its release, after the last fput(). */
	struct open_file *next;
	struct work_struct work;
};

/* ACTOR_INIT and each task have a list, newest first like Linux's task work. */
static struct open_file *to_release[ACTOR_ADAPTER];

static struct open_file *open_file_of(struct file *file)
{
	return container_of(file, struct open_file, file);
}

struct file *kernel_file_alloc(const struct file_operations *fops,
			       unsigned int flags, struct cdev *cdev,
			       struct device *device)
{
	struct open_file *open = kzalloc(sizeof(*open), GFP_KERNEL);

	if (!open)
		return NULL;
	open->device = device;
	/* An inode may outlive its file, and is never freed here. */
	open->file.f_inode = sim_scratch(sizeof(struct inode));
	open->file.f_inode->i_cdev = cdev;
	file_counter(&open->file) = FILE_NO_REFERENCES + 1;
	open->file.f_op = fops;
	open->file.f_flags = flags;
	return &open->file;
}

void kernel_file_free(struct file *file)
{
	struct open_file *open = open_file_of(file);

	put_device(open->device);
	kfree(open);
}

struct file *anon_inode_getfile(const char *name,
				const struct file_operations *fops, void *priv,
				int flags)
{
	struct file *file = kernel_file_alloc(
		fops, flags & (O_ACCMODE | O_NONBLOCK), NULL, NULL);

	if (!file)
		return ERR_PTR(-ENOMEM);
	file->private_data = priv;
	return file;
}

struct file *kernel_plain_file_open(unsigned int number)
{
	static const struct file_operations no_operations;
	static struct inode *inodes[KERNEL_PLAIN_FILES];
	struct file *file = kernel_file_alloc(&no_operations, O_RDONLY, NULL,
					      NULL);

	if (!file)
		return ERR_PTR(-ENOMEM);
	if (!inodes[number])
		inodes[number] = file->f_inode;
	file->f_inode = inodes[number];
	return file;
}

bool kernel_file_is_held(const struct file *file)
{
	return !heap_is_freed(file) && file_counter(file) != FILE_NO_REFERENCES;
}

static void release_file(struct open_file *open)
{
	struct file *file = &open->file;

	sim_acquire(&open->next);
#ifdef FASYNC
	if (file->f_flags & FASYNC)
		file->f_op->fasync(-1, file, 0);
#endif
	if (file->f_op->release)
		file->f_op->release(file->f_inode, file);
	kernel_file_free(file);
}

static void release_from_worker(struct work_struct *work)
{
	release_file(container_of(work, struct open_file, work));
}

void fput(struct file *file)
{
	struct open_file *open = open_file_of(file);
	const enum actor self = sim_self();

	sim_point(POINT_FPUT, file);
	if (file_counter(file) <= FILE_NO_REFERENCES)
		check_fail("refcount", file,
			   "fput() of a file that has no references left");
	sim_release(&open->next);
	if (--file_counter(file) != FILE_NO_REFERENCES)
		return;
	if (self < ACTOR_ADAPTER) {
		open->next = to_release[self];
		to_release[self] = open;
	} else {
		INIT_WORK(&open->work, release_from_worker);
		queue_work(system_wq, &open->work);
	}
}

void kernel_return_to_user(void)
{
	struct open_file **list = &to_release[sim_self()];

	while (*list) {
		struct open_file *open = *list;

		*list = open->next;
		kernel_might_sleep("releasing a file");
		release_file(open);
	}
}
