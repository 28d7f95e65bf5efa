// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/net/netdev.h"

#include <linux/etherdevice.h>
#include <linux/ethtool.h>
#include <linux/if_arp.h>
#include <linux/rtnetlink.h>

#include "check/finding.h"
#include "check/heap.h"
#include "kernel/linux/net/address.h"
#include "kernel/linux/stand_in.h"
#include "sim/sim.h"

/* Linux complains of a reference that is still held after this long. */
#define REFERENCE_TIMEOUT (10 * HZ)

struct ethernet {
	u8 mac[MAX_ADDR_LEN];
	/* It is unregistered, but someone kept a reference for too long. */
	struct ethernet *next_stuck;
	struct moment unregistered;
	struct net_device dev;
};

static DEFINE_MUTEX(rtnl_mutex);
/* The RTNL protects these three. */
static RAW_NOTIFIER_HEAD(netdev_chain);
static struct net_device *netdevs[NR_NETDEVS];
static int last_index;

static struct ethernet *stuck;

void rtnl_lock(void)
{
	mutex_lock(&rtnl_mutex);
}

void rtnl_unlock(void)
{
	mutex_unlock(&rtnl_mutex);
}

int rtnl_is_locked(void)
{
	return mutex_is_locked(&rtnl_mutex);
}

static void tell_one(struct notifier_block *block, struct net_device *dev,
		     enum netdev_cmd event)
{
	struct netdev_notifier_info info = { .dev = dev };

	block->notifier_call(block, event, &info);
}

static void tell_all(struct net_device *dev, enum netdev_cmd event)
{
	struct netdev_notifier_info info = { .dev = dev };

	raw_notifier_call_chain(&netdev_chain, event, &info);
}

/* A new listener hears of the devices that are there already. */
int register_netdevice_notifier(struct notifier_block *block)
{
	struct net_device *dev;

	rtnl_lock();
	raw_notifier_chain_register(&netdev_chain, block);
	for_each_netdev(&init_net, dev)
	{
		tell_one(block, dev, NETDEV_REGISTER);
		if (dev->flags & IFF_UP)
			tell_one(block, dev, NETDEV_UP);
	}
	rtnl_unlock();
	return 0;
}

/* To one that leaves, they all seem to go. */
int unregister_netdevice_notifier(struct notifier_block *block)
{
	struct net_device *dev;

	rtnl_lock();
	raw_notifier_chain_unregister(&netdev_chain, block);
	for_each_netdev(&init_net, dev)
	{
		if (dev->flags & IFF_UP) {
			tell_one(block, dev, NETDEV_GOING_DOWN);
			tell_one(block, dev, NETDEV_DOWN);
		}
		tell_one(block, dev, NETDEV_UNREGISTER);
	}
	rtnl_unlock();
	return 0;
}

struct net_device *linux_netdev(unsigned int slot)
{
	return netdevs[slot];
}

struct net_device *dev_get_by_index_rcu(struct net *net, int index)
{
	struct net_device *dev;

	for_each_netdev_rcu(net, dev) if (dev->ifindex == index) return dev;
	return NULL;
}

struct net_device *dev_get_by_index(struct net *net, int index)
{
	struct net_device *dev;

	rcu_read_lock();
	dev = dev_get_by_index_rcu(net, index);
	dev_hold(dev);
	rcu_read_unlock();
	return dev;
}

struct net_device *dev_get_by_name(struct net *net, const char *name)
{
	struct net_device *dev, *found = NULL;

	rcu_read_lock();
	for_each_netdev_rcu(net, dev) if (!strcmp(dev->name, name)) found = dev;
	dev_hold(found);
	rcu_read_unlock();
	return found;
}

/* This function has had two names. */
STAND_IN(unsigned int, netif_get_flags, const struct net_device *dev)
{
	return dev->flags;
}
__asm__(".globl dev_get_flags; .set dev_get_flags, netif_get_flags");

/* There are no bonds and no VLANs, so no device is stacked on another. */
DOES_NOTHING(netdev_has_upper_dev_all_rcu);
DOES_NOTHING(netdev_master_upper_dev_get_rcu);
DOES_NOTHING(netdev_walk_all_lower_dev_rcu);
DOES_NOTHING(netdev_walk_all_upper_dev_rcu);

int __ethtool_get_link_ksettings(struct net_device *dev,
				 struct ethtool_link_ksettings *settings)
{
	*settings =
		(struct ethtool_link_ksettings){ .base.speed = SPEED_10000 };
	return 0;
}

static void set_mac(struct net_device *dev, unsigned int slot, unsigned int n)
{
	const u8 mac[ETH_ALEN] = { 0x02, 0, 0, 0, n, slot + 1 };

	memcpy(container_of(dev, struct ethernet, dev)->mac, mac, ETH_ALEN);
}

