// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file binds, connects, accepts and closes TCP sockets. */
#include <net/ipv6.h>
#include <net/tcp_states.h>

#include "kernel/linux/net/route.h"
#include "kernel/linux/net/tcp.h"
#include "kernel/linux/stand_in.h"

#define FIRST_EPHEMERAL_PORT 61000

static const struct socket_protocol stream_protocol;
static struct stream *listeners;
static u16 nr_ephemeral_ports;

/* The socket's own callbacks only wake those who sleep on it. */
static void wake_sleepers(struct sock *sk)
{
	stream_of(sk)->nr_wakeups++;
	sim_wake(sk);
}

static void wake_writers(struct sock *sk)
{
	if (sk->sk_socket)
		sk->sk_socket->flags &= ~BIT(SOCK_NOSPACE);
	wake_sleepers(sk);
}

void tcp_wait(struct sock *sk)
{
	const unsigned int before = stream_of(sk)->nr_wakeups;

	release_sock(sk);
	while (stream_of(sk)->nr_wakeups == before)
		sim_wait(sk, "a TCP socket", ACTOR_NONE);
	lock_sock(sk);
}

static void init_stream(struct sock *sk)
{
	tcp_sk(sk)->mss_cache = TCP_SEGMENT_BYTES;
	sk->sk_state_change = wake_sleepers;
	sk->sk_data_ready = wake_sleepers;
	sk->sk_error_report = wake_sleepers;
	sk->sk_write_space = wake_writers;
}

struct stream *tcp_new_stream(void)
{
	return stream_of(socket_new_sock(&stream_protocol, &init_net, AF_UNSPEC,
					 GFP_ATOMIC));
}

static bool is_wildcard(const struct in6_addr *host)
{
	return ipv6_addr_any(host) ||
	       (ipv6_addr_v4mapped(host) && !host->s6_addr32[3]);
}

/* The IPv6 wildcard takes IPv4 too, unless the socket is for IPv6 only. */
static bool covers(struct stream *stream, const struct tcp_address *address)
{
	const struct in6_addr *own = &stream->address.host;

	if (stream->address.port != address->port)
		return false;
	if (!is_wildcard(own))
		return ipv6_addr_equal(own, &address->host);
	if (ipv6_addr_v4mapped(&address->host))
		return !sock_of(stream)->sk_ipv6only;
	return !ipv6_addr_v4mapped(own);
}

/* A listener whose queue is full resets, as under tcp_abort_on_overflow. */
struct stream *tcp_find_listener(const struct tcp_address *address)
{
	for (struct stream *each = listeners; each; each = each->next) {
		const struct sock *sk = sock_of(each);

		if (covers(each, address) &&
		    sk->sk_ack_backlog <= sk->sk_max_ack_backlog)
			return each;
	}
	return NULL;
}

void tcp_adopt(struct stream *listener, struct stream *child)
{
	struct sock *parent = sock_of(listener), *sk = sock_of(child);
	struct stream **link = &listener->unaccepted;

	sim_acquire(listener);
	sk->sk_family = parent->sk_family;
	sk->sk_user_data = parent->sk_user_data;
	sk->sk_state_change = parent->sk_state_change;
	sk->sk_data_ready = parent->sk_data_ready;
	sk->sk_write_space = parent->sk_write_space;
	sk->sk_error_report = parent->sk_error_report;
	while (*link)
		link = &(*link)->next;
	*link = child;
	parent->sk_ack_backlog++;
}

static int read_address(const struct sock *sk, const struct sockaddr *from,
			struct tcp_address *to)
{
	const struct sockaddr_in *ipv4 = (const void *)from;
	const struct sockaddr_in6 *ipv6 = (const void *)from;

	if (from->sa_family != sk->sk_family)
		return -EAFNOSUPPORT;
	if (from->sa_family == AF_INET)
		ipv6_addr_set_v4mapped(ipv4->sin_addr.s_addr, &to->host);
	else
		to->host = ipv6->sin6_addr;
	to->port = ntohs(ipv4->sin_port);
	return sk->sk_ipv6only && ipv6_addr_v4mapped(&to->host) ? -EINVAL : 0;
}

