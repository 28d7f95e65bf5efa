// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* User space's completion queues. */
#include "rdma/uverbs/uverbs.h"
#include "sim/schedule.h"

#define MAX_CQE 64
#define MAX_POLLED 4

const struct object_type user_cq_type = HANDLE_TYPE("ucq", "a user's CQ");

static int run_user_create_cq(struct op_call *call)
{
	struct ib_uverbs_create_cq_resp response = {};
	struct ib_uverbs_create_cq request = {
		.cqe = op_number(call, 2),
		.comp_vector = op_number(call, 3),
		.comp_channel = user_optional(call, 1),
	};
	struct user_call user;
	int ret;

	user_begin_on_first(&user, call);
	user.channel_fd = request.comp_channel;
	request.user_handle = user_cookie(&user);
	ret = user_command(&user, CREATE_CQ, request, response);
	return user_make(&user, ret, response.cq_handle);
}
DEFINE_OP(user_create_cq, .help = "the CREATE_CQ command", .group = "uverbs",
	  .makes = &user_cq_type,
	  .args = { OBJECT_ARG(ctx, context_type),
		    OPTIONAL_ARG(channel, channel_type),
		    NUMBER_ARG(cqe, 1, 4, MAX_CQE, 4),
		    NUMBER_ARG(vector, 0, 0, SIM_MAX_CPUS - 1, 0),
		    UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "create_cq", .run = run_user_create_cq);

static int run_user_resize_cq(struct op_call *call)
{
	struct user_call user;
	const u32 cq = user_begin_on_first(&user, call);
	struct ib_uverbs_resize_cq_resp response;
	struct ib_uverbs_resize_cq request = { .cq_handle = cq,
					       .cqe = op_number(call, 1) };

	return user_command(&user, RESIZE_CQ, request, response);
}
DEFINE_OP(user_resize_cq, .help = "the RESIZE_CQ command", .group = "uverbs",
	  .weight = 3,
	  .args = { OBJECT_ARG(cq, user_cq_type),
		    NUMBER_ARG(cqe, 0, 8, MAX_CQE, 8), UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "resize_cq", .run = run_user_resize_cq);

static int run_user_poll_cq(struct op_call *call)
{
	struct user_call user;
	const u32 cq = user_begin_on_first(&user, call);
	struct ib_uverbs_poll_cq request = { .cq_handle = cq,
					     .ne = op_number(call, 1) };
	/* The response begins with the count, and the entries follow it. */
	u32 response[(sizeof(struct ib_uverbs_poll_cq_resp) +
		      MAX_POLLED * sizeof(struct ib_uverbs_wc)) /
		     sizeof(u32)] __aligned(8);

	/* The kernel trusts the count, and would write past the buffer. */
	user.spoil = SPOIL_NOTHING;
	return user_command(&user, POLL_CQ, request, response) ?:
								 (int)response[0];
}
DEFINE_OP(user_poll_cq, .help = "the POLL_CQ command", .group = "uverbs",
	  .weight = 5,
	  .args = { OBJECT_ARG(cq, user_cq_type),
		    NUMBER_ARG(count, 1, 2, MAX_POLLED, 1), VIA_ARG },
	  .faults = COMMAND_FAULTS "poll_cq", .run = run_user_poll_cq);

static const char *const arm_names[] = { "next", "solicited", NULL };

static int run_user_arm_cq(struct op_call *call)
{
	struct user_call user;
	const u32 cq = user_begin_on_first(&user, call);
	struct ib_uverbs_req_notify_cq request = {
		.cq_handle = cq,
		.solicited_only = op_number(call, 1),
	};

	return user_request(&user, REQ_NOTIFY_CQ, request);
}
DEFINE_OP(user_arm_cq, .help = "the REQ_NOTIFY_CQ command", .group = "events",
	  .weight = 5,
	  .args = { OBJECT_ARG(cq, user_cq_type), CHOICE_ARG(on, arm_names, 0),
		    VIA_ARG },
	  .run = run_user_arm_cq);

static int run_user_destroy_cq(struct op_call *call)
{
	struct user_call user;
	const u32 cq = user_begin_on_first(&user, call);
	struct ib_uverbs_destroy_cq request = { .cq_handle = cq };
	struct ib_uverbs_destroy_cq_resp response;
	int ret = user_command(&user, DESTROY_CQ, request, response);

	if (ret || user.was_spoiled)
		return ret;
	user_audit_check_reported(user.began, user.made.file, STREAM_COMPLETION,
				  response.comp_events_reported);
	user_audit_check_reported(user.began, user.made.file, STREAM_ASYNC,
				  response.async_events_reported);
	return 0;
}
DEFINE_OP(user_destroy_cq, .help = "the DESTROY_CQ command", .group = "uverbs",
	  .destroys = true, .args = { OBJECT_ARG(cq, user_cq_type), VIA_ARG },
	  .faults = COMMAND_FAULTS "destroy_cq", .run = run_user_destroy_cq);
