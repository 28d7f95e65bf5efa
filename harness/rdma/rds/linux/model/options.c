// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Opening and closing sockets, and all that goes through their options. */
#include <linux/delay.h>

#include "kernel/linux/address_space.h"
#include "kernel/syscall.h"
#include "rdma/rds/linux/process.h"
#include "sim/sim.h"

#define FIRST_PORT 4000
#define INFO_BYTES (2 * PAGE_SIZE)

static unsigned int nr_sockets;

/* route.h in kernel/linux/net/ says which of eth0's addresses are on the wire. */
static const union rds_address hosts[] = {
	{ .ipv4 = { AF_INET, .sin_addr = { htonl(0x0a000101) } } },
	{ .ipv4 = { AF_INET, .sin_addr = { htonl(0x0a000001) } } },
	{ .ipv6 = { AF_INET6,
		    .sin6_addr.s6_addr = { 0xfd, [13] = 1, [15] = 1 } } },
	{ .ipv6 = { AF_INET6, .sin6_addr.s6_addr = { 0xfd, [15] = 1 } } },
	{ .ipv4 = { AF_INET, .sin_addr = { htonl(INADDR_LOOPBACK) } } },
};

static int bind_socket(struct rds_handle *handle)
{
	struct socket *socket = socket_enter(handle->fd);

	if (!socket)
		return -EBADF;
	/* The type of the address differs between trees. */
	return socket_leave(socket,
			    socket->ops->bind(socket, (void *)&handle->address,
					      handle->address_size));
}

int run_rds_open(struct op_call *call)
{
	struct rds_handle *handle = sim_scratch(sizeof(*handle));
	int ret;

	handle->address = hosts[op_number(call, 0)];
	handle->address.ipv4.sin_port = htons(FIRST_PORT + nr_sockets++);
	handle->address_size = handle->address.ipv4.sin_family == AF_INET ?
				       sizeof(handle->address.ipv4) :
				       sizeof(handle->address.ipv6);
	handle->fd = socket_open(AF_RDS, SOCK_SEQPACKET);
	if (handle->fd < 0)
		return handle->fd;
	ret = bind_socket(handle);
	if (ret)
		kernel_sys_close(handle->fd);
	else
		op_make_handle(call, (long)handle);
	return ret;
}

int run_rds_close(struct op_call *call)
{
	return kernel_sys_close(rds_arg(call, 0)->fd);
}

int rds_set_option(const struct op_call *call, int name, void *value,
		   unsigned int size)
{
	struct socket *socket = socket_enter(rds_arg(call, 0)->fd);

	if (!socket)
		return -EBADF;
	return socket_leave(socket,
			    socket->ops->setsockopt(socket, SOL_RDS, name,
						    USER_SOCKPTR(value), size));
}

/* These are no options of RDS's own. RDS halves the size of a buffer, as Linux doubles it. */
static int set_in_socket(struct socket *socket, enum rds_option option,
			 int value)
{
	rds_tos_t tos = value;

	if (option == RDS_OPTION_TOS)
		return socket->ops->ioctl(socket, SIOCRDSSETTOS,
					  (unsigned long)&tos);
	lock_sock(socket->sk);
	if (option == RDS_OPTION_SNDBUF)
		socket->sk->sk_sndbuf = max_t(int, 2 * value * PAGE_SIZE,
					      SOCK_MIN_SNDBUF);
	else
		socket->sk->sk_rcvbuf = max_t(int, 2 * value * PAGE_SIZE,
					      SOCK_MIN_RCVBUF);
	release_sock(socket->sk);
	return 0;
}

int run_rds_set(struct op_call *call)
{
	static const int names[] = { RDS_RECVERR, RDS_CONG_MONITOR,
				     SO_TIMESTAMP_OLD };
	const enum rds_option option = op_number(call, 1);
	int value = op_number(call, 2);
	struct rds_rx_trace_so trace = { value, { 0, 1 } };
	struct socket *socket;

	if (option < RDS_OPTION_LATENCY)
		return rds_set_option(call, names[option], &value,
				      sizeof(value));
	if (option == RDS_OPTION_LATENCY)
		return rds_set_option(call, SO_RDS_MSG_RXPATH_LATENCY, &trace,
				      sizeof(trace));
	socket = socket_enter(rds_arg(call, 0)->fd);
	return socket ? socket_leave(socket,
				     set_in_socket(socket, option, value)) :
			-EBADF;
}

int run_rds_cancel(struct op_call *call)
{
	struct rds_handle *to = rds_arg_or_own(call, 1);

	return rds_set_option(call, RDS_CANCEL_SENT_TO, &to->address,
			      to->address_size);
}

int run_rds_free_mr(struct op_call *call)
{
	struct rds_free_mr_args args = { rds_arg(call, 0)->cookie,
					 op_number(call, 1) };

	return rds_set_option(call, RDS_FREE_MR, &args, sizeof(args));
}

int run_rds_flush_mrs(struct op_call *call)
{
	struct rds_free_mr_args args = {};

	return rds_set_option(call, RDS_FREE_MR, &args, sizeof(args));
}

/* RDS pins the buffer for these options. */
static int get_info(struct socket *socket, int name)
{
	char __user *buffer = (char __user *)USER_BUFFER;
	int size = INFO_BYTES;
#ifdef CQFUZZ_HAVE_SOCKOPT_ITER
	sockopt_t option = { .optlen = size };

	if (socket->ops->getsockopt_iter) {
		iov_iter_ubuf(&option.iter_out, ITER_DEST, buffer, size);
		return socket->ops->getsockopt_iter(socket, SOL_RDS, name,
						    &option);
	}
#endif
	return socket->ops->getsockopt(socket, SOL_RDS, name, buffer, &size);
}

int run_rds_info(struct op_call *call)
{
	struct socket *socket = socket_enter(rds_arg(call, 0)->fd);

	if (!socket)
		return -EBADF;
	return socket_leave(
		socket, get_info(socket, RDS_INFO_FIRST + op_number(call, 1)));
}

int run_rds_wait(struct op_call *call)
{
	msleep(op_number(call, 1) ? 3000 : 10);
	return 0;
}
