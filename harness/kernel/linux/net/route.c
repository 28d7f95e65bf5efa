// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/net/route.h"

#include <linux/inetdevice.h>
#include <net/addrconf.h>
#include <net/ip6_route.h>
#include <net/ip_fib.h>
#include <net/route.h>

#include "kernel/linux/net/neighbour.h"
#include "kernel/linux/stand_in.h"
#include "sim/sim.h"

#define HOP_LIMIT 64

/* Each lookup makes one of these, so a lost reference shows as a leak. */
struct route {
	union {
		struct dst_entry dst;
		struct rtable ipv4;
		struct rt6_info ipv6;
	};
	struct route *next;
	struct in6_addr from, to;
	int ifindex;
};

static struct route *routes;
/* This also stands in for the netdev of a route once that has gone. */
static struct net_device *loopback;

static bool is_ipv4(const struct in6_addr *address)
{
	return ipv6_addr_v4mapped(address);
}

static bool is_wildcard(const struct in6_addr *address)
{
	return ipv6_addr_any(address) ||
	       (is_ipv4(address) && !address->s6_addr32[3]);
}

static bool is_on_link(const struct in6_addr *address)
{
	if (is_ipv4(address))
		return address->s6_addr[12] == 10 ||
		       ipv4_is_multicast(address->s6_addr32[3]);
	return address->s6_addr[0] == 0xfd || ipv6_addr_is_multicast(address);
}

/* The address's number is in the byte that address.h says. */
static bool is_local(const struct in6_addr *address)
{
	return !address->s6_addr[is_ipv4(address) ? 14 : 13] &&
	       route_owner(address);
}

static struct in6_addr mapped(__be32 ipv4)
{
	struct in6_addr address;

	ipv6_addr_set_v4mapped(ipv4, &address);
	return address;
}

/* Looks for *@address on @dev. The wildcard becomes the first of its family. */
static bool find_address(const struct net_device *dev, struct in6_addr *address,
			 bool ipv4)
{
	const struct in_device *ipv4_dev = dev->ip_ptr;
	const struct inet6_dev *ipv6_dev = dev->ip6_ptr;
	const bool any = is_wildcard(address);
	const struct inet6_ifaddr *each;

	if (ipv4) {
		for (const struct in_ifaddr *ifa =
			     ipv4_dev ? ipv4_dev->ifa_list : NULL;
		     ifa; ifa = ifa->ifa_next) {
			if (any || ifa->ifa_local == address->s6_addr32[3]) {
				*address = mapped(ifa->ifa_local);
				return true;
			}
		}
		return false;
	}
	if (!ipv6_dev)
		return false;
	list_for_each_entry(each, &ipv6_dev->addr_list, if_list) {
		if (any || ipv6_addr_equal(&each->addr, address)) {
			*address = each->addr;
			return true;
		}
	}
	return false;
}

static bool has_address(const struct net_device *dev,
			const struct in6_addr *address)
{
	struct in6_addr wanted = *address;

	return !is_wildcard(address) &&
	       find_address(dev, &wanted, is_ipv4(address));
}

/* This walk has no scheduling point, so it sees the list of one moment. */
#define for_each_netdev_now(dev) \
	list_for_each_entry(dev, &init_net.dev_base_head, dev_list)

struct net_device *route_owner(const struct in6_addr *address)
{
	struct net_device *dev;

	for_each_netdev_now(dev) if (has_address(dev, address)) return dev;
	return NULL;
}

struct net_device *route_find(struct in6_addr *from, const struct in6_addr *to,
			      int ifindex)
{
	const struct net_device *owner = route_owner(to);
	struct net_device *dev;

	if (!is_wildcard(from) && !route_owner(from))
		return ERR_PTR(-ENETUNREACH);
	if (!is_on_link(to))
		return ERR_PTR(-ENETUNREACH);
	if (!ifindex && (!is_wildcard(from) || owner))
		ifindex = (route_owner(from) ?: owner)->ifindex;
	for_each_netdev_now(dev)
	{
		if ((ifindex && dev->ifindex != ifindex) ||
		    !(dev->flags & IFF_UP))
			continue;
		if (!is_wildcard(from))
			return dev;
		if (dev == owner)
			*from = *to;
		if (find_address(dev, from, is_ipv4(to)))
			return dev;
	}
	return ERR_PTR(-ENETUNREACH);
}