/* Every socket is taken to reuse addresses, so only a listener is in the way. */
static bool is_in_use(struct stream *stream)
{
	for (struct stream *each = listeners; each; each = each->next)
		if (covers(each, &stream->address) ||
		    covers(stream, &each->address))
			return true;
	return false;
}

static int stream_bind(struct socket *socket, const struct sockaddr *address)
{
	struct stream *stream = stream_of(socket->sk);
	struct tcp_address *own = &stream->address;
	const int ret = read_address(socket->sk, address, own);

	might_sleep();
	if (ret)
		return ret;
	if (!is_wildcard(&own->host) && !route_owner(&own->host))
		return -EADDRNOTAVAIL;
	if (!own->port)
		own->port = FIRST_EPHEMERAL_PORT + nr_ephemeral_ports++;
	return is_in_use(stream) ? -EADDRINUSE : 0;
}

static int stream_listen(struct socket *socket, int backlog)
{
	struct sock *sk = socket->sk;
	struct stream *stream = stream_of(sk);
	int ret = -EADDRINUSE;

	lock_sock(sk);
	if (!is_in_use(stream)) {
		sk->sk_state = TCP_LISTEN;
		sk->sk_max_ack_backlog = backlog;
		stream->next = listeners;
		listeners = stream;
		sim_release(stream);
		ret = 0;
	}
	release_sock(sk);
	return ret;
}

static int send_syn(struct stream *stream, struct tcp_address *to)
{
	struct tcp_side *sides = sim_scratch(2 * sizeof(*sides));
	const struct net_device *dev;

	if (is_wildcard(&to->host))
		to->host = stream->address.host;
	dev = route_find(&stream->address.host, &to->host, 0);
	if (IS_ERR(dev))
		return PTR_ERR(dev);
	if (!route_owner(&to->host))
		return -EHOSTUNREACH;
	if (!stream->address.port)
		stream->address.port = FIRST_EPHEMERAL_PORT +
				       nr_ephemeral_ports++;
	sides[0] = (struct tcp_side){ .peer = &sides[1],
				      .address = stream->address,
				      .stream = stream };
	sides[1] = (struct tcp_side){ .peer = &sides[0], .address = *to };
	stream->side = sides;
	sock_of(stream)->sk_state = TCP_SYN_SENT;
	tcp_send_segment(sides, SEGMENT_SYN, 0);
	return 0;
}

static int stream_connect(struct socket *socket, const struct sockaddr *address,
			  int length, int flags)
{
	struct sock *sk = socket->sk;
	struct tcp_address to;
	int ret;

	lock_sock(sk);
	ret = read_address(sk, address, &to) ?: send_syn(stream_of(sk), &to);
	if (!ret && flags & O_NONBLOCK)
		ret = -EINPROGRESS;
	while (!ret && sk->sk_state == TCP_SYN_SENT)
		tcp_wait(sk);
	if (!ret && sk->sk_state == TCP_CLOSE)
		ret = sock_error(sk) ?: -ECONNABORTED;
	release_sock(sk);
	return ret;
}

static struct stream *take_unaccepted(struct stream *listener)
{
	struct stream *child = listener->unaccepted;

	if (child) {
		listener->unaccepted = child->next;
		sock_of(listener)->sk_ack_backlog--;
	}
	return child;
}

static void attach(struct sock *sk, struct socket *socket)
{
	write_lock_bh(&sk->sk_callback_lock);
	sk->sk_socket = socket;
	write_unlock_bh(&sk->sk_callback_lock);
}

int kernel_accept(struct socket *socket, struct socket **result, int flags)
{
	struct sock *sk = socket->sk;
	struct stream *child;

	*result = socket_new(&stream_protocol);
	if (!*result)
		return -ENOMEM;
	lock_sock(sk);
	while (!(child = take_unaccepted(stream_of(sk))) &&
	       sk->sk_state == TCP_LISTEN && !(flags & O_NONBLOCK))
		tcp_wait(sk);
	release_sock(sk);
	if (!child) {
		sock_release(*result);
		*result = NULL;
		return -EAGAIN;
	}
	lock_sock(sock_of(child));
	(*result)->sk = sock_of(child);
	attach(sock_of(child), *result);
	release_sock(sock_of(child));
	return 0;
}

