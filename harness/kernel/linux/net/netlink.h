/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Netlink, as a process sees it that opens a socket for one request, reads all
 * the answers and closes it again. Nobody listens to multicast groups.
 */
#ifndef CQFUZZ_KERNEL_LINUX_NET_NETLINK_H
#define CQFUZZ_KERNEL_LINUX_NET_NETLINK_H

#include <linux/types.h>

struct net;
struct nlmsghdr;

/*
 * Sends @request to the kernel's socket for @protocol in @net, and takes a dump
 * to its end. @privileged is whether the sender has CAP_NET_ADMIN. Returns how
 * many buffers came back, or the errno that the kernel answered with.
 */
int linux_netlink_request(struct net *net, int protocol, bool privileged,
			  const struct nlmsghdr *request);

#endif
