// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Event queues and their interrupts, and the arming of CQs. An event is in its queue
 * at once, so none is written for an object whose destroy has completed. The driver
 * may well read it after that.
 */
#include "kernel/irq.h"
#include "rdma/providers/mlx5/linux/model/adapter/inside.h"
#include "rdma/providers/mlx5/linux/model/bus/pci.h"

#define LATE_BY SIM_MSEC

/* These vectors' interrupts are held back until that time. */
static u32 late_vectors;
static uint64_t late_until;

static void interrupt(unsigned int vector)
{
	kernel_raise_irq(FIRST_VECTOR_IRQ + vector);
}

bool hca_step_interrupts(void)
{
	if (!late_vectors)
		return false;
	if (late_until > sim_now()) {
		hca_wake_at(late_until);
		return false;
	}
	interrupt(__ffs(late_vectors));
	late_vectors &= late_vectors - 1;
	return true;
}

static bool strikes(const char *site)
{
	return fault_strikes(hca_fault_site(site));
}

static void fire_if_due(struct hca_object *eq)
{
	const bool is_for_completions = !eq->eq.event_mask;

	if (!eq->eq.armed ||
	    !((eq->eq.produced - eq->eq.consumed) & HCA_NUMBER_MASK))
		return;
	eq->eq.armed = false;
	if (is_for_completions && strikes("late_event")) {
		late_vectors |= BIT(eq->eq.vector);
		late_until = sim_now() + LATE_BY;
		hca_kick();
	} else {
		interrupt(eq->eq.vector);
	}
}

void hca_update_eq(u32 number, u32 consumed, bool arm)
{
	struct hca_object *eq = hca_find(HCA_EQ, number);

	if (!eq)
		return;
	eq->eq.consumed = consumed;
	eq->eq.armed |= arm;
	fire_if_due(eq);
}

/* An entry belongs to the driver when its owner bit is that of the driver's lap. */
static void *next_entry(const struct hca_object *queue, u32 *produced,
			size_t size, u8 *lap)
{
	const u32 index = (*produced)++;

	*lap = index >> queue->log_size & 1;
	hca_publish();
	return hca_buffer_at(queue,
			     (index & (BIT(queue->log_size) - 1)) * size);
}

static void add_event(struct hca_object *eq, struct mlx5_eqe event)
{
	struct mlx5_eqe *entry = next_entry(eq, &eq->eq.produced, sizeof(event),
					    &event.owner);

	if (entry)
		*entry = event;
	fire_if_due(eq);
}

void hca_broadcast(const struct mlx5_eqe *event)
{
	for_each_object(eq,
			HCA_EQ) if (eq->eq.event_mask & BIT_ULL(event->type))
		add_event(eq, *event);
}

void hca_raise_port_event(u8 subtype)
{
	hca_broadcast(&(struct mlx5_eqe){ .type = MLX5_EVENT_TYPE_PORT_CHANGE,
					  .sub_type = subtype,
					  .data.port.port = 1 << 4 });
}

void hca_raise_on(const struct hca_object *object, enum mlx5_event type)
{
	const __be32 number = cpu_to_be32(object->number);
	struct mlx5_eqe event = { .type = type };

	trace_note(NULL, "raises event %#x on %s %u", type,
		   hca_kinds[object->kind].name, object->number);
	if (type == MLX5_EVENT_TYPE_COMP) {
		event.data.comp.cqn = number;
		if (object->parents[PARENT_MAIN])
			add_event(object->parents[PARENT_MAIN], event);
		return;
	}
	if (type == MLX5_EVENT_TYPE_CQ_ERROR) {
		event.data.cq_err.cqn = number;
		event.data.cq_err.syndrome = MLX5_CQ_ERROR_SYNDROME_CQ_OVERRUN;
	} else {
		event.data.qp_srq.qp_srq_n = number;
		event.data.qp_srq.type = object->kind == HCA_QP ?
						 MLX5_EVENT_QUEUE_TYPE_QP :
						 MLX5_EVENT_QUEUE_TYPE_RQ;
	}
	hca_broadcast(&event);
}

static void notify(struct hca_object *cq)
{
	cq->cq.arming = CQ_UNARMED;
	hca_raise_on(cq, MLX5_EVENT_TYPE_COMP);
	if (strikes("repeated_event"))
		hca_raise_on(cq, MLX5_EVENT_TYPE_COMP);
	if (strikes("spurious_interrupt"))
		interrupt(0);
}

