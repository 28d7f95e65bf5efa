// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A second ib_client that comes and goes, as a module does that is loaded late. */
#include <linux/mutex.h>
#include <linux/slab.h>
#include <rdma/ib_verbs.h>

#include "check/finding.h"
#include "run/op.h"

struct visitor {
	struct ib_client client;
	/* Two devices may come or go at once, but no step ends within a count. */
	int nr_devices;
};

static int visitor_add(struct ib_device *device);
static void visitor_remove(struct ib_device *device, void *client_data);

static DEFINE_MUTEX(visitor_lock);
static struct visitor visitor = {
	.client = { .name = "visitor",
		    .add = visitor_add,
		    .remove = visitor_remove },
};

static int visitor_add(struct ib_device *device)
{
	void *state = kzalloc(sizeof(long), GFP_KERNEL);

	if (!state)
		return -ENOMEM;
	ib_set_client_data(device, &visitor.client, state);
	data_race(visitor.nr_devices++);
	return 0;
}

static void visitor_remove(struct ib_device *device, void *client_data)
{
	data_race(visitor.nr_devices--);
	kfree(client_data);
}

static int run_visit(struct op_call *call)
{
	int ret;

	if (!mutex_trylock(&visitor_lock))
		return OP_SKIPPED;
	ret = ib_register_client(&visitor.client);
	if (!ret)
		ib_unregister_client(&visitor.client);
	if (visitor.nr_devices)
		check_fail(
			"wrong-result", NULL,
			"a client's add() and remove() calls do not pair up");
	mutex_unlock(&visitor_lock);
	return ret;
}

DEFINE_OP(load_client, .help = "register another ib_client, and unregister it",
	  .group = "hotplug", .weight = 1, .faults = "kmalloc",
	  .run = run_visit);
