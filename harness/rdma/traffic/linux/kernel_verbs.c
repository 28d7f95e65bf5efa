// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A pair in the hands of a kernel consumer. Its regions are the PD's own DMA
 * region, and its window is a region for fast registration.
 */
#include <linux/scatterlist.h>

#include "rdma/traffic/linux/pair.h"
#include "rdma/verbs/client.h"
#include "sim/sim.h"

struct kernel_pair {
	struct pair pair;
	struct ib_device *device;
	/* Each is NULL once it is destroyed. */
	union {
		void *any;
		struct ib_pd *pd;
		struct ib_cq *cq;
		struct ib_srq *srq;
		struct ib_qp *qp;
		struct ib_ah *ah;
		struct ib_mr *mr;
	} parts[NR_PARTS];
	bool is_member[2][NR_GROUPS];
	/* This is the id of each side's latest registration, if it has posted one. */
	bool has_registered[2];
	u64 registration[2];
};

#define to_kernel(any_pair) container_of(any_pair, struct kernel_pair, pair)

static struct ib_qp *qp_of(struct pair *pair, unsigned int side)
{
	return to_kernel(pair)->parts[qp_part(side)].qp;
}

static int open_pair(struct pair *pair, struct op_call *call)
{
	to_kernel(pair)->device = client_device(call);
	return to_kernel(pair)->device ? 0 : OP_SKIPPED;
}

static void hear_completion(struct ib_cq *cq, void *context)
{
	WARN_ON(!cq->device);
}

/* These two look at the object, as a real handler would. */
static void hear_event(struct ib_event *event, void *context)
{
	if (event->event == IB_EVENT_CQ_ERR)
		WARN_ON(event->device != event->element.cq->device);
	else if (event->event == IB_EVENT_SRQ_LIMIT_REACHED ||
		 event->event == IB_EVENT_SRQ_ERR)
		WARN_ON(event->device != event->element.srq->device);
	else
		WARN_ON(event->device != event->element.qp->device);
}

static void *create_qp(struct kernel_pair *own, unsigned int side)
{
	struct ib_qp_init_attr attr = {
		.event_handler = hear_event,
		.send_cq = own->parts[PART_CQ].cq,
		.recv_cq = own->parts[PART_CQ].cq,
		.srq = own->parts[PART_SRQ].srq,
		.cap = { PAIR_DEPTH, PAIR_DEPTH, MAX_SEGMENTS, MAX_SEGMENTS,
			 MAX_INLINE },
		.sq_sig_type = IB_SIGNAL_REQ_WR,
		.qp_type = own->pair.settings.type,
	};
	struct ib_qp *qp = ib_create_qp(own->parts[PART_PD].pd, &attr);

	if (!IS_ERR(qp))
		own->pair.sides[side].number = qp->qp_num;
	return qp;
}

static void *create_window(struct pair *pair, struct ib_pd *pd)
{
	struct ib_mr *mr = ib_alloc_mr(pd, IB_MR_TYPE_MEM_REG, 2);
	struct scatterlist list;

	if (IS_ERR(mr))
		return mr;
	sg_init_table(&list, 1);
	sg_dma_address(&list) = pair->region.address + MESSAGE_ROOM;
	sg_dma_len(&list) = MESSAGE_ROOM;
	if (ib_map_mr_sg(mr, &list, 1, NULL, PAGE_SIZE) != 1) {
		ib_dereg_mr(mr);
		return ERR_PTR(-EINVAL);
	}
	pair->window_key = mr->rkey;
	return mr;
}

/* The providers with traffic take a virtual address for a DMA address. */
static void *set_region(struct region *region, const struct ib_pd *pd,
			size_t size)
{
	*region = (struct region){ (unsigned long)sim_scratch(size),
				   pd->local_dma_lkey, pd->unsafe_global_rkey };
	return NULL;
}

static void *create_object(struct kernel_pair *own, enum pair_part part)
{
	struct ib_srq_init_attr srq = { .event_handler = hear_event,
					.attr = { .max_wr = PAIR_DEPTH,
						  .max_sge = MAX_SEGMENTS } };
	const struct ib_cq_init_attr cq = { .cqe = own->pair.cq_size };
	struct ib_pd *pd = own->parts[PART_PD].pd;
	struct rdma_ah_attr address;

	if (!pd && part != PART_PD)
		return ERR_PTR(-ENOENT);
	switch (part) {
	case PART_PD:
		return ib_alloc_pd(own->device, IB_PD_UNSAFE_GLOBAL_RKEY);
	case PART_CQ:
		return ib_create_cq(own->device, hear_completion, hear_event,
				    NULL, &cq);
	case PART_SRQ:
		return ib_create_srq(pd, &srq);
	case PART_QP_A:
	case PART_QP_B:
		return create_qp(own, part - PART_QP_A);
	case PART_AH:
	case PART_GROUP_AH:
		pair_address(&own->pair, part, &address);
		return rdma_create_ah(
			pd, &address,
			part == PART_AH ? RDMA_CREATE_AH_SLEEPABLE : 0);
	case PART_WINDOW:
		return create_window(&own->pair, pd);
	case PART_REGION:
		return set_region(&own->pair.region, pd, 3 * MESSAGE_ROOM);
	default:
		return set_region(&own->pair.large_region, pd,
				  LARGE_REGION_SIZE);
	}
}

