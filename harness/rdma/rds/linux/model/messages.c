// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* sendmsg() and recvmsg(), with their control messages. */
#include "kernel/linux/address_space.h"
#include "kernel/syscall.h"
#include "rdma/rds/linux/process.h"
#include "rdma/traffic/soft_link.h"
#include "sim/sim.h"

#define CONTROL_BYTES 256
#define TRANSFER_BYTES 64

enum {
	SEND_SOCK,
	SEND_TO,
	SEND_REGION,
	SEND_BYTES,
	SEND_COUNT,
	SEND_EXTRA,
	SEND_FLAGS,
	SEND_MODE
};

struct control {
	struct cmsghdr header;
	union {
		struct rds_get_mr_args map;
		rds_rdma_cookie_t cookie;
		struct rds_rdma_args transfer;
		struct rds_atomic_args atomic;
	};
};

/* Nothing reads what messages carry, so all share one buffer. */
static void __user *payload(void)
{
	static void *buffer;

	buffer = buffer ?: sim_scratch(RDS_MAX_BYTES);
	return (void __user *)buffer;
}

#define control_of(kind, member, ...)                                        \
	((struct control){ { CMSG_LEN(sizeof_field(struct control, member)), \
			     SOL_RDS, RDS_CMSG_##kind },                     \
			   .member = __VA_ARGS__ })

static struct control control_for(const struct op_call *call,
				  rds_rdma_cookie_t cookie)
{
	static const struct rds_iovec local = { USER_BUFFER, TRANSFER_BYTES };
	const enum rds_extra extra = op_number(call, SEND_EXTRA);
	const u64 flags = op_number(call, SEND_FLAGS);

	switch (extra) {
	case EXTRA_DEST:
		return control_of(RDMA_DEST, cookie, cookie);
	case EXTRA_READ:
	case EXTRA_WRITE:
		return control_of(RDMA_ARGS, transfer,
				  { cookie,
				    { 0, TRANSFER_BYTES },
				    (unsigned long)&local,
				    1,
				    (flags & ~RDS_RDMA_READWRITE) |
					    (extra == EXTRA_WRITE ?
						     RDS_RDMA_READWRITE :
						     0) });
	case EXTRA_FETCH_ADD:
		return control_of(ATOMIC_FADD, atomic,
				  { cookie, USER_BUFFER, .flags = flags });
	case EXTRA_COMPARE_SWAP:
		return control_of(ATOMIC_CSWP, atomic,
				  { cookie, USER_BUFFER, .flags = flags });
	default:
		return (struct control){};
	}
}

static int send_message(int fd, struct msghdr *message, size_t size)
{
	struct socket *socket = socket_enter(fd);

	if (!socket)
		return -EBADF;
	iov_iter_ubuf(&message->msg_iter, WRITE, payload(), size);
	return socket_leave(socket,
			    socket->ops->sendmsg(socket, message, size));
}

#define LEAST_MTU 256
/* These are for a message's header, its RDMA operation and its acknowledgement. */
#define PACKETS_BESIDES_DATA 16

int run_rds_send(struct op_call *call)
{
	static unsigned long pages_promised;
	struct rds_handle *to = rds_arg_or_own(
		call, op_has(call, SEND_REGION) ? SEND_REGION : SEND_TO);
	struct control control = control_for(call, to->cookie);
	struct msghdr message = {
		.msg_name = &to->address,
		.msg_namelen = to->address_size,
		.msg_control = &control,
		.msg_controllen = control.header.cmsg_len,
		.msg_flags = op_number(call, SEND_MODE) ? 0 : MSG_DONTWAIT,
	};
	int ret = 0;

	/* The sender has one copy, and the receiver another. */
	pages_promised += 2 * op_number(call, SEND_COUNT) *
			  (op_number(call, SEND_BYTES) / PAGE_SIZE + 1);
	if (pages_promised > PAGES_FOR_MESSAGES)
		return OP_SKIPPED;
	sim_allow_steps(op_number(call, SEND_COUNT) * STEPS_PER_PACKET *
			(op_number(call, SEND_BYTES) / LEAST_MTU +
			 PACKETS_BESIDES_DATA));
	for (int left = op_number(call, SEND_COUNT); left && ret >= 0; left--)
		ret = send_message(rds_arg(call, SEND_SOCK)->fd, &message,
				   op_number(call, SEND_BYTES));
	return ret;
}

enum {
	MAP_SOCK,
	MAP_TO,
	MAP_PAGES,
	MAP_FLAGS,
	MAP_BY_OPTION
};

int run_rds_get_mr(struct op_call *call)
{
	struct rds_handle *region = sim_scratch(sizeof(*region));
	struct rds_handle *to = rds_arg_or_own(call, MAP_TO);
	struct control control = control_of(
		RDMA_MAP, map,
		{ { USER_BUFFER, op_number(call, MAP_PAGES) * PAGE_SIZE },
		  (unsigned long)&region->cookie,
		  op_number(call, MAP_FLAGS) });
	struct msghdr message = { .msg_name = &to->address,
				  .msg_namelen = to->address_size,
				  .msg_control = &control,
				  .msg_controllen = control.header.cmsg_len };
	int ret;

	*region = *rds_arg(call, MAP_SOCK);
	ret = op_number(call, MAP_BY_OPTION) ?
		      rds_set_option(call, RDS_GET_MR, &control.map,
				     sizeof(control.map)) :
		      send_message(region->fd, &message, 0);
	if (!ret)
		op_make_handle(call, (long)region);
	return ret;
}

static int receive_message(int fd, size_t size, size_t control_size, int flags)
{
	struct socket *socket = socket_enter(fd);
	u64 control[CONTROL_BYTES / sizeof(u64)];
	struct sockaddr_storage sender;
	struct msghdr message = { .msg_name = &sender,
				  .msg_control_user = control,
				  .msg_control_is_user = true,
				  .msg_controllen = control_size };

	if (!socket)
		return -EBADF;
	iov_iter_ubuf(&message.msg_iter, READ, payload(), size);
	return socket_leave(socket, socket->ops->recvmsg(socket, &message, size,
							 flags));
}

int run_rds_recv(struct op_call *call)
{
	static const int flags[] = { 0, MSG_DONTWAIT, MSG_PEEK };
	const enum rds_receive_mode mode = op_number(call, 1);
	const int fd = rds_arg(call, 0)->fd;

	if (mode == RECEIVE_POLL)
		return kernel_sys_poll(fd, false);
	return receive_message(fd, op_number(call, 2), op_number(call, 3),
			       flags[mode]);
}

int run_rds_ping(struct op_call *call)
{
	struct rds_handle to = *rds_arg_or_own(call, 1);
	struct msghdr message = { .msg_name = &to.address,
				  .msg_namelen = to.address_size };
	const int fd = rds_arg(call, 0)->fd;

	sim_allow_steps(PACKETS_BESIDES_DATA * STEPS_PER_PACKET);
	to.address.ipv4.sin_port = 0;
	return send_message(fd, &message, 0) ?: receive_message(fd, 0, 0, 0);
}
