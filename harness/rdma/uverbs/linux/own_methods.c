// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The commands for which an object has an ioctl() method of its own. */
#include "rdma/uverbs/linux/method.h"

int user_alloc_async_file(struct user_call *user, u32 *fd)
{
	return user_method(user, ASYNC_EVENT, ASYNC_EVENT_ALLOC,
			   ATTR_NEW(ASYNC_EVENT_ALLOC_FD_HANDLE, fd));
}

/* Unlike the command, the method makes no file of events. */
static int get_context_method(struct user_call *user,
			      struct ib_uverbs_get_context_resp *response)
{
	struct user_call second = { .spoil = SPOIL_NOTHING,
				    .made = user->made };
	u64 support;

	return user_method(user, DEVICE, GET_CONTEXT, ATTR_OUT(GET_CONTEXT_NUM_COMP_VECTORS, response->num_comp_vectors), ATTR_OUT(GET_CONTEXT_CORE_SUPPORT, support)) ?:
		       user_alloc_async_file(&second, &response->async_fd);
}

static int query_port_method(struct user_call *user,
			     const struct ib_uverbs_query_port *request)
{
	struct ib_uverbs_query_port_resp_ex response;

	return user_method(user, DEVICE, QUERY_PORT,
			   ATTR_NUMBER(QUERY_PORT_PORT_NUM, u64,
				       request->port_num),
			   ATTR_OUT(QUERY_PORT_RESP, response));
}

#ifdef CQFUZZ_HAVE_DMAH
int user_reg_mr_method(struct user_call *user,
		       const struct ib_uverbs_reg_mr *request, int dmah,
		       struct ib_uverbs_reg_mr_resp *response)
{
	return user_method(
		user, MR, REG_MR, ATTR_NEW(REG_MR_HANDLE, &response->mr_handle),
		ATTR_HANDLE(REG_MR_PD_HANDLE, request->pd_handle),
		ATTR_HANDLE(REG_MR_DMA_HANDLE, dmah, .absent = dmah < 0),
		ATTR_NUMBER(REG_MR_IOVA, u64, request->hca_va),
		ATTR_NUMBER(REG_MR_ADDR, u64, request->start),
		ATTR_NUMBER(REG_MR_LENGTH, u64, request->length),
		ATTR_NUMBER(REG_MR_ACCESS_FLAGS, u32, request->access_flags),
		ATTR_OUT(REG_MR_RESP_LKEY, response->lkey),
		ATTR_OUT(REG_MR_RESP_RKEY, response->rkey));
}
#endif

static int create_cq_method(struct user_call *user,
			    const struct ib_uverbs_ex_create_cq *request,
			    struct ib_uverbs_create_cq_resp *response)
{
	return user_method(
		user, CQ, CQ_CREATE,
		ATTR_NEW(CREATE_CQ_HANDLE, &response->cq_handle),
		ATTR_NUMBER(CREATE_CQ_CQE, u32, request->cqe),
		ATTR_NUMBER(CREATE_CQ_USER_HANDLE, u64, request->user_handle),
		ATTR_NUMBER(CREATE_CQ_COMP_VECTOR, u32, request->comp_vector),
		ATTR_NUMBER(CREATE_CQ_FLAGS, u32, request->flags),
		ATTR_FD(CREATE_CQ_COMP_CHANNEL, request->comp_channel),
		ATTR_FD(CREATE_CQ_EVENT_FD, user->async_fd),
		ATTR_OUT(CREATE_CQ_RESP_CQE, response->cqe));
}

static int create_qp_method(struct user_call *user,
			    const struct ib_uverbs_ex_create_qp *request,
			    struct ib_uverbs_create_qp_resp *response)
{
	const bool is_target = request->qp_type == IB_QPT_XRC_TGT;
	const bool has_table = request->comp_mask &
			       IB_UVERBS_CREATE_QP_MASK_IND_TABLE;
	const bool receives = !is_target && !has_table &&
			      request->qp_type != IB_QPT_XRC_INI;
	const bool sends = !is_target && (!has_table || request->max_send_wr);
	const u32 flags =
		(request->create_flags & ~IB_QP_CREATE_SOURCE_QPN) |
		(request->sq_sig_all ? IB_UVERBS_QP_CREATE_SQ_SIG_ALL : 0);
	struct ib_uverbs_qp_cap cap = { .max_send_wr = request->max_send_wr,
					.max_recv_wr = request->max_recv_wr };

