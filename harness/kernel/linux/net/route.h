/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Routes for IPv4 and IPv6. Every netdev is on one link, which has 10.0.0.0/8,
 * fd00::/8 and the multicast groups. There is no gateway.
 *
 * Address 0 of a netdev is local, as usual, so rxe loops its packets back itself.
 * The host reaches its other addresses over the wire, as under a policy rule for
 * sending to itself, and the switch reflects the packets. So one RDMA device can
 * talk to itself through a network that loses and delays.
 *
 * Here an IPv4 address is passed in its IPv4-mapped form.
 */
#ifndef CQFUZZ_KERNEL_LINUX_NET_ROUTE_H
#define CQFUZZ_KERNEL_LINUX_NET_ROUTE_H

struct in6_addr;
struct net_device;

/* Returns the netdev that has @address, or NULL. The caller is an RCU reader. */
struct net_device *route_owner(const struct in6_addr *address);

/*
 * Returns the netdev by which @to is reached, or an error pointer. @ifindex may
 * be 0. If @from is the wildcard, it gets an address of that netdev. The caller
 * is an RCU reader.
 */
struct net_device *route_find(struct in6_addr *from, const struct in6_addr *to,
			      int ifindex);

#endif
