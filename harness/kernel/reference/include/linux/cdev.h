/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * An open file holds a reference to the device. cdev_device_del() stops new
 * lookups, but an open() that is past its lookup still goes on.
 *
 * Edge: cdev_device_add() -> open().
 */
#ifndef _LINUX_CDEV_H
#define _LINUX_CDEV_H

#include <linux/device.h>
#include <linux/fs.h>

struct cdev {
	struct module *owner;
	const struct file_operations *ops;
};

void cdev_init(struct cdev *cdev, const struct file_operations *fops);
int cdev_device_add(struct cdev *cdev, struct device *dev);
void cdev_device_del(struct cdev *cdev, struct device *dev);

#endif
