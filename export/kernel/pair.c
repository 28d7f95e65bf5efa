// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Two connected QPs of a kernel consumer, and their traffic. */
#include "rxe.h"

#define DEPTH 15
#define ROOM 4096

/* An object is NULL before it is made, and once it is destroyed. */
struct pair {
	struct record record;
	struct ib_pd *pd;
	struct ib_cq *cq;
	struct ib_srq *srq;
	struct ib_qp *qps[2];
	struct ib_mr *window;
	struct ib_ah *ahs[2];
	/* This has a value for every attribute of its QPs. */
	struct ib_qp_attr attr;
	enum ib_qp_state states[2];
	u32 numbers[2], window_key;
	bool is_member[2][2];
	int path;
	u8 *large_buffer;
	/* Software drivers take a virtual address for a DMA address. */
	u8 buffer[3 * ROOM] __aligned(ROOM);
};

enum {
	SIDE_A,
	SIDE_B,
};

#define KEEP(member, object)                      \
	({                                        \
		typeof(member) __made = (object); \
		if (!IS_ERR(__made))              \
			(member) = __made;        \
		PTR_ERR_OR_ZERO(__made);          \
	})

static int step_to(struct pair *pair, int side, enum ib_qp_state state)
{
	struct ib_qp_attr attr = pair->attr;
	int mask, ret;

	if (!pair->qps[side])
		return -ENOENT;
	mask = needed_for(state, pair->qps[side]->qp_type);
	attr.qp_state = state;
	attr.dest_qp_num = pair->numbers[!side];
	if (state == IB_QPS_RTS && pair->states[side] >= IB_QPS_RTS)
		mask = IB_QP_STATE;
	if (state == IB_QPS_SQD && pair->states[side] == IB_QPS_RTS)
		mask |= IB_QP_EN_SQD_ASYNC_NOTIFY;
	ret = ib_modify_qp(pair->qps[side], &attr, mask & OWN_ATTRIBUTES);
	if (!ret)
		pair->states[side] = state;
	return ret;
}

#define TO_RECONNECT (-1)

static int op_move_qp(struct pair *pair, int side, int to)
{
	const enum ib_qp_state goal = to == TO_RECONNECT ? IB_QPS_RTS : to;
	const enum ib_qp_state *now = &pair->states[side];
	int ret = 0;

	if (goal == IB_QPS_RESET || goal == IB_QPS_ERR)
		return step_to(pair, side, goal);
	if (to == TO_RECONNECT || *now == IB_QPS_ERR ||
	    (goal < IB_QPS_RTS && *now >= goal))
		ret = step_to(pair, side, IB_QPS_RESET);
	for (enum ib_qp_state next = *now + 1; next < goal && !ret; next++)
		ret = step_to(pair, side, next);
	return ret ?: step_to(pair, side, goal);
}

/* A long buffer has two segments. Returns their number. */
static int split(struct ib_sge segments[2], const struct pair *pair,
		 const u8 *buffer, u32 size)
{
	const u32 first = size > 64 ? size / 3 : size;

	segments[0] = (struct ib_sge){ (uintptr_t)buffer, first,
				       pair->pd->local_dma_lkey };
	segments[1] = (struct ib_sge){ (uintptr_t)buffer + first, size - first,
				       pair->pd->local_dma_lkey };
	return !!size + (size > first);
}

enum {
	ROOM_AMPLE,
	ROOM_TIGHT,
	ROOM_BAD_KEY,
};

static int op_post_buffers(struct pair *pair, int side, int count, int room)
{
	struct ib_sge segments[2];
	struct ib_recv_wr wr = { .sg_list = segments };
	int ret = 0;

	if (!pair->pd || !(pair->srq || pair->qps[side]))
		return -ENOENT;
	wr.num_sge = split(segments, pair, pair->buffer + ROOM,
			   room == ROOM_TIGHT ? 64 : ROOM);
	segments[0].lkey = segments[1].lkey ^= room == ROOM_BAD_KEY;
	while (count-- && !ret)
		ret = pair->srq ? ib_post_srq_recv(pair->srq, &wr, NULL) :
				  ib_post_recv(pair->qps[side], &wr, NULL);
	return ret;
}