/* A cached route is good for as long as a new lookup would succeed. */
static struct dst_entry *check_route(struct dst_entry *dst, u32 cookie)
{
	struct route *route = container_of(dst, struct route, dst);

	return IS_ERR(route_find(&route->from, &route->to, route->ifindex)) ?
		       NULL :
		       dst;
}

static struct neighbour *find_neighbour(const struct dst_entry *dst,
					struct sk_buff *skb, const void *to)
{
	struct neighbour *neighbour;

	rcu_read_lock();
	neighbour = neighbour_get(dst->dev, dst->ops->family, to);
	rcu_read_unlock();
	return neighbour;
}

static struct dst_ops ipv4_ops = { .family = AF_INET,
				   .check = check_route,
				   .neigh_lookup = find_neighbour };
static struct dst_ops ipv6_ops = { .family = AF_INET6,
				   .check = check_route,
				   .neigh_lookup = find_neighbour };

static void fill_route(struct route *route, struct net_device *dev)
{
	static const u32 metrics[RTAX_MAX] __aligned(
		8) = { [RTAX_HOPLIMIT - 1] = HOP_LIMIT };
	const bool local = is_local(&route->to);

	route->ifindex = dev->ifindex;
	route->dst.dev = local ? loopback : dev;
	route->dst.obsolete = DST_OBSOLETE_FORCE_CHK;
	route->dst._metrics = (unsigned long)metrics | DST_METRICS_READ_ONLY;
	if (is_ipv4(&route->to)) {
		route->dst.ops = &ipv4_ops;
		route->ipv4.rt_type = local ? RTN_LOCAL : RTN_UNICAST;
	} else {
		route->dst.ops = &ipv6_ops;
		route->ipv6.rt6i_flags = local ? RTF_LOCAL : 0;
		route->ipv6.rt6i_idev = dev->ip6_ptr;
		route->ipv6.sernum = 1;
	}
#ifndef RCUREF_DEAD
	route->dst.__refcnt.counter = 1;
#endif
	route->next = routes;
	routes = route;
}

static struct dst_entry *new_route(struct net *net, struct in6_addr *from,
				   const struct in6_addr *to, int ifindex)
{
	struct route *route = kzalloc(sizeof(*route), GFP_ATOMIC);
	struct net_device *dev;

	if (!route)
		return ERR_PTR(-ENOBUFS);
	dev = net == &init_net ? route_find(from, to, ifindex) :
				 ERR_PTR(-ENETUNREACH);
	if (IS_ERR(dev)) {
		kfree(route);
		return ERR_CAST(dev);
	}
	route->from = *from;
	route->to = *to;
	fill_route(route, dev);
	return &route->dst;
}

#ifdef RCUREF_DEAD
/* The counter holds one less than the number of references. */
static bool put_route(struct dst_entry *dst)
{
	const int left = atomic_dec_return(&dst->__rcuref.refcnt);

	WARN(left < -1, "a route is released once too often");
	if (left != -1)
		return false;
	dst->__rcuref.refcnt.counter = RCUREF_DEAD;
	return true;
}

bool rcuref_get_slowpath(rcuref_t *ref)
{
	ref->refcnt.counter = RCUREF_DEAD;
	return false;
}
#else
static bool put_route(struct dst_entry *dst)
{
	const int left = atomic_dec_return(&dst->__refcnt);

	WARN(left < 0, "a route is released once too often");
	return !left;
}
#endif

void dst_release(struct dst_entry *dst)
{
	struct route *route = container_of(dst, struct route, dst);
	struct route **link = &routes;

	if (!dst || !put_route(dst))
		return;
	while (*link != route)
		link = &(*link)->next;
	*link = route->next;
	kfree_rcu(route, dst.rcu_head);
}

struct rtable *ip_route_output_flow(struct net *net, struct flowi4 *flow,
				    const struct sock *sk)
{
	struct in6_addr from = mapped(flow->saddr), to = mapped(flow->daddr);
	struct dst_entry *dst = new_route(net, &from, &to, flow->flowi4_oif);

	flow->saddr = from.s6_addr32[3];
	return (struct rtable *)dst;
}

