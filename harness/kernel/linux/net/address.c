// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/net/address.h"

#include <linux/inetdevice.h>
#include <net/addrconf.h>

#include "sim/sim.h"

static BLOCKING_NOTIFIER_HEAD(ipv4_chain);
static ATOMIC_NOTIFIER_HEAD(ipv6_chain);

int register_inetaddr_notifier(struct notifier_block *block)
{
	return blocking_notifier_chain_register(&ipv4_chain, block);
}

int unregister_inetaddr_notifier(struct notifier_block *block)
{
	return blocking_notifier_chain_unregister(&ipv4_chain, block);
}

int register_inet6addr_notifier(struct notifier_block *block)
{
	return atomic_notifier_chain_register(&ipv6_chain, block);
}

int unregister_inet6addr_notifier(struct notifier_block *block)
{
	return atomic_notifier_chain_unregister(&ipv6_chain, block);
}

void addresses_attach(struct net_device *dev)
{
	struct in_device *ipv4 = sim_scratch(sizeof(*ipv4));
	struct inet6_dev *ipv6 = sim_scratch(sizeof(*ipv6));

	ipv4->dev = dev;
	refcount_set(&ipv4->refcnt, 1);
	ipv6->dev = dev;
	refcount_set(&ipv6->refcnt, 1);
	rwlock_init(&ipv6->lock);
	INIT_LIST_HEAD(&ipv6->addr_list);
	rcu_assign_pointer(dev->ip_ptr, ipv4);
	rcu_assign_pointer(dev->ip6_ptr, ipv6);
}

static void remove_ipv4(struct in_ifaddr __rcu **link)
{
	struct in_ifaddr *address = rtnl_dereference(*link);

	rcu_assign_pointer(*link, address->ifa_next);
	blocking_notifier_call_chain(&ipv4_chain, NETDEV_DOWN, address);
	kfree_rcu(address, rcu_head);
}

int addresses_toggle_ipv4(struct net_device *dev, unsigned int slot,
			  unsigned int n)
{
	const __be32 wanted = htonl(10 << 24 | n << 8 | (slot + 1));
	struct in_device *ipv4 = rtnl_dereference(dev->ip_ptr);
	struct in_ifaddr __rcu **link = &ipv4->ifa_list;
	struct in_ifaddr *address;

	for (; (address = rtnl_dereference(*link)); link = &address->ifa_next) {
		if (address->ifa_address == wanted) {
			remove_ipv4(link);
			return 0;
		}
	}
	address = kzalloc(sizeof(*address), GFP_KERNEL);
	if (!address)
		return -ENOMEM;
	address->ifa_dev = ipv4;
	address->ifa_address = address->ifa_local = wanted;
	rcu_assign_pointer(*link, address);
	blocking_notifier_call_chain(&ipv4_chain, NETDEV_UP, address);
	return 0;
}

static void remove_ipv6(struct inet6_ifaddr *address)
{
	write_lock_bh(&address->idev->lock);
	list_del_rcu(&address->if_list);
	write_unlock_bh(&address->idev->lock);
	atomic_notifier_call_chain(&ipv6_chain, NETDEV_DOWN, address);
	kfree_rcu(address, rcu);
}

int addresses_toggle_ipv6(struct net_device *dev, unsigned int slot,
			  unsigned int n)
{
	const struct in6_addr wanted = {
		.s6_addr = { 0xfd, [13] = n, [15] = slot + 1 }
	};
	struct inet6_dev *ipv6 = rtnl_dereference(dev->ip6_ptr);
	struct inet6_ifaddr *address;

	list_for_each_entry(address, &ipv6->addr_list, if_list) {
		if (ipv6_addr_equal(&address->addr, &wanted)) {
			remove_ipv6(address);
			return 0;
		}
	}
	address = kzalloc(sizeof(*address), GFP_KERNEL);
	if (!address)
		return -ENOMEM;
	address->idev = ipv6;
	address->addr = wanted;
	write_lock_bh(&ipv6->lock);
	list_add_tail_rcu(&address->if_list, &ipv6->addr_list);
	write_unlock_bh(&ipv6->lock);
	atomic_notifier_call_chain(&ipv6_chain, NETDEV_UP, address);
	return 0;
}

void addresses_drop_ipv6(struct net_device *dev)
{
	struct inet6_dev *ipv6 = rtnl_dereference(dev->ip6_ptr);
	struct inet6_ifaddr *address, *next;

	list_for_each_entry_safe(address, next, &ipv6->addr_list, if_list)
		remove_ipv6(address);
}

void addresses_detach(struct net_device *dev)
{
	struct in_device *ipv4 = rtnl_dereference(dev->ip_ptr);

	addresses_drop_ipv6(dev);
	RCU_INIT_POINTER(dev->ip6_ptr, NULL);
	while (rtnl_dereference(ipv4->ifa_list))
		remove_ipv4(&ipv4->ifa_list);
	RCU_INIT_POINTER(dev->ip_ptr, NULL);
}
