// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Completion channels, asynchronous event files, and the events in them. */
#include <linux/file.h>

#include "rdma/provider.h"
#include "rdma/uverbs/uverbs.h"
#include "kernel/syscall.h"

const struct object_type channel_type = HANDLE_TYPE("channel",
						    "a completion channel");

static int run_create_channel(struct op_call *call)
{
	struct ib_uverbs_create_comp_channel_resp response = {};
	struct ib_uverbs_create_comp_channel request = {};
	struct user_call user;
	int ret;

	user_begin_on_first(&user, call);
	user_audit_begin_file(STREAM_COMPLETION);
	ret = user_command(&user, CREATE_COMP_CHANNEL, request, response);
	user_audit_end_file(STREAM_COMPLETION, user.began, user.made.file,
			    ret ? NO_DESCRIPTOR : (int)response.fd);
	return user_make(&user, ret, response.fd);
}
DEFINE_OP(create_channel, .help = "the CREATE_COMP_CHANNEL command",
	  .group = "events", .weight = 5, .makes = &channel_type,
	  .args = { OBJECT_ARG(ctx, context_type), VIA_ARG },
	  .faults = CREATE_FAULTS "get_unused_fd", .run = run_create_channel);

static int run_close_events(struct op_call *call)
{
	return kernel_sys_close(user_arg(call, 0).id);
}
DEFINE_OP(close_channel, .help = "close a completion channel",
	  .group = "events", .weight = 5, .destroys = true,
	  .args = { OBJECT_ARG(channel, channel_type) },
	  .run = run_close_events);
DEFINE_OP(close_async_file,
	  .help = "close a context's file of asynchronous events",
	  .group = "events", .weight = 3,
	  .args = { OBJECT_ARG(ctx, context_type) }, .run = run_close_events);

static int run_dup_channel(struct op_call *call)
{
	const struct user_handle channel = user_arg(call, 0);
	const int fd = kernel_sys_dup(channel.id);

	return user_make_plain(call, min(fd, 0), channel.file, fd);
}
DEFINE_OP(dup_channel, .help = "get a second descriptor for a channel",
	  .group = "events", .weight = 1, .makes = &channel_type,
	  .args = { OBJECT_ARG(channel, channel_type) },
	  .faults = "get_unused_fd", .run = run_dup_channel);

static const char *const read_modes[] = { "blocking", "nonblocking", "short",
					  NULL };

/* This does what fcntl() does. Linux lets it race with readers of the flags. */
static __attribute__((no_sanitize("thread"))) void set_nonblocking(int fd,
								   bool on)
{
	struct file *filp = fget(fd);

	if (!filp)
		return;
	filp->f_flags = (filp->f_flags & ~O_NONBLOCK) | (on ? O_NONBLOCK : 0);
	fput(filp);
}

int user_read_audited(int fd, bool blocking, void *buffer, size_t size)
{
	struct event_call read;
	long ret;

	set_nonblocking(fd, !blocking);
	user_audit_begin_read(&read, fd);
	ret = kernel_sys_read(fd, buffer, size);
	user_audit_end_read(&read, buffer, size, ret);
	return ret;
}

int user_read_event(int fd, enum read_mode mode)
{
	struct ib_uverbs_async_event_desc event;

	return user_read_audited(fd, mode == READ_BLOCKING, &event,
				 mode == READ_SHORT ? 1 : sizeof(event));
}

static int run_read_events(struct op_call *call)
{
	return user_read_event(user_arg(call, 0).id, op_number(call, 1));
}
DEFINE_OP(read_events, .help = "read one event from a completion channel",
	  .group = "events",
	  .args = { OBJECT_ARG(channel, channel_type),
		    CHOICE_ARG(mode, read_modes, READ_BLOCKING) },
	  .faults = "copy_to_user", .run = run_read_events);
DEFINE_OP(read_async_events, .help = "read one asynchronous event",
	  .group = "events",
	  .args = { OBJECT_ARG(ctx, context_type),
		    CHOICE_ARG(mode, read_modes, READ_BLOCKING) },
	  .faults = "copy_to_user", .run = run_read_events);

static const char *const event_names[] = {
	[USER_EVENT_COMPLETION] = "completion",
	[USER_EVENT_CQ_ERROR] = "cq_error",
	[USER_EVENT_QP_FATAL] = "qp_fatal",
	[USER_EVENT_LAST_WQE] = "last_wqe",
	[USER_EVENT_SRQ_LIMIT] = "srq_limit",
	NULL,
};

static int run_raise_event(struct op_call *call)
{
	bool raised = provider()->raise_event(op_number(call, 0),
					      op_number(call, 1));

	return raised ? 0 : OP_SKIPPED;
}
DEFINE_OP(raise_event,
	  .help = "the adapter raises an event on user space's nth such object",
	  .group = "events", .weight = 20, .reaches_any = true,
	  .args = { CHOICE_ARG(type, event_names, USER_EVENT_COMPLETION),
		    NUMBER_ARG(nth, 0, 1, 7, 0) },
	  .run = run_raise_event);
