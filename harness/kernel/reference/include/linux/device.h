/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Of the driver model, only a name and a reference count. */
#ifndef _LINUX_DEVICE_H
#define _LINUX_DEVICE_H

#include <linux/kernel.h>
#include <linux/kref.h>

struct kobject {
	const char *name;
	struct kobject *parent;
	struct kref kref;
};

struct device {
	struct kobject kobj;
	struct device *parent;
	dev_t devt;
	void (*release)(struct device *dev);
};

void device_initialize(struct device *dev);
struct device *get_device(struct device *dev);
void put_device(struct device *dev);
__printf(2, 3) int dev_set_name(struct device *dev, const char *fmt, ...);

#define dev_name(dev) ((dev)->kobj.name)
#define dev_err(dev, ...) printk(__VA_ARGS__)
#define dev_warn(dev, ...) printk(__VA_ARGS__)
#define dev_dbg(dev, ...) printk(__VA_ARGS__)

#endif
