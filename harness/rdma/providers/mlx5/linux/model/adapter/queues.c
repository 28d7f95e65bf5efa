// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The kernel's send and receive queues. Requests complete, and move no data. */
#include "rdma/providers/mlx5/linux/model/adapter/inside.h"

#define SEGMENTS_IN_A_BLOCK (MLX5_SEND_WQE_BB / MLX5_SEND_WQE_DS)

/* Returns whether the doorbell record says that more than @done have been posted. */
static bool has_more(const struct hca_object *queue, unsigned int counter,
		     u16 done)
{
	const __be32 *record = queue->is_kernels ?
				       hca_memory(queue, queue->record) :
				       NULL;

	return record && (s16)(be32_to_cpu(record[counter]) - done) > 0;
}

static bool has_failed(const struct hca_object *qp)
{
	return qp->qp.state == MLX5_QP_STATE_ERR;
}

static bool has_send(const struct hca_object *qp)
{
	return (qp->qp.state == MLX5_QP_STATE_RTS || has_failed(qp)) &&
	       has_more(qp, MLX5_SND_DBR, qp->qp.sent);
}

static bool has_receive(const struct hca_object *qp)
{
	return qp->qp.receive_bytes &&
	       has_more(qp, MLX5_RCV_DBR, qp->qp.received);
}

static void complete_on(struct hca_object *qp, enum hca_parent cq, u8 opcode,
			u16 index, u8 request_opcode, bool solicited)
{
	union {
		struct mlx5_cqe64 good;
		struct mlx5_err_cqe error;
	} cqe = { .good = { .sop_drop_qpn = cpu_to_be32(request_opcode << 24 |
							qp->number),
			    .wqe_counter = cpu_to_be16(index) } };

	if (has_failed(qp))
		cqe.error.syndrome = qp->qp.first_error ?:
					     MLX5_CQE_SYNDROME_WR_FLUSH_ERR;
	qp->qp.first_error = 0;
	hca_add_cqe(qp->parents[cq], &cqe.good, opcode,
		    solicited || has_failed(qp));
}

static void complete_send(struct hca_object *qp)
{
	const u16 index = qp->qp.sent;
	const struct mlx5_wqe_ctrl_seg *control = hca_buffer_at(
		qp, qp->qp.receive_bytes + (index & (BIT(qp->log_size) - 1)) *
						   MLX5_SEND_WQE_BB);
	unsigned int segments;

	segments = control ? be32_to_cpu(control->qpn_ds) &
				     MLX5_WQE_CTRL_DS_MASK :
			     0;
	qp->qp.sent += DIV_ROUND_UP(segments, SEGMENTS_IN_A_BLOCK) ?: 1;
	if (!control)
		return;
	if (!has_failed(qp) && fault_strikes(hca_fault_site("cq_overrun"))) {
		hca_overrun(qp->parents[PARENT_MAIN]);
		qp->qp.first_error = MLX5_CQE_SYNDROME_LOCAL_QP_OP_ERR;
	}
	if (has_failed(qp) || control->fm_ce_se & MLX5_WQE_CTRL_CQ_UPDATE)
		complete_on(qp, PARENT_MAIN,
			    has_failed(qp) ? MLX5_CQE_REQ_ERR : MLX5_CQE_REQ,
			    index, be32_to_cpu(control->opmod_idx_opcode),
			    false);
}

void hca_fail_qp(struct hca_object *qp)
{
	qp->qp.owes_last_wqe |= !has_failed(qp) && qp->parents[PARENT_SRQ];
	qp->qp.state = MLX5_QP_STATE_ERR;
	hca_kick();
}

static bool is_busy(const struct hca_object *qp)
{
	return has_send(qp) || qp->qp.owes_last_wqe ||
	       (has_failed(qp) && has_receive(qp));
}

bool hca_queues_are_busy(void)
{
	for_each_object(qp, HCA_QP) if (is_busy(qp)) return true;
	return false;
}

bool hca_step_queues(void)
{
	for_each_object(qp, HCA_QP)
	{
		if (!is_busy(qp))
			continue;
		if (has_send(qp)) {
			complete_send(qp);
		} else if (qp->qp.owes_last_wqe) {
			qp->qp.owes_last_wqe = false;
			hca_raise_on(qp, MLX5_EVENT_TYPE_SRQ_LAST_WQE);
		} else {
			complete_on(qp, PARENT_RECV_CQ, MLX5_CQE_RESP_ERR,
				    qp->qp.received++, 0, false);
		}
		return true;
	}
	return false;
}

/* An SRQ's entries are linked in the order in which they are posted. */
static u16 take_shared(struct hca_object *srq)
{
	const u16 index = srq->srq.head;
	const struct mlx5_wqe_srq_next_seg *entry =
		hca_buffer_at(srq, (size_t)index << srq->srq.log_stride);

	srq->srq.head = entry ? be16_to_cpu(entry->next_wqe_index) : 0;
	srq->srq.received++;
	if (srq->srq.limit &&
	    !has_more(srq, 0, srq->srq.received + srq->srq.limit - 1)) {
		srq->srq.limit = 0;
		hca_raise_on(srq, MLX5_EVENT_TYPE_SRQ_RQ_LIMIT);
	}
	return index;
}

bool hca_peer_sends(unsigned int qp_number, unsigned int count)
{
	struct hca_object *qp = hca_find(HCA_QP, qp_number);
	struct hca_object *srq = qp ? qp->parents[PARENT_SRQ] : NULL;

	if (!qp || has_failed(qp))
		return false;
	while (count-- &&
	       (srq ? has_more(srq, 0, srq->srq.received) : has_receive(qp)))
		complete_on(qp, PARENT_RECV_CQ, MLX5_CQE_RESP_SEND,
			    srq ? take_shared(srq) : qp->qp.received++, 0,
			    !count);
	return true;
}
