// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Opening, writing to and closing the uverbs device. */
#include <linux/fs.h>
#include <linux/string.h>

#include "rdma/uverbs/uverbs.h"
#include "run/world.h"
#include "kernel/syscall.h"

#define DEVICE_NAME "uverbs0"
#define HANDLE_FILE_SHIFT 32
#define MAX_REQUEST_SIZE 128

const struct object_type context_type =
	HANDLE_TYPE("ctx", "an open uverbs device and its context");
static const struct object_type guess_type =
	HANDLE_TYPE("guess", "a number that may or may not be a handle");

struct packet {
	struct ib_uverbs_cmd_hdr header;
	u64 request[MAX_REQUEST_SIZE / sizeof(u64)];
};

struct user_handle user_arg(const struct op_call *call, unsigned int arg)
{
	long handle = op_handle(call, arg);

	return (struct user_handle){ handle >> HANDLE_FILE_SHIFT, (u32)handle };
}

int user_make(struct op_call *call, int error, int file, u32 id)
{
	if (!error)
		op_make_handle(call, (long)file << HANDLE_FILE_SHIFT | id);
	return error;
}

static int write_packet(int file, const struct packet *packet, size_t size)
{
	long ret = kernel_sys_write(file, packet, size);

	return ret < 0 ? ret : 0;
}

int user_write(int file, u32 command, const void *request, size_t request_size,
	       void *response, size_t response_size)
{
	size_t size = sizeof(struct ib_uverbs_cmd_hdr) + request_size;
	struct packet packet = { .header = {
					 .command = command,
					 .in_words = size / sizeof(u32),
					 .out_words = response_size /
						      sizeof(u32),
				 } };

	memcpy(packet.request, request, request_size);
	if (response)
		packet.request[0] = (unsigned long)response;
	return write_packet(file, &packet, size);
}

static int get_context(struct op_call *call, int file)
{
	struct ib_uverbs_get_context_resp response = {};
	struct ib_uverbs_get_context request = {};
	int ret = user_command(file, GET_CONTEXT, request, response);

	return user_make(call, ret, file, response.async_fd);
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
	  .faults = CREATE_FAULTS "alloc_ucontext get_unused_fd",
	  .run = run_open);

static int run_open_bare(struct op_call *call)
{
	int file = kernel_sys_open(DEVICE_NAME, O_RDWR);

	return user_make(call, min(file, 0), file, file);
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
	  .args = { OBJECT_ARG(file, guess_type) },
	  .faults = CREATE_FAULTS "alloc_ucontext get_unused_fd",
	  .run = run_get_context);

static int run_guess_handle(struct op_call *call)
{
	return user_make(call, 0, user_arg(call, 0).file, op_number(call, 1));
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
		    "dealloc_mw devx_destroy",
	  .run = run_close);

static int run_exit(struct op_call *call)
{
	for (unsigned int task = 0; task < SIM_MAX_TASKS; task++)
		kernel_send_signal(ACTOR_TASK + task);
	kernel_close_all();
	return 0;
}
DEFINE_OP(exit, .help = "signal every task, and close every descriptor",
	  .group = "uverbs", .weight = 1, .run = run_exit);

DEFINE_WORLD_HOOK(STAGE_CLOSE, kernel_close_all);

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

/* The header of each flawed command, and how many bytes are written. */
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
	int file = user_arg(call, 0).file;
	struct packet packet = {};

	if (flaw == FLAW_NO_WORK_REQUEST) {
		struct ib_uverbs_post_recv_resp response;
		struct ib_uverbs_post_recv request = {
			.wr_count = 1,
			.wqe_size = sizeof(struct ib_uverbs_recv_wr),
		};

		return user_command(file, POST_RECV, request, response);
	}
	packet.header = flawed_commands[flaw].header;
	return write_packet(file, &packet, flawed_commands[flaw].size);
}
DEFINE_OP(bad_command, .help = "write a command that is not well formed",
	  .group = "uverbs", .weight = 1,
	  .args = { OBJECT_ARG(ctx, context_type),
		    CHOICE_ARG(flaw, flaw_names, FLAW_NO_HEADER) },
	  .run = run_bad_command);
