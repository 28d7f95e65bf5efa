// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Further files of asynchronous events, and the ways to wait without reading. */
#include <linux/poll.h>

#include "kernel/syscall.h"
#include "rdma/uverbs/linux/method.h"

int run_alloc_async_file(struct op_call *call)
{
	struct user_call user;
	u32 fd = NO_DESCRIPTOR;
	int ret;

	user_begin_on_first(&user, call);
	user_audit_begin_file(STREAM_ASYNC);
	ret = user_alloc_async_file(&user, &fd);
	user_audit_end_file(STREAM_ASYNC, user.began, user.made.file, fd);
	return user_make(&user, ret, fd);
}

int run_read_async_file(struct op_call *call)
{
	return user_read_event(user_arg(call, 0).id, READ_NONBLOCKING);
}

int run_poll_events(struct op_call *call)
{
	const int fd = user_arg(call, 0).id;
	struct event_call poll;
	int ret;

	user_audit_begin_poll(&poll, fd);
	ret = kernel_sys_poll(fd, op_number(call, 1));
	user_audit_end_poll(&poll, ret > 0 && (ret & POLLIN),
			    ret > 0 && (ret & (POLLERR | POLLHUP)));
	return ret;
}

/* A context's handle holds the descriptor of its events, as a channel's does. */
int run_poll_async_events(struct op_call *call)
{
	return run_poll_events(call);
}

int run_request_sigio(struct op_call *call)
{
	return kernel_sys_set_async(user_arg(call, op_has(call, 1)).id,
				    op_number(call, 2));
}
