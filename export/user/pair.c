// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Two connected QPs in user space, and their traffic. */
#include "rxe.h"

#include <arpa/inet.h>

#define DEPTH 15
#define ROOM 4096UL
#define QKEY 0x11223344
#define REMOTE                                              \
	(IBV_ACCESS_REMOTE_READ | IBV_ACCESS_REMOTE_WRITE | \
	 IBV_ACCESS_REMOTE_ATOMIC)

struct pair {
	struct ibv_context *context;
	struct ibv_pd *pd;
	struct ibv_cq *cq;
	struct ibv_srq *srq;
	struct ibv_qp *qps[2];
	struct ibv_mr *region, *large_region;
	struct ibv_mw *window;
	struct ibv_ah *ahs[2];
	/* This has a value for every attribute of its QPs. */
	struct ibv_qp_attr attr;
	enum ibv_qp_state states[2];
	uint64_t window_address;
	uint32_t window_key;
	int path;
};

enum {
	SIDE_A,
	SIDE_B,
};

enum {
	PATH_IPV4,
	PATH_IPV6,
	PATH_LOCAL,
};

static int find_address(const struct pair *pair, int path,
			struct ibv_ah_attr *address)
{
	static const char *const hosts[] = { "::ffff:10.0.1.1", "fd00::1:1",
					     "::ffff:10.0.0.1" };
	union ibv_gid gid;

	*address = (struct ibv_ah_attr){ .grh.hop_limit = 64,
					 .is_global = 1,
					 .port_num = 1 };
	inet_pton(AF_INET6, hosts[path], &address->grh.dgid);
	for (int index = 0; HAS_GIDS && index < 16; index++) {
		address->grh.sgid_index = index;
		if (!ibv_query_gid(pair->context, 1, index, &gid) &&
		    !memcmp(&gid, &address->grh.dgid, sizeof(gid)))
			return 0;
	}
	return HAS_GIDS ? -EADDRNOTAVAIL : 0;
}

static int step_to(struct pair *pair, int side, enum ibv_qp_state state)
{
	int mask = needed_for(state, pair->qps[side]->qp_type);
	struct ibv_qp_attr attr = pair->attr;
	int ret;

	attr.qp_state = state;
	attr.dest_qp_num = pair->qps[!side]->qp_num;
	if (state == IBV_QPS_RTS && pair->states[side] >= IBV_QPS_RTS)
		mask = IBV_QP_STATE;
	if (state == IBV_QPS_SQD && pair->states[side] == IBV_QPS_RTS)
		mask |= IBV_QP_EN_SQD_ASYNC_NOTIFY;
	ret = -ibv_modify_qp(pair->qps[side], &attr, mask & OWN_ATTRIBUTES);
	if (!ret)
		pair->states[side] = state;
	return ret;
}

#define TO_RECONNECT (-1)

static int op_move_qp(struct pair *pair, int side, int to)
{
	const enum ibv_qp_state goal = to == TO_RECONNECT ? IBV_QPS_RTS : to;
	const enum ibv_qp_state *now = &pair->states[side];
	int ret = 0;

	if (goal == IBV_QPS_RESET || goal == IBV_QPS_ERR)
		return step_to(pair, side, goal);
	if (to == TO_RECONNECT || *now == IBV_QPS_ERR ||
	    (goal < IBV_QPS_RTS && *now >= goal))
		ret = step_to(pair, side, IBV_QPS_RESET);
	for (enum ibv_qp_state next = *now + 1; next < goal && !ret; next++)
		ret = step_to(pair, side, next);
	return ret ?: step_to(pair, side, goal);
}

/* A long buffer has two segments. Returns their number. */
static int split(struct ibv_sge segments[2], const struct ibv_mr *mr,
		 size_t offset, uint32_t size)
{
	const uint64_t start = (uintptr_t)mr->addr + offset;
	const uint32_t first = size > 64 ? size / 3 : size;

	segments[0] = (struct ibv_sge){ start, first, mr->lkey };
	segments[1] = (struct ibv_sge){ start + first, size - first, mr->lkey };
	return !!size + (size > first);
}

