// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The extended forms of CQs and QPs, XRC, work queues and completion counters. */
#include "kernel/syscall.h"
#include "rdma/uverbs/linux/method.h"

#define CQ_SIZE 8

/* Only a method can name the file for an object's asynchronous events. */
static void choose_events(struct user_call *user, unsigned int arg)
{
	if (user->by_ioctl)
		user->async_fd = user_optional(user->op, arg);
}

int run_user_create_cq_ex(struct op_call *call)
{
	struct ib_uverbs_ex_create_cq request = {
		.cqe = CQ_SIZE, .comp_channel = user_optional(call, 1)
	};
	struct ib_uverbs_ex_create_cq_resp response = {};
	struct user_call user;
	int ret;

	user_begin_on_first(&user, call);
	choose_events(&user, 2);
	user.channel_fd = request.comp_channel;
	request.user_handle = user_cookie(&user);
	ret = user_extended(&user, CREATE_CQ, request, response);
	return user_make(&user, ret, response.base.cq_handle);
}

int run_user_modify_cq(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_ex_modify_cq request = {
		.cq_handle = user_begin_on_first(&user, call),
		.attr_mask = IB_CQ_MODERATE,
		.attr = { .cq_count = 1, .cq_period = 1 },
	};

	return user_extended_request(&user, MODIFY_CQ, request);
}

static int create_extended_qp(struct user_call *user,
			      struct ib_uverbs_ex_create_qp *request)
{
	struct ib_uverbs_ex_create_qp_resp response = {};
	int ret = user_extended(user, CREATE_QP, *request, response);

	user->made.qp_number = response.base.qpn;
	user->made.qp_type = request->qp_type;
	return user_make(user, ret, response.base.qp_handle);
}

int run_user_create_qp_ex(struct op_call *call)
{
	static const u8 types[] = { IB_QPT_UD, IB_QPT_RAW_PACKET, IB_QPT_UC,
				    IB_QPT_XRC_INI, IB_QPT_RC };
	static const u32 flags[] = { 0, IB_QP_CREATE_BLOCK_MULTICAST_LOOPBACK,
				     IB_QP_CREATE_SCATTER_FCS,
				     IB_QP_CREATE_SOURCE_QPN };
	struct user_call user;
	const u32 pd = user_begin_on_first(&user, call);
	struct ib_uverbs_ex_create_qp request = {
		.user_handle = user_cookie(&user),
		.pd_handle = pd,
		.send_cq_handle = user_arg(call, 1).id,
		.recv_cq_handle = user_arg(call, 1).id,
		.max_send_wr = QUEUE_DEPTH,
		.max_recv_wr = QUEUE_DEPTH,
		.qp_type = types[op_number(call, 2)],
		.create_flags = flags[op_number(call, 3)],
	};

	choose_events(&user, 4);
	return create_extended_qp(&user, &request);
}

static struct ib_uverbs_qp_dest destination(const struct rdma_ah_attr *from)
{
	struct ib_uverbs_qp_dest dest = {
		.dlid = rdma_ah_get_dlid(from),
		.port_num = from->port_num,
		.is_global = from->ah_flags & IB_AH_GRH,
		.hop_limit = from->grh.hop_limit,
	};

	memcpy(dest.dgid, &from->grh.dgid, sizeof(dest.dgid));
	return dest;
}

/* libibverbs uses the extended command only for attributes that need it. */
int user_move_qp(struct user_call *user, struct user_handle qp,
		 enum ib_qp_state to, enum qp_extras extras)
{
	struct ib_qp_attr attr = {};
	const int mask = qp_transition(&attr, NULL, qp.qp_type, to, extras);
	struct ib_uverbs_ex_modify_qp
		request = { .base = {
				    .qp_handle = qp.id,
				    .attr_mask = mask,
				    .dest = destination(&attr.ah_attr),
				    .alt_dest = destination(&attr.alt_ah_attr),
				    .qkey = attr.qkey,
				    .dest_qp_num = attr.dest_qp_num,
				    .qp_access_flags = attr.qp_access_flags,
				    .qp_state = attr.qp_state,
				    .cur_qp_state = attr.cur_qp_state,
				    .path_mtu = attr.path_mtu,
				    .max_rd_atomic = attr.max_rd_atomic,
				    .max_dest_rd_atomic =
					    attr.max_dest_rd_atomic,
				    .port_num = attr.port_num,
				    .alt_port_num = attr.alt_port_num,
				    .timeout = attr.timeout,
				    .retry_cnt = attr.retry_cnt,
				    .rnr_retry = attr.rnr_retry,
			    } };
	struct ib_uverbs_ex_modify_qp_resp response;