static int create_part(struct pair *pair, enum pair_part part)
{
	void *object = create_object(to_kernel(pair), part);

	if (IS_ERR(object))
		return PTR_ERR(object);
	to_kernel(pair)->parts[part].any = object;
	return 0;
}

static int set_member(struct pair *pair, unsigned int side, unsigned int group,
		      bool joins)
{
	bool *is_member = &to_kernel(pair)->is_member[side][group];
	union ib_gid gid = roce_group(pair->path, group);
	struct ib_qp *qp = qp_of(pair, side);
	int ret;

	if (!qp || *is_member == joins)
		return OP_SKIPPED;
	ret = joins ? ib_attach_mcast(qp, &gid, 0) :
		      ib_detach_mcast(qp, &gid, 0);
	if (!ret)
		*is_member = joins;
	return ret;
}

static bool is_registering(struct kernel_pair *own, unsigned int side)
{
	return qp_of(&own->pair, side) && own->has_registered[side] &&
	       !pair_has_completed(own->registration[side]);
}

/* Says whether another part, or a request that may be in a queue, needs @part. */
static bool is_needed(struct kernel_pair *own, enum pair_part part)
{
	if (part == PART_WINDOW)
		return is_registering(own, 0) || is_registering(own, 1);
	if (part == PART_PD)
		for (enum pair_part other = 0; other < NR_PARTS; other++)
			if (other != PART_PD && other != PART_CQ &&
			    own->parts[other].any)
				return true;
	return part > PART_QP_B &&
	       (qp_of(&own->pair, 0) || qp_of(&own->pair, 1));
}

static int destroy_object(struct kernel_pair *own, enum pair_part part)
{
	void *object = own->parts[part].any;

	switch (part) {
	case PART_PD:
		return ib_dealloc_pd_user(object, NULL);
	case PART_CQ:
		return ib_destroy_cq_user(object, NULL);
	case PART_SRQ:
		return ib_destroy_srq_user(object, NULL);
	case PART_QP_A:
	case PART_QP_B:
		for (unsigned int group = 0; group < NR_GROUPS; group++)
			set_member(&own->pair, part - PART_QP_A, group, false);
		return ib_destroy_qp(object);
	case PART_WINDOW:
		return ib_dereg_mr(object);
	default:
		return rdma_destroy_ah_user(
			object, part == PART_AH ? RDMA_DESTROY_AH_SLEEPABLE : 0,
			NULL);
	}
}

static int destroy_part(struct pair *pair, enum pair_part part)
{
	struct kernel_pair *own = to_kernel(pair);
	int ret;

	if (!own->parts[part].any || is_needed(own, part))
		return OP_SKIPPED;
	ret = destroy_object(own, part);
	if (!ret)
		own->parts[part].any = NULL;
	return ret;
}

static int close_pair(struct pair *pair)
{
	static const enum pair_part order[] = { PART_QP_A,     PART_QP_B,
						PART_WINDOW,   PART_AH,
						PART_GROUP_AH, PART_SRQ,
						PART_CQ,       PART_PD };
	int ret = 0;

	for (size_t i = 0; i < ARRAY_SIZE(order) && !ret; i++)
		if (to_kernel(pair)->parts[order[i]].any)
			ret = destroy_part(pair, order[i]);
	return ret;
}

static int modify_qp(struct pair *pair, unsigned int side,
		     struct ib_qp_attr *attr, int mask)
{
	return qp_of(pair, side) ? ib_modify_qp(qp_of(pair, side), attr, mask) :
				   OP_SKIPPED;
}

static int query(struct pair *pair, unsigned int side)
{
	struct kernel_pair *own = to_kernel(pair);
	struct ib_qp_init_attr init = {};
	struct ib_qp_attr attr = {};
	struct rdma_ah_attr address;
	struct ib_srq_attr srq;

	if (own->parts[PART_SRQ].srq)
		ib_query_srq(own->parts[PART_SRQ].srq, &srq);
	if (own->parts[PART_AH].ah)
		rdma_query_ah(own->parts[PART_AH].ah, &address);
	if (!qp_of(pair, side))
		return OP_SKIPPED;
	return ib_query_qp(qp_of(pair, side), &attr, IB_QP_STATE, &init) ?:
		       (int)attr.qp_state;
}