enum {
	ROOM_AMPLE,
	ROOM_TIGHT,
	ROOM_BAD_KEY,
};

static int op_post_buffers(struct pair *pair, int side, int count, int room)
{
	struct ibv_sge segments[2];
	struct ibv_recv_wr wr = { .sg_list = segments }, *bad;
	int ret = 0;

	wr.num_sge = split(segments, pair->region, ROOM,
			   room == ROOM_TIGHT ? 64 : ROOM);
	segments[0].lkey = segments[1].lkey ^= room == ROOM_BAD_KEY;
	while (count-- && !ret)
		ret = pair->srq ? ibv_post_srq_recv(pair->srq, &wr, &bad) :
				  ibv_post_recv(pair->qps[side], &wr, &bad);
	return -ret;
}

static int register_memory(struct ibv_mr **made, struct ibv_pd *pd, size_t size)
{
	return MADE(made, ibv_reg_mr(pd, valloc(size), size,
				     IBV_ACCESS_LOCAL_WRITE |
					     IBV_ACCESS_MW_BIND | REMOTE));
}

static int create_objects(struct pair *pair, int type, bool has_srq, int cqe)
{
	struct ibv_srq_init_attr srq = { .attr = { DEPTH, 2 } };
	int ret = MADE(&pair->pd, ibv_alloc_pd(pair->context)) ?:
			  MADE(&pair->cq, ibv_create_cq(pair->context, cqe,
							NULL, NULL, 0));

	if (!ret && has_srq)
		ret = MADE(&pair->srq, ibv_create_srq(pair->pd, &srq));
	if (!ret)
		ret = register_memory(&pair->region, pair->pd, 2 * ROOM);
	if (!ret && type == IBV_QPT_UD)
		ret = MADE(&pair->ahs[0],
			   ibv_create_ah(pair->pd, &pair->attr.ah_attr));
	for (int side = SIDE_B; side >= SIDE_A && !ret; side--) {
		struct ibv_qp_init_attr qp = { .send_cq = pair->cq,
					       .recv_cq = pair->cq,
					       .srq = pair->srq,
					       .cap = { DEPTH, DEPTH, 2, 2,
							64 },
					       .qp_type = type };

		ret = MADE(&pair->qps[side], ibv_create_qp(pair->pd, &qp));
	}
	return ret;
}

enum {
	SRQ_NO,
	SRQ_YES,
};

#define MTU_256 IBV_MTU_256
#define MTU_512 IBV_MTU_512
#define MTU_1024 IBV_MTU_1024

struct patience {
	uint8_t timeout, retries, rnr_timer;
};

#define PATIENCE_USUAL ((struct patience){ 14, 2, 18 })

#define PATIENCE_SHORT ((struct patience){ 8, 6, 1 })

#define PATIENCE_LONG ((struct patience){ 0, 6, 0 })

#define PATIENCE_NONE ((struct patience){ 8, 0, 1 })

#define STATE_RESET IBV_QPS_RESET
#define STATE_INIT IBV_QPS_INIT
#define STATE_RTR IBV_QPS_RTR
#define STATE_RTS IBV_QPS_RTS

#define CQ_AMPLE (4 * DEPTH)
#define CQ_TIGHT 1

static int op_create_pair(struct pair **made, int type, int path, int receives,
			  int srq, int mtu, struct patience patience, int state,
			  int cq)
{
	struct pair *pair = *made = calloc(1, sizeof(*pair));
	int ret;

	pair->path = path;
	pair->attr = (struct ibv_qp_attr){
		.port_num = 1,
		.qkey = QKEY,
		.qp_access_flags = REMOTE,
		.path_mtu = mtu,
		.rq_psn = 0xfffffd,
		.sq_psn = 0xfffffd,
		.max_rd_atomic = 2,
		.max_dest_rd_atomic = 2,
		.timeout = patience.timeout,
		.min_rnr_timer = patience.rnr_timer,
		.retry_cnt = patience.retries,
		.rnr_retry = patience.retries,
		.en_sqd_async_notify = 1,
	};
	ret = open_device(&pair->context)			    ?:
		      find_address(pair, path, &pair->attr.ah_attr) ?:
		      create_objects(pair, type, srq, cq);
	for (int side = SIDE_A; side <= SIDE_B && !ret && state != STATE_RESET;
	     side++) {
		ret = op_move_qp(pair, side,
				 state == STATE_RTS ? LAST_OWN_STATE : state);
		if (!ret)
			op_post_buffers(pair, side, receives, ROOM_AMPLE);
	}
	if (ret || state != STATE_RTS)
		return ret;
	pair->states[SIDE_A] = pair->states[SIDE_B] = IBV_QPS_RTS;
	return JOIN_QPS(pair->qps[SIDE_A], pair->qps[SIDE_B],
			path == PATH_IPV6);
}

