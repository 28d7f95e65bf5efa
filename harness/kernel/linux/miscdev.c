// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A misc device is a character device, which is opened by its name. */
#include <linux/cdev.h>
#include <linux/miscdevice.h>
#include <linux/slab.h>

#include "kernel/linux/stand_in.h"

struct misc_node {
	struct cdev cdev;
	struct device device;
};

static void free_node(struct device *device)
{
	kfree(container_of(device, struct misc_node, device));
}

int misc_register(struct miscdevice *misc)
{
	struct misc_node *node = kzalloc(sizeof(*node), GFP_KERNEL);
	int ret;

	if (!node)
		return -ENOMEM;
	device_initialize(&node->device);
	node->device.release = free_node;
	cdev_init(&node->cdev, misc->fops);
	ret = dev_set_name(&node->device, "%s", misc->name) ?:
		      cdev_device_add(&node->cdev, &node->device);
	if (ret) {
		put_device(&node->device);
		return ret;
	}
	misc->this_device = &node->device;
	return 0;
}

void misc_deregister(struct miscdevice *misc)
{
	struct misc_node *node = container_of(misc->this_device,
					      struct misc_node, device);

	cdev_device_del(&node->cdev, &node->device);
	put_device(&node->device);
}