	return user_method(
		user, QP, QP_CREATE,
		ATTR_NEW(CREATE_QP_HANDLE, &response->qp_handle),
		ATTR_HANDLE(CREATE_QP_XRCD_HANDLE, request->pd_handle,
			    .absent = !is_target),
		ATTR_HANDLE(CREATE_QP_PD_HANDLE, request->pd_handle,
			    .absent = is_target),
		ATTR_HANDLE(CREATE_QP_SRQ_HANDLE, request->srq_handle,
			    .absent = !request->is_srq),
		ATTR_HANDLE(CREATE_QP_SEND_CQ_HANDLE, request->send_cq_handle,
			    .absent = !sends),
		ATTR_HANDLE(CREATE_QP_RECV_CQ_HANDLE, request->recv_cq_handle,
			    .absent = !receives),
		ATTR_HANDLE(CREATE_QP_IND_TABLE_HANDLE,
			    request->rwq_ind_tbl_handle, .absent = !has_table),
		ATTR_NUMBER(CREATE_QP_USER_HANDLE, u64, request->user_handle),
		ATTR_IN(CREATE_QP_CAP, cap),
		ATTR_NUMBER(CREATE_QP_TYPE, u64, request->qp_type),
		ATTR_NUMBER(CREATE_QP_FLAGS, u32, flags),
		ATTR_NUMBER(CREATE_QP_SOURCE_QPN, u32, request->source_qpn,
			    .absent = !(request->create_flags &
					IB_QP_CREATE_SOURCE_QPN)),
		ATTR_FD(CREATE_QP_EVENT_FD, user->async_fd),
		ATTR_OUT(CREATE_QP_RESP_CAP, cap),
		ATTR_OUT(CREATE_QP_RESP_QP_NUM, response->qpn));
}

static int create_srq_method(struct user_call *user,
			     const struct ib_uverbs_create_xsrq *request,
			     struct ib_uverbs_create_srq_resp *response)
{
	const u32 type = request->srq_type;

	return user_method(
		user, SRQ, SRQ_CREATE,
		ATTR_NEW(CREATE_SRQ_HANDLE, &response->srq_handle),
		ATTR_HANDLE(CREATE_SRQ_PD_HANDLE, request->pd_handle),
		ATTR_NUMBER(CREATE_SRQ_TYPE, u64, type),
		ATTR_NUMBER(CREATE_SRQ_USER_HANDLE, u64, request->user_handle),
		ATTR_NUMBER(CREATE_SRQ_MAX_WR, u32, request->max_wr),
		ATTR_NUMBER(CREATE_SRQ_MAX_SGE, u32, request->max_sge),
		ATTR_NUMBER(CREATE_SRQ_LIMIT, u32, request->srq_limit),
		ATTR_HANDLE(CREATE_SRQ_XRCD_HANDLE, request->xrcd_handle,
			    .absent = type != IB_SRQT_XRC),
		ATTR_HANDLE(CREATE_SRQ_CQ_HANDLE, request->cq_handle,
			    .absent = type == IB_SRQT_BASIC),
		ATTR_NUMBER(CREATE_SRQ_MAX_NUM_TAGS, u32, request->max_num_tags,
			    .absent = type != IB_SRQT_TM),
		ATTR_FD(CREATE_SRQ_EVENT_FD, user->async_fd),
		ATTR_OUT(CREATE_SRQ_RESP_MAX_WR, response->max_wr),
		ATTR_OUT(CREATE_SRQ_RESP_MAX_SGE, response->max_sge),
		ATTR_OUT(CREATE_SRQ_RESP_SRQ_NUM, response->srqn));
}

static int create_wq_method(struct user_call *user,
			    const struct ib_uverbs_ex_create_wq *request,
			    struct ib_uverbs_ex_create_wq_resp *response)
{
	return user_method(
		user, WQ, WQ_CREATE,
		ATTR_NEW(CREATE_WQ_HANDLE, &response->wq_handle),
		ATTR_HANDLE(CREATE_WQ_PD_HANDLE, request->pd_handle),
		ATTR_HANDLE(CREATE_WQ_CQ_HANDLE, request->cq_handle),
		ATTR_NUMBER(CREATE_WQ_TYPE, u64, request->wq_type),
		ATTR_NUMBER(CREATE_WQ_USER_HANDLE, u64, request->user_handle),
		ATTR_NUMBER(CREATE_WQ_MAX_WR, u32, request->max_wr),
		ATTR_NUMBER(CREATE_WQ_MAX_SGE, u32, request->max_sge),
		ATTR_NUMBER(CREATE_WQ_FLAGS, u32, request->create_flags),
		ATTR_FD(CREATE_WQ_EVENT_FD, user->async_fd),
		ATTR_OUT(CREATE_WQ_RESP_MAX_WR, response->max_wr),
		ATTR_OUT(CREATE_WQ_RESP_MAX_SGE, response->max_sge),
		ATTR_OUT(CREATE_WQ_RESP_WQ_NUM, response->wqn));
}

/* The older form of each create command is a part of the newer one. */
static int create_old_cq(struct user_call *user,
			 const struct ib_uverbs_create_cq *old, void *response)
{
	const struct ib_uverbs_ex_create_cq request = {
		.user_handle = old->user_handle,
		.cqe = old->cqe,
		.comp_vector = old->comp_vector,
		.comp_channel = old->comp_channel,
	};

	return create_cq_method(user, &request, response);
}