static int op_destroy_pair(struct pair *pair)
{
	if (pair->context->cmd_fd >= 0)
		close(pair->context->async_fd);
	return close_device(pair->context);
}

enum {
	PART_A,
	PART_B,
	PART_WINDOW,
	PART_AH,
	PART_REGION,
	PART_SRQ,
	PART_CQ,
	PART_PD,
};

static int op_destroy_part(struct pair *pair, int part)
{
	switch (part) {
	case PART_WINDOW:
		return -ibv_dealloc_mw(pair->window);
	case PART_AH:
		return -ibv_destroy_ah(pair->ahs[0]);
	case PART_REGION:
		return -ibv_dereg_mr(pair->region);
	case PART_SRQ:
		return -ibv_destroy_srq(pair->srq);
	case PART_CQ:
		return -ibv_destroy_cq(pair->cq);
	case PART_PD:
		return -ibv_dealloc_pd(pair->pd);
	default:
		return -ibv_destroy_qp(pair->qps[part]);
	}
}

static int op_pair_qp(struct ibv_qp **made, struct pair *pair, int side)
{
	return MADE(made, pair->qps[side]);
}

static int op_pair_region(struct ibv_mr **made, struct pair *pair)
{
	return MADE(made, pair->region);
}

static int op_pair_cq(struct ibv_cq **made, struct pair *pair)
{
	return MADE(made, pair->cq);
}

static int op_pair_pd(struct ibv_pd **made, struct pair *pair)
{
	return MADE(made, pair->pd);
}

#define SET_DEST_RD_ATOMIC IBV_QP_MAX_DEST_RD_ATOMIC
#define SET_RD_ATOMIC IBV_QP_MAX_QP_RD_ATOMIC
#define SET_ACCESS IBV_QP_ACCESS_FLAGS
#define SET_MTU IBV_QP_PATH_MTU
#define SET_TIMEOUT IBV_QP_TIMEOUT
#define SET_RETRIES (IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY)
#define SET_RNR_TIMER IBV_QP_MIN_RNR_TIMER
#define SET_SEND_PSN IBV_QP_SQ_PSN
#define SET_RECEIVE_PSN IBV_QP_RQ_PSN
#define SET_PATH IBV_QP_AV
#define SET_QKEY IBV_QP_QKEY

/* The mask picks one of these values. */
static int op_tune_qp(struct pair *pair, int side, int set, int to)
{
	struct ibv_qp_attr attr = {
		.max_dest_rd_atomic = to,
		.max_rd_atomic = to,
		.qp_access_flags = to * IBV_ACCESS_REMOTE_WRITE,
		.path_mtu = IBV_MTU_256 + to % 5,
		.timeout = 2 * to,
		.retry_cnt = to,
		.rnr_retry = to,
		.min_rnr_timer = to,
		.sq_psn = to,
		.rq_psn = to,
		.qkey = QKEY + to,
	};

	if (set == SET_PATH && find_address(pair, to % 3, &attr.ah_attr))
		return -EADDRNOTAVAIL;
	return -ibv_modify_qp(pair->qps[side], &attr, set);
}

static int op_query_pair(struct pair *pair, int side)
{
	struct ibv_qp_init_attr init;
	struct ibv_srq_attr srq;
	struct ibv_qp_attr attr;

	if (pair->srq)
		ibv_query_srq(pair->srq, &srq);
	return -ibv_query_qp(pair->qps[side], &attr, IBV_QP_STATE, &init) ?:
		       (int)attr.qp_state;
}

