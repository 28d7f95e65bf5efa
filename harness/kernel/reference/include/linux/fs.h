/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef _LINUX_FS_H
#define _LINUX_FS_H

#include <linux/atomic.h>
#include <linux/err.h>
#include <linux/export.h>

#define O_RDONLY 00
#define O_WRONLY 01
#define O_RDWR 02
#define O_ACCMODE 03
#define O_NONBLOCK 04000
#define O_CLOEXEC 02000000

#define MKDEV(major, minor) ((major) << 20 | (minor))

struct inode {
	struct cdev *i_cdev;
};

struct file {
	atomic_long_t f_count;
	const struct file_operations *f_op;
	struct inode *f_inode;
	unsigned int f_flags;
	void *private_data;
};

struct file_operations {
	struct module *owner;
	int (*open)(struct inode *inode, struct file *file);
	ssize_t (*read)(struct file *file, char __user *to, size_t size,
			loff_t *position);
	ssize_t (*write)(struct file *file, const char __user *from,
			 size_t size, loff_t *position);
	long (*unlocked_ioctl)(struct file *file, unsigned int command,
			       unsigned long argument);
	int (*release)(struct inode *inode, struct file *file);
};

static inline struct file *get_file(struct file *file)
{
	(void)__marked_modify(&file->f_count.counter, MARKED_RELAXED,
			      MARKED_ADD, 1);
	return file;
}

#endif