struct dst_entry *ip6_dst_lookup_flow(struct net *net, const struct sock *sk,
				      struct flowi6 *flow,
				      const struct in6_addr *final_dst)
{
	if (is_ipv4(&flow->daddr))
		return ERR_PTR(-ENETUNREACH);
	return new_route(net, &flow->saddr, &flow->daddr, flow->flowi6_oif);
}

#if __has_include(<net/ipv6_stubs.h>)
const struct ipv6_stub *ipv6_stub = &(const struct ipv6_stub){
	.ipv6_dst_lookup_flow = ip6_dst_lookup_flow,
};
#endif

struct rt6_info *rt6_lookup(struct net *net, const struct in6_addr *to,
			    const struct in6_addr *from, int ifindex,
			    const struct sk_buff *skb, int flags)
{
	struct in6_addr any = {};
	struct dst_entry *dst = is_ipv4(to) ? ERR_PTR(-ENETUNREACH) :
					      new_route(net, &any, to, ifindex);

	return IS_ERR(dst) ? NULL : (struct rt6_info *)dst;
}

int fib_table_lookup(struct fib_table *table, const struct flowi4 *flow,
		     struct fib_result *result, int flags)
{
	struct in6_addr from = mapped(0), to = mapped(flow->daddr);
	struct net_device *dev = route_find(&from, &to, flow->flowi4_oif);

	if (IS_ERR(dev))
		return PTR_ERR(dev);
	*result =
		(struct fib_result){ .nhc = sim_scratch(sizeof(*result->nhc)) };
	result->nhc->nhc_dev = dev;
	return 0;
}

int ip6_dst_hoplimit(struct dst_entry *dst)
{
	return HOP_LIMIT;
}

struct net_device *__ip_dev_find(struct net *net, __be32 ipv4, bool hold)
{
	const struct in6_addr address = mapped(ipv4);
	struct net_device *dev;

	rcu_read_lock();
	dev = net == &init_net ? route_owner(&address) : NULL;
	if (hold)
		dev_hold(dev);
	rcu_read_unlock();
	return dev;
}

int ipv6_chk_addr(struct net *net, const struct in6_addr *address,
		  const struct net_device *dev, int strict)
{
	const struct net_device *owner = route_owner(address);

	return net == &init_net && !is_ipv4(address) && owner &&
	       (!dev || !strict || owner == dev);
}

/* The scope, which Linux puts in the upper half, is left out. */
int __ipv6_addr_type(const struct in6_addr *address)
{
	if (ipv6_addr_any(address))
		return IPV6_ADDR_ANY;
	if (ipv6_addr_is_multicast(address))
		return IPV6_ADDR_MULTICAST;
	if (is_ipv4(address))
		return IPV6_ADDR_MAPPED;
	if (ipv6_addr_loopback(address))
		return IPV6_ADDR_LOOPBACK | IPV6_ADDR_UNICAST;
	if ((ntohs(address->s6_addr16[0]) & 0xffc0) == 0xfe80)
		return IPV6_ADDR_LINKLOCAL | IPV6_ADDR_UNICAST;
	return IPV6_ADDR_UNICAST;
}

/* A route may outlive its netdev, and must not keep that from going. */
static int follow_netdev(struct notifier_block *block, unsigned long event,
			 void *info)
{
	struct net_device *dev = netdev_notifier_info_to_dev(info);

	if (event == NETDEV_DOWN || event == NETDEV_UNREGISTER)
		neighbours_flush(dev);
	if (event == NETDEV_UNREGISTER)
		for (struct route *route = routes; route; route = route->next)
			if (route->dst.dev == dev)
				route->dst.dev = loopback;
	return NOTIFY_DONE;
}

static int start_routing(void)
{
	static struct notifier_block block = { .notifier_call = follow_netdev };
	struct hlist_head *tables =
		sim_scratch(FIB_TABLE_HASHSZ * sizeof(*tables));
	struct fib_table *table = sim_scratch(sizeof(*table));

	/* Linux's inline fib_lookup() finds the table, and only passes it on. */
	for (unsigned int i = 0; i < FIB_TABLE_HASHSZ; i++)
		tables[i].first = &table->tb_hlist;
	init_net.ipv4.fib_table_hash = tables;

	loopback = sim_scratch(sizeof(*loopback));
	loopback->flags = IFF_LOOPBACK;
	dev_net_set(loopback, &init_net);
	return register_netdevice_notifier(&block);
}
core_initcall(start_routing);
