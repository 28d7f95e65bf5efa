// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* DEVX's files: one kind has the answers to queries, and the other has events. */
#include "kernel/syscall.h"
#include "rdma/providers/mlx5/linux/model/devx.h"
#include "rdma/providers/mlx5/linux/model/eventfd.h"
#include "rdma/user_audit.h"

int run_devx_open_answers(struct op_call *call)
{
	struct user_call user;
	u32 fd = 0;
	int ret;

	user_begin_on_first(&user, call);
	ret = devx_ioctl(&user, DEVX_ASYNC_CMD_FD, ASYNC_CMD_FD_ALLOC,
			 DEVX_ATTR(ASYNC_CMD_FD_ALLOC_HANDLE, HANDLE,
				   .made = &fd));
	return user_make(&user, ret, fd);
}

int run_devx_open_events(struct op_call *call)
{
	const u32 flags = op_number(call, 1) ?
				  MLX5_IB_UAPI_DEVX_CR_EV_CH_FLAGS_OMIT_DATA :
				  0;
	struct user_call user;
	u32 fd = 0;
	int ret;

	user_begin_on_first(&user, call);
	ret = devx_ioctl(&user, DEVX_ASYNC_EVENT_FD, ASYNC_EVENT_FD_ALLOC,
			 DEVX_ATTR(ASYNC_EVENT_FD_ALLOC_HANDLE, HANDLE,
				   .made = &fd),
			 DEVX_IN(ASYNC_EVENT_FD_ALLOC_FLAGS, flags));
	return user_make(&user, ret, fd);
}

enum {
	SUBSCRIBE_FILE,
	SUBSCRIBE_OBJECT,
	SUBSCRIBE_FIRST,
	SUBSCRIBE_COUNT,
	SUBSCRIBE_SIGNAL
};

static int subscribe(struct op_call *call, int signal_fd)
{
	/* The first few are those of enum user_event. The last is no object's. */
	static const u16 types[] = {
		MLX5_EVENT_TYPE_COMP,		MLX5_EVENT_TYPE_CQ_ERROR,
		MLX5_EVENT_TYPE_WQ_CATAS_ERROR, MLX5_EVENT_TYPE_SRQ_LAST_WQE,
		MLX5_EVENT_TYPE_SRQ_RQ_LIMIT,	MLX5_EVENT_TYPE_PORT_CHANGE,
	};
	const bool has_object = op_has(call, SUBSCRIBE_OBJECT);
	const unsigned int count = op_number(call, SUBSCRIBE_COUNT);
	u16 list[DEVX_MAX_EVENTS];
	struct user_call user;
	const u32 fd = user_begin_on_first(&user, call);
	/* A read that gives only this looks like an event of a completion channel. */
	const u64 cookie = UNAUDITED_COOKIE;

	for (unsigned int i = 0; i < count; i++)
		list[i] = types[has_object ? (op_number(call, SUBSCRIBE_FIRST) +
					      i) % (ARRAY_SIZE(types) - 1) :
					     ARRAY_SIZE(types) - 1];
	return devx_ioctl(
		&user, DEVX, SUBSCRIBE_EVENT,
		DEVX_ATTR(SUBSCRIBE_EVENT_FD_HANDLE, HANDLE, .value = fd),
		DEVX_ATTR(SUBSCRIBE_EVENT_OBJ_HANDLE, HANDLE,
			  .value = user_optional(call, SUBSCRIBE_OBJECT),
			  .absent = !has_object),
		DEVX_ATTR(SUBSCRIBE_EVENT_TYPE_NUM_LIST, INPUT,
			  .size = count * sizeof(*list), .data = list),
		DEVX_IN(SUBSCRIBE_EVENT_COOKIE, cookie,
			.absent = signal_fd >= 0),
		DEVX_IN(SUBSCRIBE_EVENT_FD_NUM, signal_fd,
			.absent = signal_fd < 0));
}

/* A subscription keeps its eventfd alive, so the process closes that at once. */
int run_devx_subscribe(struct op_call *call)
{
	const enum devx_signal signal = op_number(call, SUBSCRIBE_SIGNAL);
	int fd, ret;

	if (signal == SIGNAL_NOTHING)
		return subscribe(call, NO_DESCRIPTOR);
	fd = signal == SIGNAL_EVENTFD ? kernel_sys_eventfd() :
					kernel_sys_open_plain(0);
	if (fd < 0)
		return fd;
	ret = subscribe(call, fd);
	kernel_sys_close(fd);
	return ret;
}

/* The descriptor may be any file's by now, even one whose events are audited. */
static int read_file(struct op_call *call)
{
	const enum devx_read_mode mode = op_number(call, 1);
	const int fd = user_arg(call, 0).id;
	u8 buffer[2 * DEVX_MESSAGE_BYTES];

	if (mode == DEVX_READ_POLL)
		return kernel_sys_poll(fd, false);
	return user_read_audited(fd, mode == DEVX_READ_BLOCKING, buffer,
				 mode == DEVX_READ_SHORT ? 1 : sizeof(buffer));
}

int run_devx_read_answer(struct op_call *call)
{
	return read_file(call);
}

int run_devx_read_event(struct op_call *call)
{
	return read_file(call);
}

int run_devx_close_answers(struct op_call *call)
{
	return kernel_sys_close(user_arg(call, 0).id);
}

int run_devx_close_events(struct op_call *call)
{
	return kernel_sys_close(user_arg(call, 0).id);
}
