// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Character devices, which are found by name. */
#include <linux/cdev.h>
#include <linux/fs.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "check/heap.h"
#include "kernel/context.h"
#include "kernel/file.h"
#include "sim/sim.h"

struct cdev_node {
	struct cdev_node *next;
	struct cdev *cdev;
	/* The node holds a reference. */
	struct device *device;
};

static struct cdev_node *nodes;

void cdev_init(struct cdev *cdev, const struct file_operations *fops)
{
	memset(cdev, 0, sizeof(*cdev));
	cdev->ops = fops;
}

/* ThreadSanitizer would see the reads of strcmp(), and no lock is held. */
static bool same_name(const char *a, const char *b)
{
	while (*a && *a == *b) {
		a++;
		b++;
	}
	return *a == *b;
}

static struct cdev_node *find_node(const char *name)
{
	for (struct cdev_node *node = nodes; node; node = node->next) {
		heap_check(node->device);
		if (same_name(node->device->kobj.name, name))
			return node;
	}
	return NULL;
}

int cdev_device_add(struct cdev *cdev, struct device *dev)
{
	struct cdev_node *node;

	if (!dev->kobj.name)
		return -EINVAL;
	node = kmalloc(sizeof(*node), GFP_KERNEL);
	if (!node)
		return -ENOMEM;
	node->cdev = cdev;
	node->device = get_device(dev);

	sim_point(POINT_CDEV, &nodes);
	if (find_node(dev->kobj.name)) {
		put_device(dev);
		kfree(node);
		return -EEXIST;
	}
	sim_release(node);
	node->next = nodes;
	nodes = node;
	return 0;
}

void cdev_device_del(struct cdev *cdev, struct device *dev)
{
	struct cdev_node **link = &nodes, *node;

	kernel_might_sleep("cdev_device_del()");
	sim_point(POINT_CDEV, &nodes);
	while (*link && (*link)->cdev != cdev)
		link = &(*link)->next;
	node = *link;
	if (WARN(!node, "deleting a character device that was not added"))
		return;
	*link = node->next;
	sim_acquire(node);
	kfree(node);
	put_device(dev);
}

struct file *kernel_cdev_open(const char *name, unsigned int flags)
{
	const struct cdev_node *node;
	struct device *device;
	struct cdev *cdev;
	struct file *file;
	int ret = 0;

	sim_point(POINT_OPEN, &nodes);
	node = find_node(name);
	if (!node)
		return ERR_PTR(-ENOENT);
	sim_acquire(node);
	cdev = node->cdev;
	device = node->device;
	/* get_device() has a point, and Linux holds a lock across all of this. */
	device->kobj.kref.refcount.refs.counter++;

	file = kernel_file_alloc(cdev->ops, flags, cdev, device);
	if (!file) {
		put_device(device);
		return ERR_PTR(-ENOMEM);
	}
	if (file->f_op->open)
		ret = file->f_op->open(file->f_inode, file);
	if (ret) {
		kernel_file_free(file);
		return ERR_PTR(ret);
	}
	return file;
}
