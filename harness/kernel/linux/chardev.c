// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * What a character driver registers besides its cdev. Devices are opened by
 * name, and there is no sysfs and no log, so most of this has nothing to do.
 */
#include <linux/device.h>
#include <linux/fs.h>

#include "kernel/linux/gap.h"
#include "sim/sim.h"

int register_chrdev_region(dev_t first, unsigned int count, const char *name)
{
	return 0;
}

int alloc_chrdev_region(dev_t *first, unsigned int minor, unsigned int count,
			const char *name)
{
	*first = minor;
	return 0;
}

void unregister_chrdev_region(dev_t first, unsigned int count)
{
}

#ifdef CQFUZZ_HAVE_CONST_CLASS
#define CLASS_POINTER const struct class *

int class_register(const struct class *class)
{
	return 0;
}

void class_unregister(const struct class *class)
{
}
#else
#define CLASS_POINTER struct class *

struct class *__class_create(struct module *owner, const char *name,
			     struct lock_class_key *key)
{
	return sim_scratch(sizeof(struct class));
}

void class_destroy(struct class *class)
{
}
#endif

#ifdef CQFUZZ_HAVE_CLASS_NS_COMMON
#define NAMESPACE_TAG const struct ns_common
#else
#define NAMESPACE_TAG const void
#endif

int class_create_file_ns(CLASS_POINTER class,
			 const struct class_attribute *attribute,
			 NAMESPACE_TAG *namespace)
{
	return 0;
}

void _dev_err(const struct device *dev, const char *format, ...)
{
}

void _dev_warn(const struct device *dev, const char *format, ...)
{
}

/* It only forbids seeking, which no system call here does. */
int stream_open(struct inode *inode, struct file *file)
{
	return 0;
}

/* Without fasync_helper(), which is not provided, nobody wants a signal. */
void kill_fasync(struct fasync_struct **listeners, int signal, int band)
{
	if (*listeners)
		gap_reached(__func__);
}