static int stream_getname(struct socket *socket, struct sockaddr *result,
			  int peer)
{
	struct sock *sk = socket->sk;
	const struct stream *stream = stream_of(sk);
	const struct tcp_address *address = &stream->address;

	might_sleep();
	if (peer) {
		if (sk->sk_state == TCP_CLOSE || !stream->side)
			return -ENOTCONN;
		address = &stream->side->peer->address;
	}
	if (sk->sk_family == AF_INET) {
		*(struct sockaddr_in *)result = (struct sockaddr_in){
			.sin_family = AF_INET,
			.sin_port = htons(address->port),
			.sin_addr.s_addr = address->host.s6_addr32[3],
		};
		return sizeof(struct sockaddr_in);
	}
	*(struct sockaddr_in6 *)result = (struct sockaddr_in6){
		.sin6_family = AF_INET6,
		.sin6_port = htons(address->port),
		.sin6_addr = address->host,
	};
	return sizeof(struct sockaddr_in6);
}

/* No callback runs after this, and whatever comes finds no socket. */
static void leave_connection(struct stream *stream, bool abort)
{
	struct sock *sk = sock_of(stream);

	if (stream->side && sk->sk_state != TCP_CLOSE &&
	    (abort || !(sk->sk_shutdown & SEND_SHUTDOWN)))
		tcp_send_segment(stream->side,
				 abort ? SEGMENT_RST : SEGMENT_FIN, 0);
	if (stream->side)
		stream->side->stream = NULL;
	sk->sk_state = TCP_CLOSE;
	sk->sk_shutdown = SHUTDOWN_MASK;
}

static void stop_listening(struct stream *listener)
{
	struct stream **link = &listeners, *child;

	while (*link != listener)
		link = &(*link)->next;
	*link = listener->next;
	while ((child = take_unaccepted(listener))) {
		struct sock *sk = sock_of(child);

		spin_lock_bh(&sk->sk_lock.slock);
		leave_connection(child, true);
		sk->sk_err = ECONNRESET;
		sk->sk_error_report(sk);
		spin_unlock_bh(&sk->sk_lock.slock);
		sock_put(sk);
	}
}

static int stream_release(struct socket *socket)
{
	struct sock *sk = socket->sk;
	struct stream *stream = stream_of(sk);

	lock_sock(sk);
	if (sk->sk_state == TCP_LISTEN)
		stop_listening(stream);
	/* The peer must learn that some of what it sent was never read. */
	leave_connection(stream, stream->received.first ||
					 sk->sk_state == TCP_SYN_SENT);
	attach(sk, NULL);
	release_sock(sk);
	socket->sk = NULL;
	sock_put(sk);
	return 0;
}

static int stream_shutdown(struct socket *socket, int how)
{
	struct sock *sk = socket->sk;
	int ret = 0;

	lock_sock(sk);
	if (sk->sk_state != TCP_ESTABLISHED && sk->sk_state != TCP_CLOSE_WAIT) {
		ret = -ENOTCONN;
	} else if (how != SHUT_RD) {
		tcp_send_segment(stream_of(sk)->side, SEGMENT_FIN, 0);
		sk->sk_state = sk->sk_state == TCP_ESTABLISHED ? TCP_FIN_WAIT2 :
								 TCP_CLOSE;
	}
	sk->sk_shutdown |= how + 1;
	sk->sk_state_change(sk);
	release_sock(sk);
	return ret;
}

/* The type of an address differs between trees, hence the casts. */
static const struct proto_ops stream_ops = {
	.release = stream_release,
	.bind = (void *)stream_bind,
	.connect = (void *)stream_connect,
	.getname = stream_getname,
	.listen = stream_listen,
	.shutdown = stream_shutdown,
};

DEFINE_SOCKET_PROTOCOL(stream, .type = SOCK_STREAM,
		       .sock_size = sizeof(struct stream), .ops = &stream_ops,
		       .init = init_stream);

DOES_NOTHING(sock_set_reuseaddr);

/* Linux pushes out what is queued, for which it locks the socket. */
void tcp_sock_set_nodelay(struct sock *sk)
{
	lock_sock(sk);
	release_sock(sk);
}
