// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The operations of user space on single objects. */
#include "files.h"

#include <poll.h>

#define PAGE 4096UL

/* The last page is a hole, as it is in the simulator. */
static char *pages_to_register(void)
{
	static char *start;

	if (!start) {
		start = mmap(NULL, 9 * PAGE, PROT_NONE,
			     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
		mprotect(start, 8 * PAGE, PROT_READ | PROT_WRITE);
	}
	return start;
}

#define MR_ACCESS (IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_MW_BIND)

static int op_open(struct ibv_context **made)
{
	const int ret = open_device(made);

	/* There is no file to open. */
	return ret == -ENODEV ? -ENOENT : ret;
}

static int op_close(struct ibv_context *ctx)
{
	return close_device(ctx);
}

static int op_exit(void)
{
	return close_files();
}

static int op_user_query_device(struct ibv_context *ctx)
{
	struct ibv_device_attr attr;

	return -ibv_query_device(ctx, &attr);
}

static int op_user_query_port(struct ibv_context *ctx, int port)
{
	struct ibv_port_attr attr;

	return -ibv_query_port(ctx, port, &attr);
}

static int op_user_alloc_pd(struct ibv_pd **made, struct ibv_context *ctx)
{
	return MADE(made, ibv_alloc_pd(ctx));
}

static int op_user_dealloc_pd(struct ibv_pd *pd)
{
	return -ibv_dealloc_pd(pd);
}

static int op_user_reg_mr(struct ibv_mr **made, struct ibv_pd *pd, int pages)
{
	return MADE(made, ibv_reg_mr(pd, pages_to_register(), pages * PAGE,
				     MR_ACCESS));
}

static int op_user_rereg_mr(struct ibv_mr *mr, struct ibv_pd *pd, int flags,
			    int pages)
{
	return CHECKED(ibv_rereg_mr(
		mr, flags, pd ?: mr->pd, pages_to_register(), pages * PAGE,
		flags & IBV_REREG_MR_CHANGE_ACCESS ? MR_ACCESS : 0));
}

static int op_user_dereg_mr(struct ibv_mr *mr)
{
	return -ibv_dereg_mr(mr);
}

static int op_user_alloc_mw(struct ibv_mw **made, struct ibv_pd *pd, int type)
{
	return MADE(made, ibv_alloc_mw(pd, type));
}

static int op_user_dealloc_mw(struct ibv_mw *mw)
{
	return -ibv_dealloc_mw(mw);
}

static int op_create_channel(struct ibv_comp_channel **made,
			     struct ibv_context *ctx)
{
	return MADE(made, ibv_create_comp_channel(ctx));
}

static int op_close_channel(struct ibv_comp_channel *channel)
{
	return CHECKED(close(channel->fd));
}

static int op_close_async_file(struct ibv_context *ctx)
{
	return CHECKED(close(ctx->async_fd));
}

static int op_user_create_cq(struct ibv_cq **made, struct ibv_context *ctx,
			     struct ibv_comp_channel *channel, int cqe,
			     int vector)
{
	return MADE(made, ibv_create_cq(ctx, cqe, NULL, channel, vector));
}

static int op_user_create_cq_ex(struct ibv_cq **made, struct ibv_context *ctx,
				struct ibv_comp_channel *channel)
{
	return op_user_create_cq(made, ctx, channel, 8, 0);
}

static int op_user_resize_cq(struct ibv_cq *cq, int cqe)
{
	return -ibv_resize_cq(cq, cqe);
}

enum {
	ON_NEXT,
	ON_SOLICITED,
};

static int op_user_arm_cq(struct ibv_cq *cq, int on)
{
	return -ibv_req_notify_cq(cq, on);
}

static int op_user_destroy_cq(struct ibv_cq *cq)
{
	return -ibv_destroy_cq(cq);
}

static int op_user_create_srq(struct ibv_srq **made, struct ibv_pd *pd)
{
	struct ibv_srq_init_attr attr = { .attr.max_wr = 4 };

	return MADE(made, ibv_create_srq(pd, &attr));
}

static int op_user_query_srq(struct ibv_srq *srq)
{
	struct ibv_srq_attr attr;

	return -ibv_query_srq(srq, &attr);
}

static int op_user_modify_srq(struct ibv_srq *srq, int limit)
{
	struct ibv_srq_attr attr = { .srq_limit = limit };

	return -ibv_modify_srq(srq, &attr, IBV_SRQ_LIMIT);
}

static int op_user_destroy_srq(struct ibv_srq *srq)
{
	return -ibv_destroy_srq(srq);
}

enum {
	SIGNAL_REQUESTED,
	SIGNAL_ALL,
};

static int op_user_create_qp(struct ibv_qp **made, struct ibv_pd *pd,
			     struct ibv_cq *send_cq, struct ibv_cq *recv_cq,
			     struct ibv_srq *srq, int signal)
{
	struct ibv_qp_init_attr attr = { .send_cq = send_cq,
					 .recv_cq = recv_cq ?: send_cq,
					 .srq = srq,
					 .cap = { 4, 4 },
					 .qp_type = IBV_QPT_RC,
					 .sq_sig_all = signal };

	return MADE(made, ibv_create_qp(pd, &attr));
}

static int op_user_create_qp_ex(struct ibv_qp **made, struct ibv_pd *pd,
				struct ibv_cq *cq, int type)
{
	struct ibv_qp_init_attr attr = {
		.send_cq = cq, .recv_cq = cq, .cap = { 4, 4 }, .qp_type = type
	};

	return MADE(made, ibv_create_qp(pd, &attr));
}

#define STATE_ERROR IBV_QPS_ERR
#define STATE_READY IBV_QPS_RTS
#define STATE_INVALID (IBV_QPS_ERR + 1)

static int op_user_modify_qp(struct ibv_qp *qp, int state)
{
	struct ibv_qp_attr attr = { .qp_state = state };

	return -ibv_modify_qp(qp, &attr, IBV_QP_STATE);
}

/* No machine has this address. */
static struct ibv_ah_attr stranger(int global)
{
	return (struct ibv_ah_attr){
		.grh = { .dgid.raw = { 0xfe, 0x80, [15] = 2 }, .hop_limit = 1 },
		.dlid = 2,
		.is_global = global,
		.port_num = 1
	};
}

static int op_user_move_qp(struct ibv_qp *qp, int to)
{
	struct ibv_qp_attr attr = { .qp_state = to,
				    .port_num = 1,
				    .path_mtu = IBV_MTU_1024,
				    .qkey = 0x1234,
				    .dest_qp_num = 2,
				    .timeout = 14,
				    .retry_cnt = 7,
				    .rnr_retry = 7,
				    .max_rd_atomic = 1,
				    .max_dest_rd_atomic = 1,
				    .ah_attr = stranger(false) };

	return -ibv_modify_qp(qp, &attr, needed_for(to, qp->qp_type));
}

static int op_user_connect_qp(struct ibv_qp *qp)
{
	return op_user_move_qp(qp, IBV_QPS_INIT)	?:
		       op_user_move_qp(qp, IBV_QPS_RTR) ?:
		       op_user_move_qp(qp, IBV_QPS_RTS);
}

static int op_user_query_qp(struct ibv_qp *qp)
{
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;

	return -ibv_query_qp(qp, &attr, IBV_QP_STATE, &init);
}

static int op_user_destroy_qp(struct ibv_qp *qp)
{
	return -ibv_destroy_qp(qp);
}

static int op_user_create_ah(struct ibv_ah **made, struct ibv_pd *pd,
			     int global)
{
	struct ibv_ah_attr attr = stranger(global);

	return MADE(made, ibv_create_ah(pd, &attr));
}

static int op_user_destroy_ah(struct ibv_ah *ah)
{
	return -ibv_destroy_ah(ah);
}

/* The third is no multicast address. */
static const union ibv_gid groups[] = { { .raw = { 0xff } },
					{ .raw = { 0xff, [15] = 1 } },
					{ .raw = { [15] = 2 } } };

static int op_user_attach_mcast(struct ibv_qp *qp, int group)
{
	return -ibv_attach_mcast(qp, &groups[group], 0xc001);
}

static int op_user_detach_mcast(struct ibv_qp *qp, int group)
{
	return -ibv_detach_mcast(qp, &groups[group], 0xc001);
}

/* The simulator ends a wait with a signal once nothing else can happen. */
static int poll_file(int file, int wait)
{
	struct pollfd entry = { file, POLLIN };

	return poll(&entry, 1, wait ? 1000 : 0) ? entry.revents :
	       wait				? -EINTR :
						  0;
}

static int read_event(int file, int mode)
{
	char event[16];

	if (mode == MODE_BLOCKING && poll_file(file, true) < 0)
		return -EINTR;
	fcntl(file, F_SETFL, O_NONBLOCK);
	return (int)read(file, event, sizeof(event)) < 0 ? -errno :
							   (int)sizeof(event);
}

static int op_read_events(struct ibv_comp_channel *channel, int mode)
{
	return read_event(channel->fd, mode);
}

static int op_read_async_events(struct ibv_context *ctx, int mode)
{
	return read_event(ctx->async_fd, mode);
}

static int op_poll_events(struct ibv_comp_channel *channel, int wait)
{
	return poll_file(channel->fd, wait);
}

static int op_poll_async_events(struct ibv_context *ctx, int wait)
{
	return poll_file(ctx->async_fd, wait);
}
