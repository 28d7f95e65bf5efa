// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What the commands that create, modify and query say of each kind of object. */
#include "check/blocks.h"
#include "rdma/providers/mlx5/linux/model/adapter/inside.h"

#define ANY_STATE MLX5_QP_NUM_STATE

static const struct transition {
	u16 opcode;
	enum mlx5_qp_state from, to;
} transitions[] = {
	{ MLX5_CMD_OP_RST2INIT_QP, MLX5_QP_STATE_RST, MLX5_QP_STATE_INIT },
	{ MLX5_CMD_OP_INIT2INIT_QP, MLX5_QP_STATE_INIT, MLX5_QP_STATE_INIT },
	{ MLX5_CMD_OP_INIT2RTR_QP, MLX5_QP_STATE_INIT, MLX5_QP_STATE_RTR },
	{ MLX5_CMD_OP_RTR2RTS_QP, MLX5_QP_STATE_RTR, MLX5_QP_STATE_RTS },
	{ MLX5_CMD_OP_RTS2RTS_QP, MLX5_QP_STATE_RTS, MLX5_QP_STATE_RTS },
	{ MLX5_CMD_OP_SQERR2RTS_QP, MLX5_QP_STATE_SQER, MLX5_QP_STATE_RTS },
	{ MLX5_CMD_OP_SQD_RTS_QP, MLX5_QP_STATE_SQD, MLX5_QP_STATE_RTS },
	{ MLX5_CMD_OP_2ERR_QP, ANY_STATE, MLX5_QP_STATE_ERR },
	{ MLX5_CMD_OP_2RST_QP, ANY_STATE, MLX5_QP_STATE_RST },
};

static const struct transition *transition_of(u16 opcode)
{
	for (unsigned int i = 0; i < ARRAY_SIZE(transitions); i++)
		if (transitions[i].opcode == opcode)
			return &transitions[i];
	return NULL;
}

bool hca_is_transition(u16 opcode)
{
	return transition_of(opcode);
}

/* A user context sees only its own objects, and those that the driver shares with all. */
static struct hca_object *find_for(const struct hca_object *user,
				   enum hca_kind kind, u32 number)
{
	struct hca_object *found = hca_find(kind, number);

	if (found && user->uid && user->uid != found->uid &&
	    !found->is_kernels && kind != HCA_XRCD)
		return NULL;
	return found;
}

/* No object has the number 0. Returns false if @number names none that exists. */
static bool depend(struct hca_object *object, enum hca_parent role,
		   enum hca_kind kind, u32 number)
{
	object->parents[role] = find_for(object, kind, number);
	return !number || object->parents[role];
}

/* The list of pages runs from @pages to the end of the command. */
static void take_memory(struct hca_object *object,
			const struct hca_command *command, const void *pages,
			unsigned int log_page_size, dma_addr_t record)
{
	const long size = command->in + command->in_size - (const u8 *)pages;

	object->buffer =
		(struct hca_buffer){ pages, max(size, 0L) / sizeof(__be64),
				     MLX5_ADAPTER_PAGE_SHIFT + log_page_size };
	object->record = record;
	object->is_kernels = object->kind == HCA_EQ || heap_block_at(record);
}

static bool read_eq(struct hca_object *eq, const struct hca_command *command)
{
	u8 *in = command->in;
	const void *context = MLX5_ADDR_OF(create_eq_in, in, eq_context_entry);

	take_memory(eq, command, MLX5_ADDR_OF(create_eq_in, in, pas),
		    MLX5_GET(eqc, context, log_page_size), 0);
	eq->log_size = MLX5_GET(eqc, context, log_eq_size);
	eq->eq.vector = MLX5_GET(eqc, context, intr);
	eq->eq.event_mask = MLX5_GET64(create_eq_in, in, event_bitmask[0]);
	return true;
}

