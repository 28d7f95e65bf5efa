// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Devices and classes, on the tree's own kobjects. Nobody reads sysfs or hears
 * of a uevent, so what is left of those is that they sleep and can fail.
 */
#include <linux/device.h>
#include <linux/slab.h>

#include "check/fault.h"
#include "kernel/context.h"
#include "kernel/linux/stand_in.h"
#include "sim/sim.h"

DECLARE_FAULT_SITE(sysfs);

static int add_to_sysfs(void)
{
	kernel_might_sleep("adding to sysfs");
	return fault_strikes(&sysfs_fault) ? -ENOMEM : 0;
}

STAND_IN(int, sysfs_create_dir_ns, struct kobject *kobj)
{
	return add_to_sysfs();
}

STAND_IN(int, sysfs_create_groups, struct kobject *kobj,
	 const struct attribute_group *const *groups)
{
	return groups ? add_to_sysfs() : 0;
}

STAND_IN(int, sysfs_rename_dir_ns, struct kobject *kobj)
{
	return add_to_sysfs();
}

void sysfs_remove_dir(struct kobject *kobj)
{
	kernel_might_sleep("removing from sysfs");
}

DOES_NOTHING(sysfs_remove_groups);
DOES_NOTHING(kernfs_get);
DOES_NOTHING(kernfs_put);
DOES_NOTHING(kobject_uevent);
DOES_NOTHING(kobject_uevent_env);

DOES_NOTHING(class_register);
DOES_NOTHING(__class_register);
DOES_NOTHING(class_unregister);
DOES_NOTHING(class_destroy);
DOES_NOTHING(class_create_file_ns);

STAND_IN(struct class *, __class_create, void)
{
	return sim_scratch(sizeof(struct class));
}

static void release_device(struct kobject *kobj)
{
	struct device *dev = kobj_to_dev(kobj);

	if (dev->release)
		dev->release(dev);
	else if (!WARN(!dev->class || !dev->class->dev_release,
		       "a device has no release() function"))
		dev->class->dev_release(dev);
}

static const struct kobj_type device_kobj_type = { .release = release_device };

void device_initialize(struct device *dev)
{
	kobject_init(&dev->kobj, &device_kobj_type);
}

struct device *get_device(struct device *dev)
{
	return dev ? kobj_to_dev(kobject_get(&dev->kobj)) : NULL;
}

void put_device(struct device *dev)
{
	if (dev)
		kobject_put(&dev->kobj);
}

int dev_set_name(struct device *dev, const char *fmt, ...)
{
	va_list args;
	int ret;

	va_start(args, fmt);
	ret = kobject_set_name_vargs(&dev->kobj, fmt, args);
	va_end(args);
	return ret;
}

/* The device holds a reference to its parent until device_del(). */
int device_add(struct device *dev)
{
	return kobject_add(&dev->kobj, dev->parent ? &dev->parent->kobj : NULL,
			   NULL);
}

void device_del(struct device *dev)
{
	kobject_del(&dev->kobj);
}

int device_rename(struct device *dev, const char *new_name)
{
	return kobject_rename(&dev->kobj, new_name);
}