static union ib_gid group_of(const struct pair *pair, int group)
{
	if (pair->path == PATH_IPV6)
		return (union ib_gid){ .raw = { 0xff,
						0x0e, [15] = group + 1 } };
	return (union ib_gid){
		.raw = { [10] = 0xff, 0xff, 239, 0, 0, group + 1 }
	};
}

static int op_join_group(struct pair *pair, int side, int group)
{
	union ib_gid gid = group_of(pair, group);
	int ret;

	if (!pair->qps[side])
		return -ENOENT;
	ret = ib_attach_mcast(pair->qps[side], &gid, 0);
	pair->is_member[side][group] = !ret;
	return ret;
}

static int op_leave_group(struct pair *pair, int side, int group)
{
	union ib_gid gid = group_of(pair, group);

	if (!xchg(&pair->is_member[side][group], false))
		return -EINVAL;
	return ib_detach_mcast(pair->qps[side], &gid, 0);
}

/* Each part may depend on those after it. */
enum {
	PART_A,
	PART_B,
	PART_WINDOW,
	PART_AH,
	PART_GROUP_AH,
	PART_SRQ,
	PART_CQ,
	PART_PD,
};

#define DROP(member, function, ...) \
	((member) ? function(xchg(&(member), NULL), __VA_ARGS__) : 0)

static int op_destroy_part(struct pair *pair, int part)
{
	switch (part) {
	case PART_WINDOW:
		return DROP(pair->window, ib_dereg_mr_user, NULL);
	case PART_AH:
	case PART_GROUP_AH:
		return DROP(pair->ahs[part - PART_AH], rdma_destroy_ah_user, 0,
			    NULL);
	case PART_SRQ:
		return DROP(pair->srq, ib_destroy_srq_user, NULL);
	case PART_CQ:
		return DROP(pair->cq, ib_destroy_cq_user, NULL);
	case PART_PD:
		return DROP(pair->pd, ib_dealloc_pd_user, NULL);
	default:
		op_leave_group(pair, part, 0);
		op_leave_group(pair, part, 1);
		return DROP(pair->qps[part], ib_destroy_qp_user, NULL);
	}
}

static int destroy_pair(struct record *record)
{
	struct pair *pair = container_of(record, struct pair, record);
	int ret = 0;

	if (pair->qps[SIDE_A] || pair->qps[SIDE_B])
		PART_QPS(pair->qps[SIDE_A] ?: pair->qps[SIDE_B]);
	for (int part = PART_A; part <= PART_PD && !ret; part++)
		ret = op_destroy_part(pair, part);
	if (!ret)
		kfree(xchg(&pair->large_buffer, NULL));
	return ret;
}

static int op_destroy_pair(struct pair *pair)
{
	return destroy(&pair->record);
}

static void ignore_completion(struct ib_cq *cq, void *context)
{
}

static void ignore_event(struct ib_event *event, void *context)
{
}

static int create_objects(struct pair *pair, int type, bool has_srq, int cqe)
{
	struct ib_srq_init_attr srq = { .event_handler = ignore_event,
					.attr = { DEPTH, 2 } };
	const struct ib_cq_init_attr cq = { .cqe = cqe };
	int ret = KEEP(pair->pd, ib_alloc_pd(device, IB_PD_UNSAFE_GLOBAL_RKEY));

	if (!ret)
		ret = KEEP(pair->cq, ib_create_cq(device, ignore_completion,
						  ignore_event, NULL, &cq));
	if (!ret && has_srq)
		ret = KEEP(pair->srq, ib_create_srq(pair->pd, &srq));
	if (!ret && type == IB_QPT_UD)
		ret = KEEP(pair->ahs[0],
			   rdma_create_ah(pair->pd, &pair->attr.ah_attr,
					  RDMA_CREATE_AH_SLEEPABLE));
	for (int side = SIDE_B; side >= SIDE_A && !ret; side--) {
		struct ib_qp_init_attr qp = { .event_handler = ignore_event,
					      .send_cq = pair->cq,
					      .recv_cq = pair->cq,
					      .srq = pair->srq,
					      .cap = { DEPTH, DEPTH, 2, 2, 64 },
					      .sq_sig_type = IB_SIGNAL_REQ_WR,
					      .qp_type = type };

		ret = KEEP(pair->qps[side], ib_create_qp(pair->pd, &qp));
		pair->numbers[side] = ret ? 0 : pair->qps[side]->qp_num;
	}
	return ret;
}