static bool read_cq(struct hca_object *cq, const struct hca_command *command)
{
	u8 *in = command->in;
	const void *context = MLX5_ADDR_OF(create_cq_in, in, cq_context);

	take_memory(cq, command, MLX5_ADDR_OF(create_cq_in, in, pas),
		    MLX5_GET(cqc, context, log_page_size),
		    MLX5_GET64(cqc, context, dbr_addr));
	cq->log_size = MLX5_GET(cqc, context, log_cq_size);
	return depend(cq, PARENT_MAIN, HCA_EQ,
		      MLX5_GET(cqc, context, c_eqn_or_apu_element));
}

static bool read_qp(struct hca_object *qp, const struct hca_command *command)
{
	u8 *in = command->in;
	const void *context = MLX5_ADDR_OF(create_qp_in, in, qpc);
	const unsigned int receives = MLX5_GET(qpc, context, rq_type);

	take_memory(qp, command, MLX5_ADDR_OF(create_qp_in, in, pas),
		    MLX5_GET(qpc, context, log_page_size),
		    MLX5_GET64(qpc, context, dbr_addr));
	qp->log_size = MLX5_GET(qpc, context, log_sq_size);
	if (receives == MLX5_NON_ZERO_RQ)
		qp->qp.receive_bytes = sizeof(struct mlx5_wqe_data_seg)
				       << MLX5_GET(qpc, context, log_rq_stride)
				       << MLX5_GET(qpc, context, log_rq_size);
	/* An XRC target names an SRQ of the driver's own, and never takes from it. */
	if (receives == MLX5_SRQ_RQ &&
	    MLX5_GET(qpc, context, st) != MLX5_QP_ST_XRC &&
	    !depend(qp, PARENT_SRQ, HCA_RMP,
		    MLX5_GET(qpc, context, srqn_rmpn_xrqn)))
		return false;
	return depend(qp, PARENT_PD, HCA_PD, MLX5_GET(qpc, context, pd)) &&
	       depend(qp, PARENT_MAIN, HCA_CQ,
		      MLX5_GET(qpc, context, cqn_snd)) &&
	       depend(qp, PARENT_RECV_CQ, HCA_CQ,
		      MLX5_GET(qpc, context, cqn_rcv)) &&
	       depend(qp, PARENT_XRCD, HCA_XRCD,
		      MLX5_GET(qpc, context, xrcd)) &&
	       depend(qp, PARENT_UMEM, HCA_UMEM,
		      MLX5_GET(create_qp_in, in, wq_umem_id));
}

static bool read_rmp(struct hca_object *srq, const struct hca_command *command)
{
	void *queue = MLX5_ADDR_OF(create_rmp_in, command->in, ctx.wq);

	take_memory(srq, command, MLX5_ADDR_OF(wq, queue, pas),
		    MLX5_GET(wq, queue, log_wq_pg_sz),
		    MLX5_GET64(wq, queue, dbr_addr));
	srq->srq.log_stride = MLX5_GET(wq, queue, log_wq_stride);
	srq->srq.limit = MLX5_GET(wq, queue, lwm);
	return depend(srq, PARENT_PD, HCA_PD, MLX5_GET(wq, queue, pd));
}

static bool read_xrc_srq(struct hca_object *srq,
			 const struct hca_command *command)
{
	const void *context = MLX5_ADDR_OF(create_xrc_srq_in, command->in,
					   xrc_srq_context_entry);

	return depend(srq, PARENT_PD, HCA_PD,
		      MLX5_GET(xrc_srqc, context, pd)) &&
	       depend(srq, PARENT_MAIN, HCA_CQ,
		      MLX5_GET(xrc_srqc, context, cqn)) &&
	       depend(srq, PARENT_XRCD, HCA_XRCD,
		      MLX5_GET(xrc_srqc, context, xrcd));
}

/* A key that starts out free gets its PD from a UMR request, which is not followed. */
static bool read_mkey(struct hca_object *key, const struct hca_command *command)
{
	const void *context = MLX5_ADDR_OF(create_mkey_in, command->in,
					   memory_key_mkey_entry);

	return MLX5_GET(mkc, context, umr_en) ||
	       depend(key, PARENT_PD, HCA_PD, MLX5_GET(mkc, context, pd));
}

