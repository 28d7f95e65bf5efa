// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Devices and classes, on the tree's own kobjects. Nobody hears of a uevent. */
#include <linux/device.h>
#include <linux/slab.h>

#include "kernel/linux/stand_in.h"
#include "sim/sim.h"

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

static ssize_t show_attribute(struct kobject *kobj, struct attribute *attr,
			      char *page)
{
	struct device_attribute *own = container_of(attr, typeof(*own), attr);

	return own->show(kobj_to_dev(kobj), own, page);
}

static ssize_t store_attribute(struct kobject *kobj, struct attribute *attr,
			       const char *text, size_t size)
{
	struct device_attribute *own = container_of(attr, typeof(*own), attr);

	return own->store(kobj_to_dev(kobj), own, text, size);
}

static const struct sysfs_ops device_sysfs_ops = { show_attribute,
						   store_attribute };
static const struct kobj_type device_kobj_type = {
	.release = release_device,
	.sysfs_ops = &device_sysfs_ops,
};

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
	if (dev->driver)
		dev->bus->remove(dev);
	kobject_del(&dev->kobj);
}

void device_unregister(struct device *dev)
{
	device_del(dev);
	put_device(dev);
}

int device_rename(struct device *dev, const char *new_name)
{
	return kobject_rename(&dev->kobj, new_name);
}
