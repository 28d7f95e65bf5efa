// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* RDS sockets. */
#include "../addresses.h"
#include "base.h"
#include "choices.h"

#include <linux/rds.h>
#include <netdb.h>
#include <poll.h>
#include <stdint.h>
#include <sys/socket.h>

/* A region has its socket's descriptor and address. */
struct rds_handle {
	int fd;
	struct addrinfo *address;
	rds_rdma_cookie_t cookie;
};

static struct rds_handle *rds_sockets[512];
static _Atomic int nr_rds_sockets;

static char rds_memory[8 * 4096] __attribute__((aligned(4096)));

static int op_rds_open(struct rds_handle **made, const char *addr)
{
	const struct timeval second = { .tv_sec = 1 };
	struct rds_handle *sock = calloc(1, sizeof(*sock));
	const int number = nr_rds_sockets++;
	char port[16];

	snprintf(port, sizeof(port), "%d", 4000 + number);
	getaddrinfo(addr, port, NULL, &sock->address);
	sock->fd = socket(AF_RDS, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
	*made = rds_sockets[number] = sock;
	if (sock->fd < 0)
		return -errno;
	setsockopt(sock->fd, SOL_SOCKET, SO_SNDTIMEO, &second, sizeof(second));
	setsockopt(sock->fd, SOL_SOCKET, SO_RCVTIMEO, &second, sizeof(second));
	return CHECKED(bind(sock->fd, sock->address->ai_addr,
			    sock->address->ai_addrlen));
}

static int op_rds_close(struct rds_handle *sock)
{
	const int fd = sock->fd;

	sock->fd = -1;
	return CHECKED(close(fd));
}

/* RDS itself stays until the device has gone, which alone ends its connections. */
static int leave_rds(void)
{
	for (int i = 0; i < nr_rds_sockets; i++)
		op_rds_close(rds_sockets[i]);
	return usleep(200000);
}

#define RDS_OPTION(sock, name, value) \
	CHECKED(setsockopt((sock)->fd, SOL_RDS, name, value, sizeof(*(value))))

enum {
	OPTION_RECVERR = 100,
	OPTION_CONG_MONITOR,
	OPTION_TIMESTAMP,
	OPTION_LATENCY,
	OPTION_SNDBUF,
	OPTION_RCVBUF,
};

static int op_rds_set(struct rds_handle *sock, int option, int value)
{
	const struct rds_rx_trace_so trace = { value, { 0, 1 } };
	const int bytes = value * 4096;
	rds_tos_t tos = value;

	switch (option) {
	case OPTION_RECVERR:
		return RDS_OPTION(sock, RDS_RECVERR, &value);
	case OPTION_CONG_MONITOR:
		return RDS_OPTION(sock, RDS_CONG_MONITOR, &value);
	case OPTION_TIMESTAMP:
		return RDS_OPTION(sock, SO_TIMESTAMP_OLD, &value);
	case OPTION_LATENCY:
		return RDS_OPTION(sock, SO_RDS_MSG_RXPATH_LATENCY, &trace);
	case OPTION_SNDBUF:
	case OPTION_RCVBUF:
		return CHECKED(setsockopt(sock->fd, SOL_SOCKET,
					  option == OPTION_SNDBUF ? SO_SNDBUF :
								    SO_RCVBUF,
					  &bytes, sizeof(bytes)));
	default:
		return CHECKED(ioctl(sock->fd, SIOCRDSSETTOS, &tos));
	}
}

struct rds_control {
	size_t length;
	int level, type;
	union {
		struct rds_get_mr_args map;
		rds_rdma_cookie_t cookie;
		struct rds_rdma_args transfer;
		struct rds_atomic_args atomic;
	};
};

#define RDS_CONTROL(kind, member, ...)                                        \
	((struct rds_control){                                                \
		CMSG_LEN(sizeof(((struct rds_control *)0)->member)), SOL_RDS, \
		RDS_CMSG_##kind, .member = __VA_ARGS__ })

static int rds_send_to(int fd, const struct addrinfo *to, int bytes,
		       struct rds_control control, int flags)
{
	struct iovec data = { rds_memory, bytes };
	const struct msghdr message = { .msg_name = to->ai_addr,
					.msg_namelen = to->ai_addrlen,
					.msg_iov = &data,
					.msg_iovlen = 1,
					.msg_control = &control,
					.msg_controllen = control.length };

	return CHECKED(sendmsg(fd, &message, flags));
}

enum {
	EXTRA_NONE,
	EXTRA_DEST,
	EXTRA_READ,
	EXTRA_WRITE,
	EXTRA_FETCH_ADD,
	EXTRA_COMPARE_SWAP,
};

static struct rds_control rds_extra(int extra, rds_rdma_cookie_t cookie,
				    int flags)
{
	static const struct rds_iovec local = { (uintptr_t)rds_memory, 64 };
	const int direction = extra == EXTRA_WRITE ? RDS_RDMA_READWRITE : 0;

	switch (extra) {
	case EXTRA_DEST:
		return RDS_CONTROL(RDMA_DEST, cookie, cookie);
	case EXTRA_READ:
	case EXTRA_WRITE:
		return RDS_CONTROL(RDMA_ARGS, transfer,
				   { cookie,
				     { 0, local.bytes },
				     (uintptr_t)&local,
				     1,
				     (flags & ~RDS_RDMA_READWRITE) |
					     direction });
	case EXTRA_FETCH_ADD:
		return RDS_CONTROL(ATOMIC_FADD, atomic,
				   { cookie, local.addr, .flags = flags });
	case EXTRA_COMPARE_SWAP:
		return RDS_CONTROL(ATOMIC_CSWP, atomic,
				   { cookie, local.addr, .flags = flags });
	default:
		return (struct rds_control){ 0 };
	}
}

static int op_rds_send(struct rds_handle *sock, struct rds_handle *to,
		       struct rds_handle *region, int bytes, int count,
		       int extra, int flags, int mode)
{
	const struct rds_handle *peer = region ?: to ?: sock;
	int ret = 0;

	while (count-- && !ret)
		ret = rds_send_to(sock->fd, peer->address, bytes,
				  rds_extra(extra, peer->cookie, flags),
				  mode == MODE_BLOCKING ? 0 : MSG_DONTWAIT);
	return ret;
}

enum {
	BY_MESSAGE,
	BY_OPTION,
};

static int op_rds_get_mr(struct rds_handle **made, struct rds_handle *sock,
			 struct rds_handle *to, int pages, int flags, int by)
{
	struct rds_handle *region = *made = malloc(sizeof(*region));
	const struct rds_get_mr_args map = {
		{ (uintptr_t)rds_memory, pages * 4096UL },
		(uintptr_t)&region->cookie,
		flags,
	};

	*region = *sock;
	if (by == BY_OPTION)
		return RDS_OPTION(sock, RDS_GET_MR, &map);
	return rds_send_to(sock->fd, (to ?: sock)->address, 0,
			   RDS_CONTROL(RDMA_MAP, map, map), 0);
}

static int op_rds_free_mr(struct rds_handle *region, int flags)
{
	const struct rds_free_mr_args args = { region->cookie, flags };

	return RDS_OPTION(region, RDS_FREE_MR, &args);
}

static int op_rds_flush_mrs(struct rds_handle *sock)
{
	return op_rds_free_mr(sock, 0);
}

enum {
	MODE_PEEK = 100,
	MODE_POLL,
};

static int op_rds_recv(struct rds_handle *sock, int mode, int bytes,
		       int control)
{
	struct iovec data = { rds_memory, bytes };
	struct sockaddr_storage sender;
	uint64_t notes[32];
	struct msghdr message = { .msg_name = &sender,
				  .msg_namelen = sizeof(sender),
				  .msg_iov = &data,
				  .msg_iovlen = 1,
				  .msg_control = notes,
				  .msg_controllen = control };

	if (mode == MODE_POLL)
		return CHECKED(
			poll(&(struct pollfd){ sock->fd, POLLIN }, 1, 0));
	return CHECKED(recvmsg(sock->fd, &message,
			       mode == MODE_PEEK	? MSG_PEEK :
			       mode == MODE_NONBLOCKING ? MSG_DONTWAIT :
							  0));
}

/* Port 0 answers whatever it is sent. */
static int op_rds_ping(struct rds_handle *sock, struct rds_handle *to)
{
	struct addrinfo pinged = *(to ?: sock)->address;
	struct sockaddr_in6 address;

	pinged.ai_addr = memcpy(&address, pinged.ai_addr, pinged.ai_addrlen);
	address.sin6_port = 0;
	return rds_send_to(sock->fd, &pinged, 0, (struct rds_control){ 0 }, 0) ?:
		       op_rds_recv(sock, MODE_BLOCKING, 0, 0);
}

static int op_rds_cancel(struct rds_handle *sock, struct rds_handle *to)
{
	const struct addrinfo *peer = (to ?: sock)->address;

	return CHECKED(setsockopt(sock->fd, SOL_RDS, RDS_CANCEL_SENT_TO,
				  peer->ai_addr, peer->ai_addrlen));
}

static int op_rds_info(struct rds_handle *sock, int nth)
{
	socklen_t size = 2 * 4096;

	return CHECKED(getsockopt(sock->fd, SOL_RDS, RDS_INFO_FIRST + nth,
				  rds_memory, &size));
}

/* A reconnect takes a second at most. */
static int op_rds_wait(const void *sock, int time)
{
	return usleep(time == TIME_LONG ? 2000000 : 100000);
}

static int op_rds_tune(int flow_control)
{
	return shell("echo %d >/proc/sys/net/rds/ib/flow_control",
		     flow_control);
}
