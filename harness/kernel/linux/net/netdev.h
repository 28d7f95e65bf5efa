/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Ethernet devices in init_net, their IPv4 and IPv6 addresses, and the notifier
 * chains that tell of both. The calls below play the administrator. Each takes
 * the RTNL itself, and tells the notifiers what Linux would, in Linux's order.
 */
#ifndef CQFUZZ_KERNEL_LINUX_NET_NETDEV_H
#define CQFUZZ_KERNEL_LINUX_NET_NETDEV_H

#include <linux/types.h>

#define NR_NETDEVS 2
/* Of each family, on one device. */
#define NR_NETDEV_ADDRESSES 3

struct net_device;

enum netdev_change {
	/* The device appears, down and with no address. */
	NETDEV_DO_REGISTER,
	/* It goes away, and the call waits for the references to it. */
	NETDEV_DO_UNREGISTER,
	NETDEV_DO_UP,
	NETDEV_DO_DOWN,
	/* Each adds address @n, or removes it if the device has it. */
	NETDEV_DO_TOGGLE_IPV4,
	NETDEV_DO_TOGGLE_IPV6,
	/* Each changes to the @n-th of a few values. */
	NETDEV_DO_SET_MAC,
	NETDEV_DO_SET_MTU,
	NETDEV_DO_RENAME,
};

/* Returns 0 or an errno. A device that is not there gives -ENODEV. */
int linux_netdev_change(unsigned int slot, enum netdev_change change,
			unsigned int n);

/* The device in @slot, or NULL. The caller holds the RTNL. */
struct net_device *linux_netdev(unsigned int slot);

#endif
