// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* User space's queue pairs and shared receive queues. */
#include <linux/string.h>

#include "rdma/uverbs/uverbs.h"

#define QUEUE_DEPTH 4
#define MAX_POSTS 8
/* With flawed=1, a command names a QP type or an opcode that Linux lacks. */
#define FLAWED_ARG NUMBER_ARG(flawed, 0, 0, 1, 0)
#define UNKNOWN_VALUE 99

static const struct object_type user_qp_type = HANDLE_TYPE("uqp",
							   "a user's QP");
static const struct object_type user_srq_type = HANDLE_TYPE("usrq",
							    "a user's SRQ");

static int run_user_create_srq(struct op_call *call)
{
	struct user_handle pd = user_arg(call, 0);
	struct ib_uverbs_create_srq_resp response = {};
	struct ib_uverbs_create_srq request = { .pd_handle = pd.id,
						.max_wr = QUEUE_DEPTH };
	int ret = user_command(pd.file, CREATE_SRQ, request, response);

	return user_make(call, ret, pd.file, response.srq_handle);
}
DEFINE_OP(user_create_srq, .help = "the CREATE_SRQ command", .group = "uverbs",
	  .weight = 5, .makes = &user_srq_type,
	  .args = { OBJECT_ARG(pd, user_pd_type) },
	  .faults = CREATE_FAULTS "create_srq", .run = run_user_create_srq);

static int run_user_destroy_srq(struct op_call *call)
{
	struct user_handle srq = user_arg(call, 0);
	struct ib_uverbs_destroy_srq request = { .srq_handle = srq.id };
	struct ib_uverbs_destroy_srq_resp response;

	return user_command(srq.file, DESTROY_SRQ, request, response);
}
DEFINE_OP(user_destroy_srq, .help = "the DESTROY_SRQ command",
	  .group = "uverbs", .destroys = true,
	  .args = { OBJECT_ARG(srq, user_srq_type) },
	  .faults = COMMAND_FAULTS "destroy_srq", .run = run_user_destroy_srq);

static const char *const signal_names[] = { "all", "requested", NULL };

static int run_user_create_qp(struct op_call *call)
{
	struct user_handle pd = user_arg(call, 0);
	struct ib_uverbs_create_qp_resp response = {};
	struct ib_uverbs_create_qp request = {
		.pd_handle = pd.id,
		.send_cq_handle = user_arg(call, 1).id,
		.recv_cq_handle = user_arg(call, op_has(call, 2) ? 2 : 1).id,
		.max_send_wr = QUEUE_DEPTH,
		.max_recv_wr = QUEUE_DEPTH,
		.sq_sig_all = !op_number(call, 4),
		.qp_type = op_number(call, 5) ? UNKNOWN_VALUE : IB_QPT_RC,
		.is_srq = op_has(call, 3),
	};
	int ret;

	if (request.is_srq)
		request.srq_handle = user_arg(call, 3).id;
	ret = user_command(pd.file, CREATE_QP, request, response);
	return user_make(call, ret, pd.file, response.qp_handle);
}
DEFINE_OP(user_create_qp,
	  .help = "the CREATE_QP command; recv_cq defaults to send_cq",
	  .group = "uverbs", .makes = &user_qp_type,
	  .args = { OBJECT_ARG(pd, user_pd_type),
		    OBJECT_ARG(send_cq, user_cq_type),
		    OPTIONAL_ARG(recv_cq, user_cq_type),
		    OPTIONAL_ARG(srq, user_srq_type),
		    CHOICE_ARG(signal, signal_names, 0), FLAWED_ARG },
	  .faults = CREATE_FAULTS "create_qp", .run = run_user_create_qp);

static const char *const state_names[] = { "error", "ready", "invalid", NULL };

static int run_user_modify_qp(struct op_call *call)
{
	static const u8 states[] = { IB_QPS_ERR, IB_QPS_RTS, IB_QPS_ERR + 1 };
	struct user_handle qp = user_arg(call, 0);
	struct ib_uverbs_modify_qp request = {
		.qp_handle = qp.id,
		.attr_mask = IB_QP_STATE,
		.qp_state = states[op_number(call, 1)],
	};

	return user_request(qp.file, MODIFY_QP, request);
}
DEFINE_OP(user_modify_qp, .help = "the MODIFY_QP command", .group = "uverbs",
	  .weight = 5,
	  .args = { OBJECT_ARG(qp, user_qp_type),
		    CHOICE_ARG(state, state_names, 0) },
	  .faults = "modify_qp", .run = run_user_modify_qp);

/* Posts @wr as often as the operation asks. Both commands are laid out alike. */
static int post(struct op_call *call, u32 command, const void *wr, size_t size)
{
	struct user_handle qp = user_arg(call, 0);
	struct ib_uverbs_post_send head = { .qp_handle = qp.id,
					    .wr_count = 1,
					    .wqe_size = size };
	u8 request[sizeof(head) + sizeof(struct ib_uverbs_send_wr)];
	struct ib_uverbs_post_send_resp response;
	int ret = 0;

	memcpy(request, &head, sizeof(head));
	memcpy(request + sizeof(head), wr, size);
	for (int left = op_number(call, 1); left && !ret; left--)
		ret = user_write(qp.file, command, request, sizeof(head) + size,
				 &response, sizeof(response));
	return ret;
}

static int run_user_post_send(struct op_call *call)
{
	struct ib_uverbs_send_wr wr = { .opcode = op_number(call, 2) ?
							  UNKNOWN_VALUE :
							  IB_WR_SEND,
					.send_flags = IB_SEND_SIGNALED };

	return post(call, IB_USER_VERBS_CMD_POST_SEND, &wr, sizeof(wr));
}
DEFINE_OP(user_post_send, .help = "the POST_SEND command, count times",
	  .group = "uverbs",
	  .args = { OBJECT_ARG(qp, user_qp_type),
		    NUMBER_ARG(count, 1, 2, MAX_POSTS, 1), FLAWED_ARG },
	  .faults = COMMAND_FAULTS "post_send", .run = run_user_post_send);

static int run_user_post_recv(struct op_call *call)
{
	struct ib_uverbs_recv_wr wr = {};

	return post(call, IB_USER_VERBS_CMD_POST_RECV, &wr, sizeof(wr));
}
DEFINE_OP(user_post_recv, .help = "the POST_RECV command, count times",
	  .group = "uverbs", .weight = 3,
	  .args = { OBJECT_ARG(qp, user_qp_type),
		    NUMBER_ARG(count, 1, 2, MAX_POSTS, 1) },
	  .faults = COMMAND_FAULTS "post_recv", .run = run_user_post_recv);

static int run_user_destroy_qp(struct op_call *call)
{
	struct user_handle qp = user_arg(call, 0);
	struct ib_uverbs_destroy_qp request = { .qp_handle = qp.id };
	struct ib_uverbs_destroy_qp_resp response;

	return user_command(qp.file, DESTROY_QP, request, response);
}
DEFINE_OP(user_destroy_qp, .help = "the DESTROY_QP command", .group = "uverbs",
	  .destroys = true, .args = { OBJECT_ARG(qp, user_qp_type) },
	  .faults = COMMAND_FAULTS "destroy_qp", .run = run_user_destroy_qp);