enum {
	SRQ_NO,
	SRQ_YES,
};

#define MTU_256 IB_MTU_256
#define MTU_512 IB_MTU_512
#define MTU_1024 IB_MTU_1024

#define PATIENCE_USUAL ((struct patience){ 14, 2, 18 })

#define PATIENCE_SHORT ((struct patience){ 8, 6, 1 })

#define PATIENCE_LONG ((struct patience){ 0, 6, 0 })

#define PATIENCE_NONE ((struct patience){ 8, 0, 1 })

#define STATE_RESET IB_QPS_RESET
#define STATE_INIT IB_QPS_INIT
#define STATE_RTR IB_QPS_RTR
#define STATE_RTS IB_QPS_RTS

#define CQ_AMPLE (4 * DEPTH)
#define CQ_TIGHT 1

static int op_create_pair(struct pair **made, int type, int path, int receives,
			  int srq, int mtu, struct patience patience, int state,
			  int cq)
{
	struct pair *pair = *made = new_record(sizeof(*pair));
	int ret;

	pair->record.destroy = destroy_pair;
	pair->path = path;
	pair->attr = qp_attributes(mtu, patience);
	ret = find_address(path, &pair->attr.ah_attr) ?:
		      create_objects(pair, type, srq, cq);
	for (int side = SIDE_A; side <= SIDE_B && !ret && state != STATE_RESET;
	     side++) {
		ret = op_move_qp(pair, side,
				 state == STATE_RTS ? LAST_OWN_STATE : state);
		if (!ret)
			op_post_buffers(pair, side, receives, ROOM_AMPLE);
	}
	if (!ret && state == STATE_RTS) {
		pair->states[SIDE_A] = pair->states[SIDE_B] = IB_QPS_RTS;
		ret = JOIN_QPS(pair->qps[SIDE_A], pair->qps[SIDE_B],
			       path == PATH_IPV6);
	}
	if (ret)
		destroy(&pair->record);
	return ret;
}

#define SET_DEST_RD_ATOMIC IB_QP_MAX_DEST_RD_ATOMIC
#define SET_RD_ATOMIC IB_QP_MAX_QP_RD_ATOMIC
#define SET_ACCESS IB_QP_ACCESS_FLAGS
#define SET_MTU IB_QP_PATH_MTU
#define SET_TIMEOUT IB_QP_TIMEOUT
#define SET_RETRIES (IB_QP_RETRY_CNT | IB_QP_RNR_RETRY)
#define SET_RNR_TIMER IB_QP_MIN_RNR_TIMER
#define SET_SEND_PSN IB_QP_SQ_PSN
#define SET_RECEIVE_PSN IB_QP_RQ_PSN
#define SET_PATH IB_QP_AV
#define SET_QKEY IB_QP_QKEY

/* The mask picks one of these values. */
static int op_tune_qp(struct pair *pair, int side, int set, int to)
{
	struct ib_qp_attr attr = {
		.qp_state = pair->states[side],
		.max_dest_rd_atomic = to,
		.max_rd_atomic = to,
		.qp_access_flags = to * IB_ACCESS_REMOTE_WRITE,
		.path_mtu = IB_MTU_256 + to % 5,
		.timeout = 2 * to,
		.retry_cnt = to,
		.rnr_retry = to,
		.min_rnr_timer = to,
		.sq_psn = to,
		.rq_psn = to,
		.qkey = QKEY + to,
	};

	if (!pair->qps[side])
		return -ENOENT;
	if (set == SET_PATH && find_address(to % 3, &attr.ah_attr))
		return -EADDRNOTAVAIL;
	return ib_modify_qp(pair->qps[side], &attr, set | IB_QP_STATE);
}

