// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/cm/linux/model/user_qp.h"

#include "kernel/syscall.h"
#include "rdma/uverbs/uverbs.h"
#include "sim/sim.h"

static struct user_call call_on(int file)
{
	return (struct user_call){ .udata_mode = UDATA_USUAL,
				   .spoil = SPOIL_NOTHING,
				   .made.file = file };
}

static int get_context(struct user_call *user)
{
	struct ib_uverbs_get_context_resp response = {};
	struct ib_uverbs_get_context request = {};
	const uint64_t began = sim_now();
	int ret;

	user_audit_expect_strangers();
	user_audit_begin_file(STREAM_ASYNC);
	ret = user_command(user, GET_CONTEXT, request, response);
	user_audit_end_file(STREAM_ASYNC, began, user->made.file,
			    ret ? NO_DESCRIPTOR : (int)response.async_fd);
	return ret;
}

static int create_in(struct cm_user_qp *qp, struct user_call *user,
		     enum ib_qp_type type)
{
	struct ib_uverbs_alloc_pd alloc_pd = {};
	struct ib_uverbs_create_cq create_cq = {
		.user_handle = UNAUDITED_COOKIE,
		.cqe = 2 * QUEUE_DEPTH,
		.comp_channel = NO_DESCRIPTOR,
	};
	struct ib_uverbs_create_qp create_qp = {
		.user_handle = UNAUDITED_COOKIE,
		.max_send_wr = QUEUE_DEPTH,
		.max_recv_wr = QUEUE_DEPTH,
		.qp_type = type,
	};
	struct ib_uverbs_alloc_pd_resp pd;
	struct ib_uverbs_create_cq_resp cq;
	struct ib_uverbs_create_qp_resp made;
	int ret;

	ret = user_command(user, ALLOC_PD, alloc_pd, pd);
	if (!ret)
		ret = user_command(user, CREATE_CQ, create_cq, cq);
	if (ret)
		return ret;
	create_qp.pd_handle = pd.pd_handle;
	create_qp.send_cq_handle = cq.cq_handle;
	create_qp.recv_cq_handle = cq.cq_handle;
	ret = user_command(user, CREATE_QP, create_qp, made);
	if (ret)
		return ret;
	qp->number = made.qpn;
	qp->file = user->made.file;
	qp->handle = made.qp_handle;
	return 0;
}

int cm_user_qp_create(struct cm_user_qp *qp, enum ib_qp_type type)
{
	const int file = kernel_sys_open("uverbs0", O_RDWR);
	struct user_call user = call_on(file);

	if (file < 0)
		return file;
	return get_context(&user) ?: create_in(qp, &user, type);
}

int cm_user_qp_destroy(const struct cm_user_qp *qp)
{
	struct ib_uverbs_destroy_qp request = { .qp_handle = qp->handle };
	struct ib_uverbs_destroy_qp_resp response;
	struct user_call user = call_on(qp->file);

	return user_command(&user, DESTROY_QP, request, response);
}