static int add_netdev(unsigned int slot)
{
	struct ethernet *ethernet = kzalloc(sizeof(*ethernet), GFP_KERNEL);
	struct net_device *dev;

	if (!ethernet)
		return -ENOMEM;
	dev = &ethernet->dev;
	snprintf(dev->name, sizeof(dev->name), "eth%u", slot);
	dev->ifindex = ++last_index;
	dev->type = ARPHRD_ETHER;
	dev->addr_len = ETH_ALEN;
	dev->dev_addr = ethernet->mac;
	dev->mtu = ETH_DATA_LEN;
	dev->flags = IFF_BROADCAST | IFF_MULTICAST;
	dev->state = BIT(__LINK_STATE_PRESENT);
	dev->reg_state = NETREG_REGISTERED;
	dev_net_set(dev, &init_net);
	set_mac(dev, slot, 0);
	refcount_set(&dev->dev_refcnt, 1);
	addresses_attach(dev);

	netdevs[slot] = dev;
	list_add_tail_rcu(&dev->dev_list, &init_net.dev_base_head);
	tell_all(dev, NETDEV_REGISTER);
	return 0;
}

static void set_up(struct net_device *dev)
{
	if (dev->flags & IFF_UP)
		return;
	set_bit(__LINK_STATE_START, &dev->state);
	dev->flags |= IFF_UP;
	tell_all(dev, NETDEV_UP);
}

static void set_down(struct net_device *dev)
{
	if (!(dev->flags & IFF_UP))
		return;
	tell_all(dev, NETDEV_GOING_DOWN);
	clear_bit(__LINK_STATE_START, &dev->state);
	dev->flags &= ~IFF_UP;
	addresses_drop_ipv6(dev);
	tell_all(dev, NETDEV_DOWN);
}

static void unlist_netdev(struct net_device *dev)
{
	set_down(dev);
	list_del_rcu(&dev->dev_list);
	dev->reg_state = NETREG_UNREGISTERING;
	synchronize_rcu();
	addresses_detach(dev);
	tell_all(dev, NETDEV_UNREGISTER);
	synchronize_rcu();
}

/* Linux would wait for ever. Here the last word is with check_netdevs(). */
static void free_when_unused(struct net_device *dev)
{
	struct ethernet *ethernet = container_of(dev, struct ethernet, dev);
	const unsigned long deadline = jiffies + REFERENCE_TIMEOUT;

	rcu_barrier();
	dev->reg_state = NETREG_UNREGISTERED;
	while (refcount_read(&dev->dev_refcnt) > 1) {
		if (time_after(jiffies, deadline)) {
			moment_capture(&ethernet->unregistered);
			ethernet->next_stuck = stuck;
			stuck = ethernet;
			return;
		}
		msleep(250);
	}
	/* Pairs with the release in each dev_put(). */
	smp_rmb();
	kfree(ethernet);
}

static int change_netdev(struct net_device *dev, unsigned int slot,
			 enum netdev_change change, unsigned int n)
{
	/* The first is too small for any InfiniBand MTU. */
	static const unsigned int mtus[] = { ETH_MIN_MTU, ETH_DATA_LEN, 9000 };

	switch (change) {
	case NETDEV_DO_REGISTER:
		return -EEXIST;
	case NETDEV_DO_UNREGISTER:
		netdevs[slot] = NULL;
		unlist_netdev(dev);
		break;
	case NETDEV_DO_UP:
		set_up(dev);
		break;
	case NETDEV_DO_DOWN:
		set_down(dev);
		break;
	case NETDEV_DO_TOGGLE_IPV4:
		return addresses_toggle_ipv4(dev, slot,
					     n % NR_NETDEV_ADDRESSES);
	case NETDEV_DO_TOGGLE_IPV6:
		return addresses_toggle_ipv6(dev, slot,
					     n % NR_NETDEV_ADDRESSES);
	case NETDEV_DO_SET_MAC:
		set_mac(dev, slot, n);
		tell_all(dev, NETDEV_CHANGEADDR);
		break;
	case NETDEV_DO_SET_MTU:
		WRITE_ONCE(dev->mtu, mtus[n % ARRAY_SIZE(mtus)]);
		tell_all(dev, NETDEV_CHANGEMTU);
		break;
	case NETDEV_DO_RENAME:
		snprintf(dev->name, sizeof(dev->name), "net%u_%u", slot, n);
		tell_all(dev, NETDEV_CHANGENAME);
		break;
	}
	return 0;
}

int linux_netdev_change(unsigned int slot, enum netdev_change change,
			unsigned int n)
{
	struct net_device *dev;
	int ret;

	rtnl_lock();
	dev = netdevs[slot];
	if (dev)
		ret = change_netdev(dev, slot, change, n);
	else
		ret = change == NETDEV_DO_REGISTER ? add_netdev(slot) : -ENODEV;
	rtnl_unlock();
	if (dev && change == NETDEV_DO_UNREGISTER)
		free_when_unused(dev);
	return ret;
}

static void check_netdevs(void)
{
	for (struct ethernet *each = stuck; each; each = each->next_stuck) {
		const int held = each->dev.dev_refcnt.refs.counter - 1;

		if (held)
			check_fail_with(
				"reference-leak", NULL, "unregistered by",
				&each->unregistered,
				"%d references to the netdev %s are never put",
				held, each->dev.name);
		heap_excuse(each);
	}
}
DEFINE_FINAL_CHECK(check_netdevs);
