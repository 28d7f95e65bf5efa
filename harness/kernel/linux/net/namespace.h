/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Network namespaces. Each has the private data of every subsystem that has
 * registered pernet_operations. The last put_net() has a worker call their
 * exit(), as Linux does.
 */
#ifndef CQFUZZ_KERNEL_LINUX_NET_NAMESPACE_H
#define CQFUZZ_KERNEL_LINUX_NET_NAMESPACE_H

struct net;

/* Makes a namespace, as unshare() does. Returns a descriptor for it, or an errno. */
int linux_net_create(void);

/*
 * Moves the running task to @net, as setns() does, and returns the namespace
 * that it was in. The caller keeps a reference to @net while the task is there.
 */
struct net *linux_net_enter(struct net *net);

#endif
