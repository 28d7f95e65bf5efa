// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/net/socket.h"

#include <linux/net.h>

extern const struct socket_protocol *const __start_cqfuzz_socket_protocols[]
	__attribute__((weak));
extern const struct socket_protocol *const __stop_cqfuzz_socket_protocols[]
	__attribute__((weak));

static void tell_nobody(struct sock *sk)
{
}

struct sock *socket_new_sock(const struct socket_protocol *protocol,
			     struct net *net, int family, gfp_t flags)
{
	struct sock *sk = kzalloc(protocol->sock_size, flags);

	if (!sk)
		return NULL;
	sock_net_set(sk, net);
	sk->sk_family = family;
	sk->sk_type = protocol->type;
	sk->sk_state = TCP_CLOSE;
	sk->sk_refcnt.refs.counter = 1;
	sk->sk_state_change = tell_nobody;
	sk->sk_data_ready = tell_nobody;
	sk->sk_write_space = tell_nobody;
	sk->sk_error_report = tell_nobody;
	rwlock_init(&sk->sk_callback_lock);
	spin_lock_init(&sk->sk_lock.slock);
	skb_queue_head_init(&sk->sk_receive_queue);
	if (protocol->init)
		protocol->init(sk);
	return sk;
}

void sk_free(struct sock *sk)
{
	if (sk->sk_destruct)
		sk->sk_destruct(sk);
	dst_release(sk->sk_dst_cache);
	if (sock_flag(sk, SOCK_RCU_FREE))
		kfree_rcu(sk, sk_rcu);
	else
		kfree(sk);
}

struct socket *socket_new(const struct socket_protocol *protocol)
{
	struct socket *socket = kzalloc(sizeof(*socket), GFP_KERNEL);

	if (!socket)
		return NULL;
	socket->type = protocol->type;
	socket->state = SS_UNCONNECTED;
	socket->ops = protocol->ops;
	return socket;
}

void socket_attach(struct socket *socket, struct sock *sk)
{
	socket->sk = sk;
	sk->sk_socket = socket;
}

static const struct socket_protocol *find_protocol(int type)
{
	for (const struct socket_protocol *const *each =
		     __start_cqfuzz_socket_protocols;
	     each != __stop_cqfuzz_socket_protocols; each++)
		if ((*each)->type == type)
			return *each;
	return NULL;
}

int sock_create_kern(struct net *net, int family, int type, int number,
		     struct socket **result)
{
	const struct socket_protocol *protocol = find_protocol(type);
	struct socket *socket;
	struct sock *sk;

	if (family != AF_INET && family != AF_INET6)
		return -EAFNOSUPPORT;
	if (!protocol)
		return -ESOCKTNOSUPPORT;
	socket = socket_new(protocol);
	if (!socket)
		return -ENFILE;
	sk = socket_new_sock(protocol, net, family, GFP_KERNEL);
	if (!sk) {
		kfree(socket);
		return -ENOMEM;
	}
	socket_attach(socket, sk);
	*result = socket;
	return 0;
}

int sock_create(int family, int type, int number, struct socket **result)
{
	return sock_create_kern(&init_net, family, type, number, result);
}

void sock_release(struct socket *socket)
{
	might_sleep();
	if (socket->sk)
		socket->ops->release(socket);
	kfree(socket);
}

int kernel_sock_shutdown(struct socket *socket, enum sock_shutdown_cmd how)
{
	might_sleep();
	return socket->ops->shutdown(socket, how);
}
