// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/providers/rxe/linux/library.h"

#include <rdma/rdma_user_rxe.h>

void library_prepare_udata(u32 command, enum udata_mode mode,
			   struct driver_data *data)
{
	switch (command) {
	case IB_USER_VERBS_CMD_CREATE_CQ:
	case IB_USER_VERBS_CMD_RESIZE_CQ:
		data->out_size = sizeof(struct rxe_create_cq_resp);
		break;
	case IB_USER_VERBS_CMD_CREATE_QP:
		data->out_size = sizeof(struct rxe_create_qp_resp);
		break;
	case IB_USER_VERBS_CMD_CREATE_SRQ:
	case IB_USER_VERBS_CMD_CREATE_XSRQ:
		data->out_size = sizeof(struct rxe_create_srq_resp);
		break;
	case IB_USER_VERBS_CMD_MODIFY_SRQ:
		/* This command has no response, so it says where the answer goes. */
		data->in_size = sizeof(struct rxe_modify_srq_cmd);
		data->in[0] = (unsigned long)data->out;
		break;
	case IB_USER_VERBS_CMD_CREATE_AH:
		if (mode != UDATA_LEAST)
			data->out_size = sizeof(struct rxe_create_ah_resp);
		break;
	default:
		break;
	}
	if (mode == UDATA_UNKNOWN) {
		data->in[data->in_size / sizeof(u64)] = 1;
		data->in_size += sizeof(u64);
	}
}

/* Every answer starts with a struct mminfo. A QP's has its send queue's next. */
static struct driver_mapping find_queue(u32 command, enum user_queue queue,
					const struct driver_data *data)
{
	const struct mminfo *info = (const struct mminfo *)data->out +
				    (queue == QUEUE_SEND);

	return (struct driver_mapping){ info->offset, info->size };
}

struct driver_mapping library_find_mapping(u32 command,
					   const struct driver_data *data)
{
	return find_queue(command,
			  command == IB_USER_VERBS_CMD_CREATE_QP ?
				  QUEUE_SEND :
				  QUEUE_RECEIVE,
			  data);
}

static u32 find_ah_number(const struct driver_data *data)
{
	return ((const struct rxe_create_ah_resp *)data->out)->ah_num;
}

static void *slot(struct rxe_queue_buf *queue, u32 index)
{
	return queue->data +
	       ((index & queue->index_mask) << queue->log2_elem_size);
}

/* Returns a zeroed slot, which the kernel cannot see before the next point. */
static void *push(struct rxe_queue_buf *queue)
{
	const u32 next = (queue->producer_index + 1) & queue->index_mask;
	void *entry = slot(queue, queue->producer_index);

	if (next == queue->consumer_index)
		return NULL;
	queue->producer_index = next;
	/* A call of memset() would be checked as if the kernel had made it. */
	for (size_t i = 0; i < (1U << queue->log2_elem_size) / sizeof(u64); i++)
		((volatile u64 *)entry)[i] = 0;
	return entry;
}

static void set_segments(struct rxe_dma_info *dma,
			 const struct work_request *request)
{
	dma->length = dma->resid = request->length;
	dma->num_sge = request->nr_segments;
	for (unsigned int i = 0; i < request->nr_segments; i++) {
		dma->sge[i].addr = request->segments[i].addr;
		dma->sge[i].length = request->segments[i].length;
		dma->sge[i].lkey = request->segments[i].lkey;
	}
}

static void set_destination(struct rxe_send_wr *wr,
			    const struct work_request *request)
{
	if (request->remote_qp) {
		wr->wr.ud.remote_qpn = request->remote_qp;
		wr->wr.ud.remote_qkey = request->qkey;
		wr->wr.ud.ah_num = request->ah_number;
		return;
	}
	switch (request->opcode) {
	case IB_WR_ATOMIC_CMP_AND_SWP:
	case IB_WR_ATOMIC_FETCH_AND_ADD:
		wr->wr.atomic.remote_addr = request->remote_address;
		wr->wr.atomic.rkey = request->rkey;
		break;
	case IB_WR_BIND_MW:
		wr->wr.mw.addr = request->remote_address;
		wr->wr.mw.length = request->length;
		wr->wr.mw.mr_lkey = request->segments[0].lkey;
		wr->wr.mw.mw_rkey = request->rkey;
		wr->wr.mw.rkey = request->new_key;
		wr->wr.mw.access = request->access;
		break;
#ifdef CQFUZZ_HAVE_FLUSH
	case IB_WR_FLUSH:
		wr->wr.flush.remote_addr = request->remote_address;
		wr->wr.flush.length = request->length;
		wr->wr.flush.rkey = request->rkey;
		wr->wr.flush.type = IB_FLUSH_GLOBAL;
		wr->wr.flush.level = request->length ? IB_FLUSH_RANGE :
						       IB_FLUSH_MR;
		break;
#endif
	default:
		wr->wr.rdma.remote_addr = request->remote_address;
		wr->wr.rdma.rkey = request->rkey;
	}
}

/* Inline data lies where the segments would, so those serve as its bytes. */
static bool push_send(void *queue, const struct work_request *request)
{
	struct rxe_send_wqe *wqe = push(queue);

	if (!wqe)
		return false;
	wqe->wr.wr_id = request->id;
	wqe->wr.opcode = request->opcode;
	wqe->wr.send_flags = request->flags;
	wqe->wr.ex.invalidate_rkey = request->rkey;
	wqe->iova = request->remote_address;
	set_destination(&wqe->wr, request);
	set_segments(&wqe->dma, request);
	return true;
}

static bool push_receive(void *queue, const struct work_request *request)
{
	struct rxe_recv_wqe *wqe = push(queue);

	if (!wqe)
		return false;
	wqe->wr_id = request->id;
	set_segments(&wqe->dma, request);
	return true;
}

static bool pop_completion(void *memory, u64 *id)
{
	struct rxe_queue_buf *queue = memory;
	const struct ib_uverbs_wc *wc = slot(queue, queue->consumer_index);

	if (queue->consumer_index == queue->producer_index)
		return false;
	*id = wc->wr_id;
	queue->consumer_index = (queue->consumer_index + 1) & queue->index_mask;
	return true;
}

const struct user_library rxe_library = {
	.find_queue = find_queue,
	.find_ah_number = find_ah_number,
	.push_send = push_send,
	.push_receive = push_receive,
	.pop_completion = pop_completion,
};
