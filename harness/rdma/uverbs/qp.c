// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* User space's queue pairs and shared receive queues. */
#include <linux/string.h>

#include "rdma/qp_states.h"
#include "rdma/uverbs/ops.h"

/* With flawed=1, a command names a QP type or an opcode that Linux lacks. */
#define FLAWED_ARG NUMBER_ARG(flawed, 0, 0, 1, 0)
#define UNKNOWN_VALUE 99

const struct object_type user_qp_type = HANDLE_TYPE("uqp", "a user's QP");
const struct object_type user_srq_type = HANDLE_TYPE("usrq", "a user's SRQ");

static int run_user_create_srq(struct op_call *call)
{
	struct user_call user;
	const u32 pd = user_begin_on_first(&user, call);
	struct ib_uverbs_create_srq_resp response = {};
	struct ib_uverbs_create_srq request = { .user_handle =
							user_cookie(&user),
						.pd_handle = pd,
						.max_wr = QUEUE_DEPTH };
	int ret = user_command(&user, CREATE_SRQ, request, response);

	return user_make(&user, ret, response.srq_handle);
}
DEFINE_OP(user_create_srq, .help = "the CREATE_SRQ command", .group = "uverbs",
	  .weight = 5, .makes = &user_srq_type,
	  .args = { OBJECT_ARG(pd, user_pd_type), UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "create_srq", .run = run_user_create_srq);

static int run_user_destroy_srq(struct op_call *call)
{
	struct user_call user;
	const u32 srq = user_begin_on_first(&user, call);
	struct ib_uverbs_destroy_srq request = { .srq_handle = srq };
	struct ib_uverbs_destroy_srq_resp response;
	int ret = user_command(&user, DESTROY_SRQ, request, response);

	if (!ret && !user.was_spoiled)
		user_audit_check_reported(user.began, user.made.file,
					  STREAM_ASYNC,
					  response.events_reported);
	return ret;
}
DEFINE_OP(user_destroy_srq, .help = "the DESTROY_SRQ command",
	  .group = "uverbs", .destroys = true,
	  .args = { OBJECT_ARG(srq, user_srq_type), VIA_ARG },
	  .faults = COMMAND_FAULTS "destroy_srq", .run = run_user_destroy_srq);

static const char *const signal_names[] = { "all", "requested", NULL };

static int run_user_create_qp(struct op_call *call)
{
	struct user_call user;
	const u32 pd = user_begin_on_first(&user, call);
	struct ib_uverbs_create_qp_resp response = {};
	struct ib_uverbs_create_qp request = {
		.user_handle = user_cookie(&user),
		.pd_handle = pd,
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
	ret = user_command(&user, CREATE_QP, request, response);
	user.made.qp_number = response.qpn;
	user.made.qp_type = IB_QPT_RC;
	return user_make(&user, ret, response.qp_handle);
}
DEFINE_OP(user_create_qp,
	  .help = "the CREATE_QP command; recv_cq defaults to send_cq",
	  .group = "uverbs", .makes = &user_qp_type,
	  .args = { OBJECT_ARG(pd, user_pd_type),
		    OBJECT_ARG(send_cq, user_cq_type),
		    OPTIONAL_ARG(recv_cq, user_cq_type),
		    OPTIONAL_ARG(srq, user_srq_type),
		    CHOICE_ARG(signal, signal_names, 0), FLAWED_ARG,
		    UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "create_qp", .run = run_user_create_qp);

static const char *const state_names[] = { "error", "ready", "invalid", NULL };

static int run_user_modify_qp(struct op_call *call)
{
	static const u8 states[] = { IB_QPS_ERR, IB_QPS_RTS, IB_QPS_ERR + 1 };
	struct user_call user;
	const u32 qp = user_begin_on_first(&user, call);
	struct ib_uverbs_modify_qp request = {
		.qp_handle = qp,
		.attr_mask = IB_QP_STATE,
		.qp_state = states[op_number(call, 1)],
	};

	return user_request(&user, MODIFY_QP, request);
}
DEFINE_OP(user_modify_qp, .help = "the MODIFY_QP command", .group = "uverbs",
	  .weight = 5,
	  .args = { OBJECT_ARG(qp, user_qp_type),
		    CHOICE_ARG(state, state_names, 0), VIA_ARG },
	  .faults = "modify_qp", .run = run_user_modify_qp);

#ifndef CQFUZZ_LINUX
int user_move_qp(struct user_call *user, struct user_handle qp,
		 enum ib_qp_state to, enum qp_extras extras)
{
	struct ib_uverbs_modify_qp request = { .qp_handle = qp.id,
					       .attr_mask = IB_QP_STATE,
					       .qp_state = to };

	return user_request(user, MODIFY_QP, request);
}
#endif

static int run_user_connect_qp(struct op_call *call)
{
	struct user_call user;
	int ret = 0;

	user_begin_on_first(&user, call);
	for (int to = IB_QPS_INIT; to <= IB_QPS_RTS && !ret; to++)
		ret = user_move_qp(&user, user_arg(call, 0), to,
				   op_number(call, 1));
	return ret;
}
DEFINE_OP(user_connect_qp, .help = "MODIFY_QP to INIT, to RTR and then to RTS",
	  .group = "uverbs", .weight = 4,
	  .args = { OBJECT_ARG(qp, user_qp_type), EXTRAS_ARG, VIA_ARG },
	  .faults = "kmalloc modify_qp", .run = run_user_connect_qp);

/* The three commands that post are laid out alike. */
int user_post(struct op_call *call, u32 command, const void *wr, size_t size,
	      unsigned int nr_sges)
{
	const size_t sge_bytes = nr_sges * sizeof(struct ib_sge);
	struct user_call user;
	const struct ib_uverbs_post_send head = {
		.qp_handle = user_begin_on_first(&user, call),
		.wr_count = 1,
		.sge_count = nr_sges,
		.wqe_size = size
	};
	u8 request[sizeof(head) + sizeof(struct ib_uverbs_send_wr) +
		   USER_MAX_SGES * sizeof(struct ib_sge)] __aligned(8);
	struct ib_uverbs_post_send_resp response;
	int ret = 0;

	memcpy(request, &head, sizeof(head));
	memcpy(request + sizeof(head), wr, size);
	memset(request + sizeof(head) + size, 0, sge_bytes);
	for (int left = op_number(call, 1); left && !ret; left--)
		ret = user_send(&user, &(struct user_command){
					       command, request,
					       sizeof(head) + size + sge_bytes,
					       &response, sizeof(response) });
	return ret;
}

static int run_user_post_send(struct op_call *call)
{
	struct ib_uverbs_send_wr wr = { .opcode = op_number(call, 2) ?
							  UNKNOWN_VALUE :
							  IB_WR_SEND,
					.send_flags = IB_SEND_SIGNALED };

	return user_post(call, IB_USER_VERBS_CMD_POST_SEND, &wr, sizeof(wr), 0);
}
DEFINE_OP(user_post_send, .help = "the POST_SEND command, count times",
	  .group = "uverbs",
	  .args = { OBJECT_ARG(qp, user_qp_type),
		    NUMBER_ARG(count, 1, 2, MAX_POSTS, 1), FLAWED_ARG,
		    VIA_ARG },
	  .faults = COMMAND_FAULTS "post_send", .run = run_user_post_send);

static int run_user_post_recv(struct op_call *call)
{
	struct ib_uverbs_recv_wr wr = {};

	return user_post(call, IB_USER_VERBS_CMD_POST_RECV, &wr, sizeof(wr), 0);
}
DEFINE_OP(user_post_recv, .help = "the POST_RECV command, count times",
	  .group = "uverbs", .weight = 3,
	  .args = { OBJECT_ARG(qp, user_qp_type),
		    NUMBER_ARG(count, 1, 2, MAX_POSTS, 1), VIA_ARG },
	  .faults = COMMAND_FAULTS "post_recv", .run = run_user_post_recv);

static int run_user_destroy_qp(struct op_call *call)
{
	struct user_call user;
	const u32 qp = user_begin_on_first(&user, call);
	struct ib_uverbs_destroy_qp request = { .qp_handle = qp };
	struct ib_uverbs_destroy_qp_resp response;
	int ret = user_command(&user, DESTROY_QP, request, response);

	if (!ret && !user.was_spoiled)
		user_audit_check_reported(user.began, user.made.file,
					  STREAM_ASYNC,
					  response.events_reported);
	return ret;
}
DEFINE_OP(user_destroy_qp, .help = "the DESTROY_QP command", .group = "uverbs",
	  .destroys = true, .args = { OBJECT_ARG(qp, user_qp_type), VIA_ARG },
	  .faults = COMMAND_FAULTS "destroy_qp", .run = run_user_destroy_qp);
