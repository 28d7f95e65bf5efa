/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Kernel sockets of AF_INET and AF_INET6: sock_create_kern(), sock_create(),
 * sock_release() and kernel_sock_shutdown(). This file makes and frees them, and
 * a protocol, which registers in a table, does all the rest.
 */
#ifndef CQFUZZ_KERNEL_LINUX_NET_SOCKET_H
#define CQFUZZ_KERNEL_LINUX_NET_SOCKET_H

#include <net/sock.h>

#include "base/types.h"

struct socket_protocol {
	/* This is SOCK_DGRAM or SOCK_STREAM. */
	int type;
	/* The protocol's own structure has this size, and starts with a struct sock. */
	size_t sock_size;
	/* Its release() has to end with sock_put() of the socket's struct sock. */
	const struct proto_ops *ops;
	/* This may be NULL. It finishes a new struct sock, which has no socket yet. */
	void (*init)(struct sock *sk);
};

#define DEFINE_SOCKET_PROTOCOL(id, ...)                                      \
	static const struct socket_protocol id##_protocol = { __VA_ARGS__ }; \
	TABLE_ADD(cqfuzz_socket_protocols, id##_protocol)

/*
 * Returns a struct sock with one reference, or NULL. Its locks and queues are set
 * up, and its callbacks do nothing. The last sock_put() calls sk_destruct, if that
 * is set, drops the cached route and frees it.
 */
struct sock *socket_new_sock(const struct socket_protocol *protocol,
			     struct net *net, int family, gfp_t flags);
/* Returns a socket that has no struct sock yet, or NULL. */
struct socket *socket_new(const struct socket_protocol *protocol);
/* Gives @socket the caller's reference to @sk. */
void socket_attach(struct socket *socket, struct sock *sk);

#endif