static int op_resize_pair_cq(struct pair *pair, int cqe)
{
	return -ibv_resize_cq(pair->cq, cqe);
}

static int op_modify_pair_srq(struct pair *pair, int size, int limit)
{
	struct ibv_srq_attr attr = { .max_wr = size, .srq_limit = limit };

	return -ibv_modify_srq(pair->srq, &attr,
			       (size ? IBV_SRQ_MAX_WR : 0) |
				       (limit ? IBV_SRQ_LIMIT : 0));
}

static union ibv_gid group_of(const struct pair *pair, int group)
{
	if (pair->path == PATH_IPV6)
		return (union ibv_gid){ .raw = { 0xff,
						 0x0e, [15] = group + 1 } };
	return (union ibv_gid){
		.raw = { [10] = 0xff, 0xff, 239, 0, 0, group + 1 }
	};
}

static int op_join_group(struct pair *pair, int side, int group)
{
	const union ibv_gid gid = group_of(pair, group);

	return -ibv_attach_mcast(pair->qps[side], &gid, 0);
}

static int op_leave_group(struct pair *pair, int side, int group)
{
	const union ibv_gid gid = group_of(pair, group);

	return -ibv_detach_mcast(pair->qps[side], &gid, 0);
}

/* Closing the device has unmapped the queue. */
static int post(struct pair *pair, int side, struct ibv_send_wr *wr)
{
	struct ibv_send_wr *bad;

	return pair->context->cmd_fd < 0 ?
		       -EBADF :
		       -ibv_post_send(pair->qps[side], wr, &bad);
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

#define FLAG_NONE IBV_SEND_SIGNALED
#define FLAG_UNSIGNALLED 0
#define FLAG_INLINE (IBV_SEND_SIGNALED | IBV_SEND_INLINE)
#define FLAG_FENCE (IBV_SEND_SIGNALED | IBV_SEND_FENCE)
#define FLAG_SOLICITED (IBV_SEND_SIGNALED | IBV_SEND_SOLICITED)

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

static uint64_t flawed_address(uint64_t address, int flaw)
{
	return address + (flaw == FLAW_RANGE) * ROOM - (flaw == FLAW_ALIGNMENT);
}

static int aim_datagram(struct pair *pair, int side, int via,
			struct ibv_send_wr *wr)
{
	struct ibv_ah_attr address = pair->attr.ah_attr;

	address.grh.dgid = group_of(pair, 0);
	wr->wr.ud.ah =
		pair->ahs[via] ?:
			(pair->ahs[via] = ibv_create_ah(pair->pd, &address));
	wr->wr.ud.remote_qpn = via == VIA_INDIRECT ? 0xffffff :
						     pair->qps[!side]->qp_num;
	return wr->wr.ud.ah ? 0 : -errno;
}

static int op_post_work(struct pair *pair, int side, int do_, int size,
			int count, int flag, int via, int flaw)
{
	static const enum ibv_wr_opcode opcodes[] = {
		IBV_WR_SEND,
		IBV_WR_SEND_WITH_IMM,
		IBV_WR_RDMA_WRITE,
		IBV_WR_RDMA_WRITE_WITH_IMM,
		IBV_WR_LOCAL_INV,
		IBV_WR_SEND_WITH_INV,
		IBV_WR_RDMA_READ,
		IBV_WR_ATOMIC_CMP_AND_SWP,
		IBV_WR_ATOMIC_FETCH_AND_ADD,
	};
	const enum ibv_qp_type type = pair->qps[side]->qp_type;
	uint64_t address = (uintptr_t)pair->region->addr + ROOM;
	uint32_t key = pair->region->rkey;
	struct ibv_sge segments[2];
	struct ibv_send_wr wr = { .sg_list = segments, .send_flags = flag };
	int ret = 0;

	if (flaw != FLAW_OPCODE && type != IBV_QPT_RC)
		do_ %= type == IBV_QPT_UD ? DO_WRITE : DO_SEND_INV;
	if (do_ >= DO_COMPARE_SWAP)
		size = 8;
	if (pair->window && (via == VIA_INDIRECT || do_ == DO_INVALIDATE ||
			     do_ == DO_SEND_INV)) {
		address = pair->window_address;
		key = pair->window_key;
	}
	wr.opcode = opcodes[do_];
	wr.num_sge = split(segments, pair->region, 0,
			   flag == FLAG_INLINE && size > 64 ? 64 : size);
	segments[0].lkey ^= flaw == FLAW_LOCAL_KEY;
	wr.invalidate_rkey = key ^= flaw == FLAW_REMOTE_KEY;
	if (type == IBV_QPT_UD) {
		ret = aim_datagram(pair, side, via, &wr);
		wr.wr.ud.remote_qkey = QKEY ^ (flaw == FLAW_REMOTE_KEY);
	} else {
		wr.wr.rdma.remote_addr = flawed_address(address, flaw);
		*(do_ >= DO_COMPARE_SWAP ? &wr.wr.atomic.rkey :
					   &wr.wr.rdma.rkey) = key;
	}
	while (count-- && !ret)
		ret = post(pair, side, &wr);
	return ret;
}

static int op_post_long(struct pair *pair, int side, int do_, int kb)
{
	struct ibv_sge segments[2];
	struct ibv_send_wr wr = { .sg_list = segments,
				  .send_flags = IBV_SEND_SIGNALED,
				  .opcode = do_ == DO_READ ?
						    IBV_WR_RDMA_READ :
						    IBV_WR_RDMA_WRITE };

	if (!pair->large_region &&
	    register_memory(&pair->large_region, pair->pd, 288UL << 10))
		return -errno;
	wr.num_sge = split(segments, pair->large_region, 0, kb << 10);
	wr.wr.rdma.remote_addr = (uintptr_t)pair->large_region->addr;
	wr.wr.rdma.rkey = pair->large_region->rkey;
	return post(pair, side, &wr);
}

#define ACCESS_REMOTE REMOTE
#define ACCESS_ZERO_BASED (REMOTE | IBV_ACCESS_ZERO_BASED)
#define ACCESS_NONE 0
#define ACCESS_UNKNOWN (1 << 15)

enum {
	EMPTY_NO,
	EMPTY_YES,
};

/* The library takes the keys from the objects, so the flaws go into copies. */
static int op_post_bind(struct pair *pair, int side, int type, int access,
			int empty, int flaw)
{
	const uint64_t address = (uintptr_t)pair->region->addr + ROOM;
	struct ibv_send_wr wr = { .opcode = IBV_WR_BIND_MW,
				  .send_flags = IBV_SEND_SIGNALED };
	struct ibv_mr region = *pair->region;
	struct ibv_mw window;

	if (!pair->window) {
		if (MADE(&pair->window, ibv_alloc_mw(pair->pd, type)))
			return -errno;
		pair->window_key = pair->window->rkey;
	}
	window = *pair->window;
	window.rkey = pair->window_key ^ (flaw == FLAW_REMOTE_KEY);
	region.lkey ^= flaw == FLAW_LOCAL_KEY;
	pair->window_key = wr.bind_mw.rkey = ibv_inc_rkey(pair->window_key);
	pair->window_address = access == ACCESS_ZERO_BASED ? 0 : address;
	wr.bind_mw.mw = &window;
	wr.bind_mw.bind_info = (struct ibv_mw_bind_info){
		&region, flawed_address(address, flaw), empty ? 0 : ROOM, access
	};
	return post(pair, side, &wr);
}

/* A real machine may take longer to have the completions that are expected. */
static int op_poll_pair(struct pair *pair, int after, int result)
{
	struct ibv_wc completion;
	int count = 0;

	usleep(after * 1000);
	if (pair->context->cmd_fd < 0)
		return 0;
	for (int tries = 0; !tries || (count < result && tries < 100);
	     tries++) {
		usleep(tries ? 4000 : 0);
		while (ibv_poll_cq(pair->cq, 1, &completion) == 1)
			count++;
	}
	ibv_req_notify_cq(pair->cq, 0);
	return count;
}
