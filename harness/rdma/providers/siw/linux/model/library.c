// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * siw's queues have no shared indices. An entry belongs to whoever its valid flag
 * says, and each side counts for itself where it has got to.
 */
#include "rdma/providers/siw/linux/model/library.h"

#include <rdma/siw-abi.h>

#include "check/heap.h"
#include "rdma/traffic/linux/pair.h"
#include "sim/sim.h"

/* siw rounds the depth of a queue up to a power of two. */
#define NR_ENTRIES roundup_pow_of_two(PAIR_DEPTH)

struct producer {
	struct producer *older;
	const void *queue;
	unsigned int index;
};

static struct producer *newest;

void siw_library_prepare_udata(u32 command, enum udata_mode mode,
			       struct driver_data *data)
{
	switch (command) {
	case IB_USER_VERBS_CMD_GET_CONTEXT:
		data->out_size = sizeof(struct siw_uresp_alloc_ctx);
		break;
	case IB_USER_VERBS_CMD_CREATE_CQ:
		data->out_size = sizeof(struct siw_uresp_create_cq);
		break;
	case IB_USER_VERBS_CMD_CREATE_QP:
		data->out_size = sizeof(struct siw_uresp_create_qp);
		break;
	case IB_USER_VERBS_CMD_CREATE_SRQ:
	case IB_USER_VERBS_CMD_CREATE_XSRQ:
		data->out_size = sizeof(struct siw_uresp_create_srq);
		break;
	case IB_USER_VERBS_CMD_REG_MR:
		data->in_size = sizeof(struct siw_ureq_reg_mr);
		data->out_size = sizeof(struct siw_uresp_reg_mr);
		break;
	default:
		break;
	}
	/* A library that does not match the driver leaves no room for its answer. */
	if (mode == UDATA_UNKNOWN) {
		data->in[data->in_size / sizeof(u64)] = 1;
		data->in_size += sizeof(u64);
		data->out_size = 0;
	}
}

static struct driver_mapping pages_at(u64 key, size_t size)
{
	return (struct driver_mapping){ key, PAGE_ALIGN(size) };
}

static struct driver_mapping find_queue(u32 command, enum user_queue queue,
					const struct driver_data *data)
{
	const struct siw_uresp_create_cq *cq = (const void *)data->out;
	const struct siw_uresp_create_qp *qp = (const void *)data->out;
	const struct siw_uresp_create_srq *srq = (const void *)data->out;

	switch (command) {
	case IB_USER_VERBS_CMD_CREATE_CQ:
		return pages_at(cq->cq_key,
				cq->num_cqe * sizeof(struct siw_cqe) +
					sizeof(struct siw_cq_ctrl));
	case IB_USER_VERBS_CMD_CREATE_QP:
		if (queue == QUEUE_SEND)
			return pages_at(qp->sq_key,
					qp->num_sqe * sizeof(struct siw_sqe));
		return pages_at(qp->rq_key,
				qp->num_rqe * sizeof(struct siw_rqe));
	case IB_USER_VERBS_CMD_CREATE_SRQ:
	case IB_USER_VERBS_CMD_CREATE_XSRQ:
		return pages_at(srq->srq_key,
				srq->num_rqe * sizeof(struct siw_rqe));
	default:
		return pages_at(0, 0);
	}
}

struct driver_mapping siw_library_find_mapping(u32 command,
					       const struct driver_data *data)
{
	return find_queue(command, QUEUE_SEND, data);
}

/* iWARP has no datagrams. */
static u32 find_no_ah(const struct driver_data *data)
{
	return 0;
}

static unsigned int *index_in(const void *queue)
{
	struct producer *producer = newest;

	while (producer && producer->queue != queue)
		producer = producer->older;
	if (!producer) {
		producer = sim_scratch(sizeof(*producer));
		producer->queue = queue;
		producer->older = newest;
		newest = producer;
	}
	return &producer->index;
}

static u8 set_segments(struct siw_sge *segments,
		       const struct work_request *request)
{
	for (unsigned int i = 0; i < MAX_SEGMENTS; i++) {
		segments[i].laddr = request->segments[i].addr;
		segments[i].length = request->segments[i].length;
		segments[i].lkey = request->segments[i].lkey;
	}
	return request->nr_segments;
}

static enum siw_opcode opcode_of(enum ib_wr_opcode opcode)
{
	switch (opcode) {
	case IB_WR_SEND:
		return SIW_OP_SEND;
	case IB_WR_SEND_WITH_IMM:
		return SIW_OP_SEND_WITH_IMM;
	case IB_WR_SEND_WITH_INV:
		return SIW_OP_SEND_REMOTE_INV;
	case IB_WR_RDMA_WRITE:
	case IB_WR_RDMA_WRITE_WITH_IMM:
		return SIW_OP_WRITE;
	case IB_WR_RDMA_READ:
		return SIW_OP_READ;
	case IB_WR_LOCAL_INV:
		return SIW_OP_INVAL_STAG;
	case IB_WR_ATOMIC_CMP_AND_SWP:
		return SIW_OP_COMP_AND_SWAP;
	default:
		return SIW_NUM_OPCODES;
	}
}

static u16 flags_of(int flags)
{
	return SIW_WQE_VALID |
	       (flags & IB_SEND_SIGNALED ? SIW_WQE_SIGNALLED : 0) |
	       (flags & IB_SEND_SOLICITED ? SIW_WQE_SOLICITED : 0) |
	       (flags & IB_SEND_FENCE ? SIW_WQE_READ_FENCE : 0) |
	       (flags & IB_SEND_INLINE ? SIW_WQE_INLINE : 0);
}

/* Inline data lies where the later segments would, so those serve as its bytes. */
static bool push_send(void *queue, const struct work_request *request)
{
	unsigned int *index = index_in(queue);
	struct siw_sqe *entry = (struct siw_sqe *)queue + *index % NR_ENTRIES;

	if (entry->flags)
		return false;
	entry->id = request->id;
	entry->opcode = opcode_of(request->opcode);
	entry->rkey = request->rkey;
	entry->raddr = request->remote_address;
	entry->num_sge = set_segments(entry->sge, request);
	/* An iWARP read has exactly one segment. */
	if (entry->opcode == SIW_OP_READ) {
		entry->num_sge = 1;
		entry->sge[0].length = request->length;
	}
	entry->flags = flags_of(request->flags);
	++*index;
	return true;
}

static bool push_receive(void *queue, const struct work_request *request)
{
	unsigned int *index = index_in(queue);
	struct siw_rqe *entry = (struct siw_rqe *)queue + *index % NR_ENTRIES;

	if (entry->flags)
		return false;
	entry->id = request->id;
	entry->num_sge = set_segments(entry->sge, request);
	entry->flags = SIW_WQE_VALID;
	++*index;
	return true;
}

/* What follows the entries is shorter than one, or is zero where flags would be. */
static bool pop_completion(void *queue, u64 *id)
{
	struct siw_cqe *entry = queue;

	for (size_t left = heap_size(queue) / sizeof(*entry); left;
	     left--, entry++) {
		if (entry->flags & SIW_WQE_VALID) {
			*id = entry->id;
			entry->flags = 0;
			return true;
		}
	}
	return false;
}

const struct user_library siw_library = {
	.find_queue = find_queue,
	.find_ah_number = find_no_ah,
	.push_send = push_send,
	.push_receive = push_receive,
	.pop_completion = pop_completion,
};
