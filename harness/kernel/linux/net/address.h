/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The IP addresses of a netdev, for netdev.c. Address n of the device in slot s
 * is 10.0.n.(s + 1), or fd00::n:(s + 1). The caller holds the RTNL.
 */
#ifndef CQFUZZ_KERNEL_LINUX_NET_ADDRESS_H
#define CQFUZZ_KERNEL_LINUX_NET_ADDRESS_H

struct net_device;

void addresses_attach(struct net_device *dev);
/* Removes every address. A grace period has to pass before @dev is freed. */
void addresses_detach(struct net_device *dev);
/* A link that goes down loses its IPv6 addresses, and keeps the others. */
void addresses_drop_ipv6(struct net_device *dev);

/* Each adds the address, or removes it if it is there. Returns 0 or an errno. */
int addresses_toggle_ipv4(struct net_device *dev, unsigned int slot,
			  unsigned int n);
int addresses_toggle_ipv6(struct net_device *dev, unsigned int slot,
			  unsigned int n);

#endif