	if (extras < EXTRAS_OPTIONAL)
		return user_request(user, MODIFY_QP, request.base);
	request.base.attr_mask |= IB_QP_RATE_LIMIT;
	return user_extended(user, MODIFY_QP, request, response);
}

int run_user_move_qp(struct op_call *call)
{
	struct user_call user;

	user_begin_on_first(&user, call);
	return user_move_qp(&user, user_arg(call, 0), op_number(call, 1),
			    op_number(call, 2));
}

int run_user_post_rdma(struct op_call *call)
{
	const struct ib_uverbs_send_wr wr = { .opcode = op_number(call, 2),
					      .num_sge = op_number(call, 3),
					      .send_flags = IB_SEND_SIGNALED };

	return user_post(call, IB_USER_VERBS_CMD_POST_SEND, &wr, sizeof(wr),
			 wr.num_sge);
}

int run_user_post_srq_recv(struct op_call *call)
{
	const struct ib_uverbs_recv_wr wr = { .num_sge = op_number(call, 2) };

	return user_post(call, IB_USER_VERBS_CMD_POST_SRQ_RECV, &wr, sizeof(wr),
			 wr.num_sge);
}

int run_user_modify_srq(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_modify_srq request = {
		.srq_handle = user_begin_on_first(&user, call),
		.attr_mask = IB_SRQ_LIMIT,
		.srq_limit = op_number(call, 1),
	};

	return user_request(&user, MODIFY_SRQ, request);
}

int run_user_open_xrcd(struct op_call *call)
{
	static const u32 open_flags[] = { O_CREAT, O_CREAT | O_EXCL, 0 };
	const int file = op_number(call, 1);
	const int fd = file < 0 ? -1 : kernel_sys_open_plain(file);
	struct ib_uverbs_open_xrcd request = {
		.fd = fd, .oflags = open_flags[op_number(call, 2)]
	};
	struct ib_uverbs_open_xrcd_resp response = {};
	struct user_call user;
	int ret;

	if (file >= 0 && fd < 0)
		return fd;
	user_begin_on_first(&user, call);
	ret = user_command(&user, OPEN_XRCD, request, response);
	if (fd >= 0)
		kernel_sys_close(fd);
	return user_make(&user, ret, response.xrcd_handle);
}

int run_user_close_xrcd(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_close_xrcd request = {
		.xrcd_handle = user_begin_on_first(&user, call)
	};

	return user_request(&user, CLOSE_XRCD, request);
}

int run_user_create_xsrq(struct op_call *call)
{
	struct user_call user;
	const u32 pd = user_begin_on_first(&user, call);
	struct ib_uverbs_create_xsrq request = {
		.user_handle = user_cookie(&user),
		.srq_type = op_has(call, 2) ? IB_SRQT_XRC : IB_SRQT_TM,
		.pd_handle = pd,
		.max_wr = QUEUE_DEPTH,
		.max_num_tags = QUEUE_DEPTH,
		.cq_handle = user_arg(call, 1).id,
		.xrcd_handle = user_optional(call, 2),
	};
	struct ib_uverbs_create_srq_resp response = {};
	int ret;

	choose_events(&user, 3);
	ret = user_command(&user, CREATE_XSRQ, request, response);
	return user_make(&user, ret, response.srq_handle);
}

/* The driver raises a target's events on a QP that has no uobject. */
int run_user_create_xrc_target(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_ex_create_qp request = {
		.user_handle = UNAUDITED_COOKIE,
		.pd_handle = user_begin_on_first(&user, call),
		.qp_type = IB_QPT_XRC_TGT,
	};

	return create_extended_qp(&user, &request);
}

int run_user_open_qp(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_open_qp request = {
		.user_handle = UNAUDITED_COOKIE,
		.pd_handle = user_begin_on_first(&user, call),
		.qpn = user_arg(call, 1).qp_number,
		.qp_type = IB_QPT_XRC_TGT,
	};
	struct ib_uverbs_create_qp_resp response = {};
	int ret = user_command(&user, OPEN_QP, request, response);

	user.made.qp_number = response.qpn;
	user.made.qp_type = IB_QPT_XRC_TGT;
	return user_make(&user, ret, response.qp_handle);
}

int run_user_create_wq(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_ex_create_wq request = {
		.wq_type = IB_WQT_RQ,
		.user_handle = UNAUDITED_COOKIE,
		.pd_handle = user_begin_on_first(&user, call),
		.cq_handle = user_arg(call, 1).id,
		.max_wr = QUEUE_DEPTH,
	};
	struct ib_uverbs_ex_create_wq_resp response = {};
	int ret;

	choose_events(&user, 2);
	ret = user_extended(&user, CREATE_WQ, request, response);
	return user_make(&user, ret, response.wq_handle);
}