static int create_old_qp(struct user_call *user,
			 const struct ib_uverbs_create_qp *old, void *response)
{
	struct ib_uverbs_ex_create_qp request = {};

	memcpy(&request, (const u8 *)old + sizeof(old->response),
	       sizeof(*old) - sizeof(old->response));
	return create_qp_method(user, &request, response);
}

static int create_old_srq(struct user_call *user,
			  const struct ib_uverbs_create_srq *old,
			  void *response)
{
	const struct ib_uverbs_create_xsrq request = {
		.user_handle = old->user_handle,
		.pd_handle = old->pd_handle,
		.max_wr = old->max_wr,
		.max_sge = old->max_sge,
		.srq_limit = old->srq_limit,
	};

	return create_srq_method(user, &request, response);
}

#define DESTROY(number, object, request, member, size)                      \
	{ number, UVERBS_OBJECT_##object, UVERBS_METHOD_##object##_DESTROY, \
	  offsetof(struct ib_uverbs_##request, member), size }

/* Each takes the handle as attribute 0, and puts any response in attribute 1. */
static const struct destroy_method {
	u32 command;
	u16 object, method;
	u16 handle_offset, response_size;
} destroy_methods[] = {
	DESTROY(IB_USER_VERBS_CMD_DEALLOC_PD, PD, dealloc_pd, pd_handle, 0),
	DESTROY(IB_USER_VERBS_CMD_DEREG_MR, MR, dereg_mr, mr_handle, 0),
	DESTROY(IB_USER_VERBS_CMD_DEALLOC_MW, MW, dealloc_mw, mw_handle, 0),
	DESTROY(IB_USER_VERBS_CMD_DESTROY_AH, AH, destroy_ah, ah_handle, 0),
	DESTROY(IB_USER_VERBS_CMD_CLOSE_XRCD, XRCD, close_xrcd, xrcd_handle, 0),
	DESTROY(IB_USER_VERBS_CMD_DESTROY_CQ, CQ, destroy_cq, cq_handle, 8),
	DESTROY(IB_USER_VERBS_CMD_DESTROY_QP, QP, destroy_qp, qp_handle, 4),
	DESTROY(IB_USER_VERBS_CMD_DESTROY_SRQ, SRQ, destroy_srq, srq_handle, 4),
	DESTROY(EXTENDED(DESTROY_WQ), WQ, ex_destroy_wq, wq_handle, 4),
	DESTROY(EXTENDED(DESTROY_FLOW), FLOW, destroy_flow, flow_handle, 0),
	DESTROY(EXTENDED(DESTROY_RWQ_IND_TBL), RWQ_IND_TBL,
		ex_destroy_rwq_ind_table, ind_tbl_handle, 0),
};

static int call_destroy(struct user_call *user,
			const struct destroy_method *how,
			const struct user_command *command)
{
	const struct method_attr attrs[] = {
		{ .id = 0,
		  .kind = ATTR_IS_HANDLE,
		  .value = *(u32 *)(command->request + how->handle_offset) },
		{ .id = 1,
		  .kind = ATTR_IS_OUTPUT,
		  .size = how->response_size,
		  .data = command->response },
	};

	return user_ioctl(user, how->object, how->method, attrs,
			  how->response_size ? 2 : 1);
}

bool user_try_own_method(struct user_call *user,
			 const struct user_command *command, int *ret)
{
	void *request = command->request, *response = command->response;

	for (unsigned int i = 0; i < ARRAY_SIZE(destroy_methods); i++) {
		if (destroy_methods[i].command != command->number)
			continue;
		*ret = call_destroy(user, &destroy_methods[i], command);
		return true;
	}
	switch (command->number) {
	case IB_USER_VERBS_CMD_GET_CONTEXT:
		*ret = get_context_method(user, response);
		return true;
	case IB_USER_VERBS_CMD_QUERY_PORT:
		*ret = query_port_method(user, request);
		return true;
#ifdef CQFUZZ_HAVE_DMAH
	case IB_USER_VERBS_CMD_REG_MR:
		*ret = user_reg_mr_method(user, request, -1, response);
		return true;
#endif
	case IB_USER_VERBS_CMD_CREATE_CQ:
		*ret = create_old_cq(user, request, response);
		return true;
	case EXTENDED(CREATE_CQ):
		*ret = create_cq_method(user, request, response);
		return true;
	case IB_USER_VERBS_CMD_CREATE_QP:
		*ret = create_old_qp(user, request, response);
		return true;
	case EXTENDED(CREATE_QP):
		*ret = create_qp_method(user, request, response);
		return true;
	case IB_USER_VERBS_CMD_CREATE_SRQ:
		*ret = create_old_srq(user, request, response);
		return true;
	case IB_USER_VERBS_CMD_CREATE_XSRQ:
		*ret = create_srq_method(user, request, response);
		return true;
	case EXTENDED(CREATE_WQ):
		*ret = create_wq_method(user, request, response);
		return true;
	default:
		return false;
	}
}
