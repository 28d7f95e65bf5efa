/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Neighbours, as ARP and IPv6's neighbour discovery keep them. The switch answers
 * with its own hardware address for each address that a netdev has, and nobody
 * answers for the others. The answer comes over the wire, where a fault may lose
 * or delay it. Each change is told to the netevent chain.
 */
#ifndef CQFUZZ_KERNEL_LINUX_NET_NEIGHBOUR_H
#define CQFUZZ_KERNEL_LINUX_NET_NEIGHBOUR_H

#include <linux/types.h>

struct neighbour;
struct net_device;

/* Copies the switch's present hardware address, of ETH_ALEN bytes, to @mac. */
void linux_switch_mac(u8 *mac);
/* The switch fails over to another hardware address, and announces that. */
void linux_neighbours_move(void);

/*
 * Finds or makes the entry for @address, which is of @family. Returns it with a
 * reference, or an error pointer. The caller is an RCU reader.
 */
struct neighbour *neighbour_get(struct net_device *dev, int family,
				const void *address);
/* Forgets the neighbours of @dev. Each keeps @dev until its last reference goes. */
void neighbours_flush(struct net_device *dev);

#endif