/* The doorbell says how far the driver has read, and an entry beyond that fires at once. */
void hca_arm_cq(u32 number, u32 consumed, bool solicited_only)
{
	struct hca_object *cq = hca_find(HCA_CQ, number);
	u32 newest;

	if (!cq)
		return;
	newest = solicited_only ? cq->cq.after_solicited : cq->cq.produced;
	cq->cq.arming = max_t(int, cq->cq.arming,
			      solicited_only ? CQ_ARMED_SOLICITED : CQ_ARMED);
	if (sign_extend32(newest - consumed, 23) > 0)
		notify(cq);
}

void hca_overrun(struct hca_object *cq)
{
	if (!cq->cq.has_overrun)
		hca_raise_on(cq, MLX5_EVENT_TYPE_CQ_ERROR);
	cq->cq.has_overrun = true;
	for_each_object(qp, HCA_QP)
	{
		if (qp->qp.state == MLX5_QP_STATE_ERR ||
		    qp->qp.state == MLX5_QP_STATE_RST ||
		    (qp->parents[PARENT_MAIN] != cq &&
		     qp->parents[PARENT_RECV_CQ] != cq))
			continue;
		hca_fail_qp(qp);
		hca_raise_on(qp, MLX5_EVENT_TYPE_WQ_CATAS_ERROR);
	}
}

void hca_add_cqe(struct hca_object *cq, struct mlx5_cqe64 *cqe, u8 opcode,
		 bool solicited)
{
	const __be32 *consumed = cq && cq->is_kernels ?
					 hca_memory(cq, cq->record) :
					 NULL;
	struct mlx5_cqe64 *entry;

	if (!consumed)
		return;
	if (((cq->cq.produced - be32_to_cpu(*consumed)) & HCA_NUMBER_MASK) >=
	    BIT(cq->log_size)) {
		hca_overrun(cq);
		return;
	}
	entry = next_entry(cq, &cq->cq.produced, sizeof(*cqe), &cqe->op_own);
	cqe->op_own |= opcode << 4;
	if (entry)
		*entry = *cqe;
	if (solicited)
		cq->cq.after_solicited = cq->cq.produced;
	if (cq->cq.arming >= (solicited ? CQ_ARMED_SOLICITED : CQ_ARMED))
		notify(cq);
}

static bool can_have(const struct hca_object *object, enum user_event type)
{
	if (object->is_kernels || object->is_stranded ||
	    object->maker != ACTOR_NONE)
		return false;
	if (type == USER_EVENT_COMPLETION || type == USER_EVENT_CQ_ERROR)
		return object->kind == HCA_CQ && object->parents[PARENT_MAIN];
	if (type == USER_EVENT_SRQ_LIMIT)
		return object->kind == HCA_RMP || object->kind == HCA_XRC_SRQ;
	return object->kind == HCA_QP &&
	       (type == USER_EVENT_QP_FATAL || object->parents[PARENT_SRQ]);
}

bool hca_raise_event(enum user_event type, unsigned int nth)
{
	static const enum mlx5_event types[] = {
		[USER_EVENT_COMPLETION] = MLX5_EVENT_TYPE_COMP,
		[USER_EVENT_CQ_ERROR] = MLX5_EVENT_TYPE_CQ_ERROR,
		[USER_EVENT_QP_FATAL] = MLX5_EVENT_TYPE_WQ_CATAS_ERROR,
		[USER_EVENT_LAST_WQE] = MLX5_EVENT_TYPE_SRQ_LAST_WQE,
		[USER_EVENT_SRQ_LIMIT] = MLX5_EVENT_TYPE_SRQ_RQ_LIMIT,
	};
	unsigned int count = 0;

	sim_point(POINT_DOORBELL, NULL);
	for (struct hca_object *each = hca_objects; each; each = each->next)
		count += can_have(each, type);
	for (struct hca_object *each = hca_objects; each; each = each->next) {
		if (!can_have(each, type) || ++nth % count)
			continue;
		/* User space knows the object only after its maker has returned. */
		sim_acquire(each);
		if (type == USER_EVENT_QP_FATAL)
			each->qp.state = MLX5_QP_STATE_ERR;
		hca_raise_on(each, types[type]);
		return true;
	}
	return false;
}