static int op_query_pair(struct pair *pair, int side)
{
	struct ib_qp_init_attr init = {};
	struct ib_qp_attr attr = {};
	struct ib_srq_attr srq;

	if (pair->srq)
		ib_query_srq(pair->srq, &srq);
	if (!pair->qps[side])
		return -ENOENT;
	return ib_query_qp(pair->qps[side], &attr, IB_QP_STATE, &init) ?:
		       (int)attr.qp_state;
}

static int op_modify_pair_srq(struct pair *pair, int size, int limit)
{
	struct ib_srq_attr attr = { .max_wr = size, .srq_limit = limit };

	if (!pair->srq)
		return -ENOENT;
	return ib_modify_srq(pair->srq, &attr,
			     (size ? IB_SRQ_MAX_WR : 0) |
				     (limit ? IB_SRQ_LIMIT : 0));
}

/* A UD QP can do the first two, and a UC QP the first five. */
enum {
	DO_SEND,
	DO_SEND_IMM,
	DO_WRITE,
	DO_WRITE_IMM,
	DO_INVALIDATE,
	DO_SEND_INV,
	DO_READ,
	DO_COMPARE_SWAP,
	DO_FETCH_ADD,
};

#define FLAG_NONE IB_SEND_SIGNALED
#define FLAG_UNSIGNALLED 0
#define FLAG_INLINE (IB_SEND_SIGNALED | IB_SEND_INLINE)
#define FLAG_FENCE (IB_SEND_SIGNALED | IB_SEND_FENCE)
#define FLAG_SOLICITED (IB_SEND_SIGNALED | IB_SEND_SOLICITED)

/* A request goes to the region or the QP, or else to the window or a group. */
enum {
	VIA_DIRECT,
	VIA_INDIRECT,
};

enum {
	FLAW_NONE,
	FLAW_LOCAL_KEY,
	FLAW_REMOTE_KEY,
	FLAW_RANGE,
	FLAW_ALIGNMENT,
	FLAW_OPCODE,
};

union request {
	struct ib_send_wr send;
	struct ib_rdma_wr rdma;
	struct ib_atomic_wr atomic;
	struct ib_ud_wr datagram;
};

static int aim_datagram(struct pair *pair, int side, int via,
			struct ib_ud_wr *wr)
{
	struct rdma_ah_attr address = pair->attr.ah_attr;
	int ret = 0;

	address.grh.dgid = group_of(pair, 0);
	if (!pair->ahs[via])
		ret = KEEP(pair->ahs[via],
			   rdma_create_ah(pair->pd, &address, 0));
	wr->ah = pair->ahs[via];
	wr->remote_qpn = via == VIA_INDIRECT ? IB_MULTICAST_QPN :
					       pair->numbers[!side];
	return ret;
}