u8 hca_read_context(struct hca_object *object,
		    const struct hca_command *command)
{
	static bool (*const readers[NR_HCA_KINDS])(
		struct hca_object *, const struct hca_command *) = {
		[HCA_EQ] = read_eq,	      [HCA_CQ] = read_cq,
		[HCA_QP] = read_qp,	      [HCA_RMP] = read_rmp,
		[HCA_XRC_SRQ] = read_xrc_srq, [HCA_MKEY] = read_mkey,
	};

	return !readers[object->kind] ||
			       readers[object->kind](object, command) ?
		       MLX5_CMD_STAT_OK :
		       MLX5_CMD_STAT_BAD_RES_ERR;
}

static u8 move_qp(struct hca_object *qp, const struct transition *transition)
{
	if (transition->from != ANY_STATE && transition->from != qp->qp.state)
		return MLX5_CMD_STAT_BAD_QP_STATE_ERR;
	if (transition->to == MLX5_QP_STATE_ERR)
		hca_fail_qp(qp);
	if (transition->to == MLX5_QP_STATE_RST) {
		qp->qp.sent = qp->qp.received = 0;
		qp->qp.owes_last_wqe = false;
	}
	qp->qp.state = transition->to;
	return MLX5_CMD_STAT_OK;
}

/* An entry in the old ring tells the driver where the new one takes over. */
static u8 modify_cq(struct hca_object *cq, const struct hca_command *command)
{
	u8 *in = command->in;
	const void *context = MLX5_ADDR_OF(modify_cq_in, in, cq_context);

	if (MLX5_GET(modify_cq_in, in, op_mod) != MLX5_CQ_OPMOD_RESIZE ||
	    !cq->is_kernels)
		return MLX5_CMD_STAT_OK;
	hca_add_cqe(cq, &(struct mlx5_cqe64){}, MLX5_CQE_RESIZE_CQ, false);
	take_memory(cq, command, MLX5_ADDR_OF(modify_cq_in, in, pas),
		    MLX5_GET(cqc, context, log_page_size), cq->record);
	cq->log_size = MLX5_GET(cqc, context, log_cq_size);
	return MLX5_CMD_STAT_OK;
}

/* This makes an older object depend on a newer one, which the RDMA core cannot see. */
static u8 modify_flow_table(struct hca_object *table,
			    const struct hca_command *command)
{
	struct hca_object *next =
		find_for(table, HCA_FLOW_TABLE,
			 MLX5_GET(modify_flow_table_in, command->in,
				  flow_table_context.table_miss_id));

	for (const struct hca_object *each = next; each;
	     each = each->parents[PARENT_MAIN])
		if (each == table)
			return MLX5_CMD_STAT_BAD_PARAM_ERR;
	if (table->parents[PARENT_MAIN])
		table->parents[PARENT_MAIN]->nr_children--;
	table->parents[PARENT_MAIN] = next;
	if (next)
		next->nr_children++;
	return MLX5_CMD_STAT_OK;
}

u8 hca_modify(struct hca_object *object, const struct hca_command *command)
{
	switch (object->kind) {
	case HCA_QP:
		return move_qp(object,
			       transition_of(MLX5_GET(general_obj_in_cmd_hdr,
						      command->in, opcode)));
	case HCA_CQ:
		return modify_cq(object, command);
	case HCA_FLOW_TABLE:
		return modify_flow_table(object, command);
	case HCA_RMP:
		object->srq.limit = MLX5_GET(modify_rmp_in, command->in,
					     ctx.wq.lwm);
		return MLX5_CMD_STAT_OK;
	default:
		return MLX5_CMD_STAT_OK;
	}
}

void hca_query(const struct hca_object *object,
	       const struct hca_command *command)
{
	if (object->kind == HCA_QP) {
		MLX5_SET(query_qp_out, command->out, qpc.state,
			 object->qp.state);
	} else if (object->kind == HCA_RMP) {
		MLX5_SET(query_rmp_out, command->out, rmp_context.state,
			 MLX5_RMPC_STATE_RDY);
		MLX5_SET(query_rmp_out, command->out, rmp_context.wq.lwm,
			 object->srq.limit);
	}
}