static int modify_srq(struct pair *pair, struct ib_srq_attr *attr, int mask)
{
	struct ib_srq *srq = to_kernel(pair)->parts[PART_SRQ].srq;

	return srq ? ib_modify_srq(srq, attr, mask) : OP_SKIPPED;
}

static int post_registration(struct kernel_pair *own, unsigned int side,
			     const struct work_request *request)
{
	const struct ib_reg_wr wr = {
		.wr = { .wr_id = request->id,
			.opcode = IB_WR_REG_MR,
			.send_flags = request->flags },
		.mr = own->parts[PART_WINDOW].mr,
		.key = request->new_key,
		.access = request->access & REMOTE_ACCESS,
	};

	/* Nothing would order the registrations of two QPs. */
	if (!wr.mr || is_registering(own, !side))
		return OP_SKIPPED;
	own->has_registered[side] = true;
	own->registration[side] = request->id;
	return ib_post_send(qp_of(&own->pair, side), &wr.wr, NULL);
}

/*
 * A DMA region covers all memory, so only the consumer keeps a request within its
 * buffer. That has room after its end for a request that aims too far.
 */
static int post_send(struct pair *pair, unsigned int side,
		     const struct work_request *request)
{
	union {
		struct ib_send_wr send;
		struct ib_rdma_wr rdma;
		struct ib_atomic_wr atomic;
		struct ib_ud_wr datagram;
	} wr = { .send = {
			 .wr_id = request->id,
			 .sg_list = (struct ib_sge *)request->segments,
			 .num_sge = request->nr_segments,
			 .opcode = request->opcode,
			 .send_flags = request->flags,
			 .ex.invalidate_rkey = request->rkey,
		 } };

	if (!qp_of(pair, side))
		return OP_SKIPPED;
	if (request->opcode == IB_WR_BIND_MW)
		return post_registration(to_kernel(pair), side, request);
	/* The kernel's requests have no room for what the later opcodes need. */
	if (request->opcode > IB_WR_SEND_WITH_INV)
		return OP_SKIPPED;
	if (pair->settings.type == IB_QPT_UD) {
		wr.datagram = (struct ib_ud_wr){
			wr.send, .ah = to_kernel(pair)->parts[request->ah].ah,
			.remote_qpn = request->remote_qp,
			.remote_qkey = request->qkey
		};
	} else if (request->opcode == IB_WR_ATOMIC_CMP_AND_SWP ||
		   request->opcode == IB_WR_ATOMIC_FETCH_AND_ADD) {
		wr.atomic = (struct ib_atomic_wr){
			wr.send, .remote_addr = request->remote_address,
			.rkey = request->rkey
		};
	} else {
		wr.rdma = (struct ib_rdma_wr){ wr.send, request->remote_address,
					       request->rkey };
	}
	return ib_post_send(qp_of(pair, side), &wr.send, NULL);
}

static int post_receive(struct pair *pair, unsigned int side,
			const struct work_request *request)
{
	const struct ib_recv_wr wr = {
		.wr_id = request->id,
		.sg_list = (struct ib_sge *)request->segments,
		.num_sge = request->nr_segments
	};
	struct ib_srq *srq = to_kernel(pair)->parts[PART_SRQ].srq;

	if (srq)
		return ib_post_srq_recv(srq, &wr, NULL);
	return qp_of(pair, side) ? ib_post_recv(qp_of(pair, side), &wr, NULL) :
				   OP_SKIPPED;
}

static int poll(struct pair *pair, u64 *id)
{
	struct ib_cq *cq = to_kernel(pair)->parts[PART_CQ].cq;
	struct ib_wc wc;

	if (!cq)
		return OP_SKIPPED;
	if (ib_poll_cq(cq, 1, &wc) != 1)
		return ib_req_notify_cq(cq, IB_CQ_NEXT_COMP);
	*id = wc.wr_id;
	return 1;
}

const struct pair_verbs kernel_verbs = {
	.size = sizeof(struct kernel_pair),
	.open = open_pair,
	.close = close_pair,
	.create = create_part,
	.destroy = destroy_part,
	.modify_qp = modify_qp,
	.query = query,
	.modify_srq = modify_srq,
	.set_member = set_member,
	.post_send = post_send,
	.post_receive = post_receive,
	.poll = poll,
};
