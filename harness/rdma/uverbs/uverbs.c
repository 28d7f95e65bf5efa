// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Opening and closing the uverbs device, and writes that it has to refuse. */
#include <linux/fs.h>

#include "kernel/syscall.h"
#include "rdma/uverbs/uverbs.h"
#include "run/world.h"

#define DEVICE_NAME "uverbs0"

const struct object_type context_type =
	HANDLE_TYPE("ctx", "an open uverbs device and its context");
static const struct object_type guess_type =
	HANDLE_TYPE("guess", "a number that may or may not be a handle");

static int get_context(struct op_call *call, int file)
{
	struct ib_uverbs_get_context_resp response = {};
	struct ib_uverbs_get_context request = {};
	struct user_call user;
	int ret;

	user_begin(&user, call, file);
	user_audit_begin_file(STREAM_ASYNC);
	ret = user_command(&user, GET_CONTEXT, request, response);
	user_audit_end_file(STREAM_ASYNC, user.began, file,
			    ret ? NO_DESCRIPTOR : (int)response.async_fd);
	return user_make(&user, ret, response.async_fd);
}

static int run_open(struct op_call *call)
{
	int file = kernel_sys_open(DEVICE_NAME, O_RDWR);
	int ret;

	if (file < 0)
		return file;

	ret = get_context(call, file);
	if (ret)
		kernel_sys_close(file);
	return ret;
}
DEFINE_OP(open, .help = "open the uverbs device, and make a context",
	  .group = "uverbs", .weight = 3, .makes = &context_type,
	  .args = { UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "alloc_ucontext get_unused_fd",
	  .run = run_open);

static int run_open_bare(struct op_call *call)
{
	int file = kernel_sys_open(DEVICE_NAME, O_RDWR);

	return user_make_plain(call, min(file, 0), file, file);
}
DEFINE_OP(open_bare, .help = "open the uverbs device, and make no context",
	  .group = "uverbs", .weight = 1, .makes = &guess_type,
	  .faults = "kmalloc get_unused_fd", .run = run_open_bare);

static int run_get_context(struct op_call *call)
{
	return get_context(call, user_arg(call, 0).file);
}
DEFINE_OP(get_context, .help = "make the context of a file that may have none",
	  .group = "uverbs", .weight = 1, .makes = &context_type,
	  .args = { OBJECT_ARG(file, guess_type), UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "alloc_ucontext get_unused_fd",
	  .run = run_get_context);

static int run_guess_handle(struct op_call *call)
{
	return user_make_plain(call, 0, user_arg(call, 0).file,
			       op_number(call, 1));
}
DEFINE_OP(guess_handle, .help = "make up a handle, perhaps before it exists",
	  .group = "uverbs", .weight = 1, .makes = &guess_type,
	  .args = { OBJECT_ARG(ctx, context_type),
		    NUMBER_ARG(id, 0, 4, 255, 0) },
	  .run = run_guess_handle);

static int run_close(struct op_call *call)
{
	return kernel_sys_close(user_arg(call, 0).file);
}
DEFINE_OP(close, .help = "close the device, which destroys what is left in it",
	  .group = "uverbs", .weight = 5, .destroys = true,
	  .args = { OBJECT_ARG(ctx, context_type) },
	  .faults = "dealloc_pd destroy_cq destroy_qp destroy_srq dereg_mr "
		    "dealloc_mw devx_destroy destroy_object",
	  .run = run_close);

static int run_dup(struct op_call *call)
{
	const struct user_handle context = user_arg(call, 0);
	const int file = kernel_sys_dup(context.file);

	return user_make_plain(call, min(file, 0), file, context.id);
}
DEFINE_OP(dup, .help = "get a second descriptor for an open uverbs device",
	  .group = "uverbs", .weight = 1, .makes = &context_type,
	  .args = { OBJECT_ARG(ctx, context_type) }, .faults = "get_unused_fd",
	  .run = run_dup);

/* As in do_exit(), the address space goes before the descriptors. */
static void end_process(void)
{
#ifdef CQFUZZ_LINUX
	kernel_exit_mm();
#endif
	kernel_close_all();
}
DEFINE_WORLD_HOOK(STAGE_CLOSE, end_process);

static int run_exit(struct op_call *call)
{
	for (unsigned int task = 0; task < SIM_MAX_TASKS; task++)
		kernel_send_signal(ACTOR_TASK + task);
	end_process();
	return 0;
}
DEFINE_OP(
	exit,
	.help = "signal every task, unmap everything and close every descriptor",
	.group = "uverbs", .weight = 1, .tears_down = true, .run = run_exit);

enum flaw {
	FLAW_NO_HEADER,
	FLAW_UNKNOWN,
	FLAW_OUT_OF_RANGE,
	FLAW_WRONG_LENGTH,
	FLAW_NO_REQUEST,
	FLAW_NO_RESPONSE,
	FLAW_NO_WORK_REQUEST,
};

static const char *const flaw_names[] = { "no_header",	     "unknown",
					  "out_of_range",    "wrong_length",
					  "no_request",	     "no_response",
					  "no_work_request", NULL };

/* Each flawed command has this header, and so many bytes of it are written. */
static const struct flawed_command {
	struct ib_uverbs_cmd_hdr header;
	size_t size;
} flawed_commands[] = {
	[FLAW_NO_HEADER] = { { IB_USER_VERBS_CMD_ALLOC_PD, 1, 1 }, 4 },
	/* No version of Linux has ever taken the command after ALLOC_MW. */
	[FLAW_UNKNOWN] = { { IB_USER_VERBS_CMD_ALLOC_MW + 1, 2, 0 }, 8 },
	[FLAW_OUT_OF_RANGE] = { { 255, 2, 0 }, 8 },
	[FLAW_WRONG_LENGTH] = { { IB_USER_VERBS_CMD_ALLOC_PD, 5, 1 }, 16 },
	[FLAW_NO_REQUEST] = { { IB_USER_VERBS_CMD_ALLOC_PD, 2, 1 }, 8 },
	[FLAW_NO_RESPONSE] = { { IB_USER_VERBS_CMD_ALLOC_PD, 4, 0 }, 16 },
};

static int run_bad_command(struct op_call *call)
{
	enum flaw flaw = op_number(call, 1);
	struct {
		struct ib_uverbs_cmd_hdr header;
		u64 request;
	} packet = {};
	struct user_call user;

	user_begin_on_first(&user, call);
	if (flaw == FLAW_NO_WORK_REQUEST) {
		struct ib_uverbs_post_recv_resp response;
		struct ib_uverbs_post_recv request = {
			.wr_count = 1,
			.wqe_size = sizeof(struct ib_uverbs_recv_wr),
		};

		return user_command(&user, POST_RECV, request, response);
	}
	packet.header = flawed_commands[flaw].header;
	return min(kernel_sys_write(user.made.file, &packet,
				    flawed_commands[flaw].size),
		   0L);
}
DEFINE_OP(bad_command, .help = "write a command that is not well formed",
	  .group = "uverbs", .weight = 1,
	  .args = { OBJECT_ARG(ctx, context_type),
		    CHOICE_ARG(flaw, flaw_names, FLAW_NO_HEADER) },
	  .run = run_bad_command);
