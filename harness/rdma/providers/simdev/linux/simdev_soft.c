// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A further function of the adapter, which netlink makes over a netdev, and
 * which lives and goes as the devices of rxe and siw do. It serves kernel
 * clients only, and gets no interrupts.
 */
#include <rdma/rdma_netlink.h>

#include "check/finding.h"
#include "rdma/providers/simdev/linux/simdev_linux.h"
#include "run/world.h"

/* No driver in Linux has this id. It tells the links from the main device. */
#define SOFT_DRIVER_ID ((enum rdma_driver_id)100)

/* With this set, the core frees the device when it unregisters it. */
static void simdev_dealloc_link(struct ib_device *ibdev)
{
	driver_call("dealloc_driver", ibdev);
	check_excuse_warnings(adapter_excused_kinds());
}

static int simdev_newlink(const char *name, struct net_device *netdev)
{
	static const struct ib_device_ops link_ops = {
		.driver_id = SOFT_DRIVER_ID,
		.dealloc_driver = simdev_dealloc_link
	};
	struct ib_device *existing = ib_device_get_by_netdev(netdev,
							     SOFT_DRIVER_ID);
	struct simdev *dev;
	int ret;

	if (existing) {
		ib_device_put(existing);
		return -EEXIST;
	}
	dev = ib_alloc_device(simdev, ibdev);
	if (!dev)
		return -ENOMEM;
	ib_set_device_ops(&dev->ibdev, &link_ops);
	simdev_describe(&dev->ibdev, true);
	dev->ibdev.ops.alloc_ucontext = NULL;
	dev->user_may_unregister = true;
	ret = ib_device_set_netdev(&dev->ibdev, netdev, 1) ?:
		      ib_register_device(&dev->ibdev, name, NULL);
	if (ret)
		ib_dealloc_device(&dev->ibdev);
	return ret;
}

static struct rdma_link_ops link_type = { .type = "simdev",
					  .newlink = simdev_newlink };

/* A link goes with its netdev. The main device only lets go of it. */
static int simdev_netdev_event(struct notifier_block *block,
			       unsigned long event, void *info)
{
	struct net_device *netdev = netdev_notifier_info_to_dev(info);
	struct ib_device *ibdev;

	if (event != NETDEV_UNREGISTER)
		return NOTIFY_DONE;
	ibdev = ib_device_get_by_netdev(netdev, RDMA_DRIVER_UNKNOWN);
	if (!ibdev)
		return NOTIFY_DONE;
	if (ibdev->ops.driver_id == SOFT_DRIVER_ID)
		ib_unregister_device_queued(ibdev);
	else
		ib_device_set_netdev(ibdev, NULL, 1);
	ib_device_put(ibdev);
	return NOTIFY_OK;
}

static struct notifier_block netdev_listener = { .notifier_call =
							 simdev_netdev_event };

static void offer_links(void)
{
	register_netdevice_notifier(&netdev_listener);
	rdma_link_register(&link_type);
}
DEFINE_WORLD_HOOK(STAGE_LOAD, offer_links);

static void withdraw_links(void)
{
	rdma_link_unregister(&link_type);
	ib_unregister_driver(SOFT_DRIVER_ID);
	unregister_netdevice_notifier(&netdev_listener);
}
DEFINE_WORLD_HOOK(STAGE_REMOVE, withdraw_links);