static int op_post_work(struct pair *pair, int side, int do_, int size,
			int count, int flag, int via, int flaw)
{
	static const enum ib_wr_opcode opcodes[] = {
		IB_WR_SEND,
		IB_WR_SEND_WITH_IMM,
		IB_WR_RDMA_WRITE,
		IB_WR_RDMA_WRITE_WITH_IMM,
		IB_WR_LOCAL_INV,
		IB_WR_SEND_WITH_INV,
		IB_WR_RDMA_READ,
		IB_WR_ATOMIC_CMP_AND_SWP,
		IB_WR_ATOMIC_FETCH_AND_ADD,
	};
	const u64 address = (uintptr_t)pair->buffer + ROOM +
			    (flaw == FLAW_RANGE) * ROOM -
			    (flaw == FLAW_ALIGNMENT);
	enum ib_qp_type type;
	struct ib_sge segments[2];
	union request wr = { .send = { .sg_list = segments,
				       .send_flags = flag } };
	int ret = 0;
	u32 key;

	if (!pair->qps[side])
		return -ENOENT;
	type = pair->qps[side]->qp_type;
	key = pair->pd->unsafe_global_rkey;
	if (flaw != FLAW_OPCODE && type != IB_QPT_RC)
		do_ %= type == IB_QPT_UD ? DO_WRITE : DO_SEND_INV;
	if (do_ >= DO_COMPARE_SWAP)
		size = 8;
	if (pair->window_key &&
	    (via == VIA_INDIRECT || do_ == DO_INVALIDATE || do_ == DO_SEND_INV))
		key = pair->window_key;
	wr.send.opcode = opcodes[do_];
	wr.send.num_sge = split(segments, pair, pair->buffer,
				flag == FLAG_INLINE ? min(size, 64) : size);
	segments[0].lkey ^= flaw == FLAW_LOCAL_KEY;
	wr.send.ex.invalidate_rkey = key ^= flaw == FLAW_REMOTE_KEY;
	if (type == IB_QPT_UD) {
		wr.datagram = (struct ib_ud_wr){
			wr.send, .remote_qkey = QKEY ^ (flaw == FLAW_REMOTE_KEY)
		};
		ret = aim_datagram(pair, side, via, &wr.datagram);
	} else if (do_ >= DO_COMPARE_SWAP) {
		wr.atomic = (struct ib_atomic_wr){ wr.send, address,
						   .rkey = key };
	} else {
		wr.rdma = (struct ib_rdma_wr){ wr.send, address, key };
	}
	while (count-- && !ret)
		ret = ib_post_send(pair->qps[side], &wr.send, NULL);
	return ret;
}

static int op_post_long(struct pair *pair, int side, int do_, int kb)
{
	struct ib_sge segments[2];
	struct ib_rdma_wr wr = { .wr = { .sg_list = segments,
					 .send_flags = IB_SEND_SIGNALED } };

	if (!pair->qps[side])
		return -ENOENT;
	wr.rkey = pair->pd->unsafe_global_rkey;
	if (!pair->large_buffer)
		pair->large_buffer = kzalloc(288 << 10, GFP_KERNEL);
	if (!pair->large_buffer)
		return -ENOMEM;
	wr.wr.opcode = do_ == DO_READ ? IB_WR_RDMA_READ : IB_WR_RDMA_WRITE;
	wr.wr.num_sge = split(segments, pair, pair->large_buffer, kb << 10);
	wr.remote_addr = (uintptr_t)pair->large_buffer;
	return ib_post_send(pair->qps[side], &wr.wr, NULL);
}

/* The kernel's window is a region for fast registration. */
static int op_post_bind(struct pair *pair, int side)
{
	struct ib_reg_wr wr = { .wr = { .opcode = IB_WR_REG_MR,
					.send_flags = IB_SEND_SIGNALED },
				.access = REMOTE };
	struct scatterlist list;

	if (!pair->qps[side])
		return -ENOENT;
	if (!pair->window) {
		if (KEEP(pair->window,
			 ib_alloc_mr(pair->pd, IB_MR_TYPE_MEM_REG, 2)))
			return -ENOMEM;
		sg_init_table(&list, 1);
		sg_dma_address(&list) = (uintptr_t)pair->buffer + ROOM;
		sg_dma_len(&list) = ROOM;
		ib_map_mr_sg(pair->window, &list, 1, NULL, PAGE_SIZE);
		pair->window_key = pair->window->rkey;
	}
	wr.mr = pair->window;
	wr.key = pair->window_key = ib_inc_rkey(pair->window_key);
	return ib_post_send(pair->qps[side], &wr.wr, NULL);
}

/* A real machine may take longer to have the completions that are expected. */
static int op_poll_pair(struct pair *pair, int after, int result)
{
	struct ib_wc completion;
	int count = 0;

	for (int tries = 0; !tries || (count < result && tries < 100);
	     tries++) {
		msleep(tries ? 4 : after);
		while (pair->cq && ib_poll_cq(pair->cq, 1, &completion) == 1)
			count++;
	}
	if (pair->cq)
		ib_req_notify_cq(pair->cq, IB_CQ_NEXT_COMP);
	return count;
}