int run_user_modify_wq(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_ex_modify_wq request = {
		.wq_handle = user_begin_on_first(&user, call),
		.attr_mask = op_number(call, 1),
		.wq_state = op_number(call, 2),
	};

	return user_extended_request(&user, MODIFY_WQ, request);
}

int run_user_destroy_wq(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_ex_destroy_wq request = {
		.wq_handle = user_begin_on_first(&user, call)
	};
	struct ib_uverbs_ex_destroy_wq_resp response;

	return user_extended(&user, DESTROY_WQ, request, response);
}

int run_user_create_wq_table(struct op_call *call)
{
	struct user_call user;
	const bool has_second = op_has(call, 1);
	/* These are the mask, the logarithm of the size, and the handles. */
	u32 request[] = { 0, has_second, user_begin_on_first(&user, call),
			  has_second ? user_arg(call, 1).id : 0 };
	struct ib_uverbs_ex_create_rwq_ind_table_resp response = {};
	int ret = user_extended(&user, CREATE_RWQ_IND_TBL, request, response);

	return user_make(&user, ret, response.ind_tbl_handle);
}

int run_user_destroy_wq_table(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_ex_destroy_rwq_ind_table request = {
		.ind_tbl_handle = user_begin_on_first(&user, call)
	};

	return user_extended_request(&user, DESTROY_RWQ_IND_TBL, request);
}

int run_user_create_rss_qp(struct op_call *call)
{
	struct user_call user;
	const u32 pd = user_begin_on_first(&user, call);
	struct ib_uverbs_ex_create_qp request = {
		.user_handle = user_cookie(&user),
		.pd_handle = pd,
		.send_cq_handle = user_optional(call, 2),
		.max_send_wr = op_has(call, 2) ? QUEUE_DEPTH : 0,
		.qp_type = IB_QPT_RAW_PACKET,
		.comp_mask = IB_UVERBS_CREATE_QP_MASK_IND_TABLE,
		.rwq_ind_tbl_handle = user_arg(call, 1).id,
	};

	return create_extended_qp(&user, &request);
}

#ifdef CQFUZZ_HAVE_COMP_CNTR
int run_user_create_comp_cntr(struct op_call *call)
{
	struct user_call user;
	u32 handle = 0;
	int ret;

	user_begin_on_first(&user, call);
	ret = user_method(&user, COMP_CNTR, COMP_CNTR_CREATE,
			  ATTR_NEW(CREATE_COMP_CNTR_HANDLE, &handle));
	return user_make(&user, ret, handle);
}

int run_user_use_comp_cntr(struct op_call *call)
{
	struct user_call user;
	const u32 counter = user_begin_on_first(&user, call);
	u64 value;

	if (op_has(call, 1))
		return user_method(&user, QP, QP_ATTACH_COMP_CNTR,
				   ATTR_HANDLE(QP_ATTACH_COMP_CNTR_HANDLE,
					       user_arg(call, 1).id),
				   ATTR_HANDLE(QP_ATTACH_COMP_CNTR_CNTR_HANDLE,
					       counter),
				   ATTR_NUMBER(QP_ATTACH_COMP_CNTR_OP_MASK, u32,
					       op_number(call, 2)));
	return user_method(&user, COMP_CNTR, COMP_CNTR_MODIFY, ATTR_HANDLE(MODIFY_COMP_CNTR_HANDLE, counter), ATTR_NUMBER(MODIFY_COMP_CNTR_ENTRY, u64, 0), ATTR_NUMBER(MODIFY_COMP_CNTR_OP, u64, 0), ATTR_NUMBER(MODIFY_COMP_CNTR_VALUE, u64, 0)) ?:
		       user_method(&user, COMP_CNTR, COMP_CNTR_READ,
				   ATTR_HANDLE(READ_COMP_CNTR_HANDLE, counter),
				   ATTR_NUMBER(READ_COMP_CNTR_ENTRY, u64, 0),
				   ATTR_OUT(READ_COMP_CNTR_RESP_VALUE, value));
}

int run_user_destroy_comp_cntr(struct op_call *call)
{
	struct user_call user;
	const u32 handle = user_begin_on_first(&user, call);

	return user_method(&user, COMP_CNTR, COMP_CNTR_DESTROY,
			   ATTR_HANDLE(DESTROY_COMP_CNTR_HANDLE, handle));
}
#endif
