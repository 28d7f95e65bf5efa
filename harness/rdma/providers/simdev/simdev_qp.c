// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Queue pairs and shared receive queues. The adapter plays each QP's peer. */
#include <linux/interrupt.h>
#include <linux/string.h>

#include "check/finding.h"
#include "kernel/boot.h"
#include "rdma/providers/simdev/extensions.h"
#include "rdma/qp_states.h"
#include "rdma/user_audit.h"
#include "run/world.h"

static const char *const state_rules[] = { "lax", "strict", NULL };

DEFINE_DEVICE_OPTION(
	states, "a QP works at once, or keeps to the specification's states",
	.kind = ARG_CHOICE, .choices = state_rules);

DEFINE_FAULT_SITE(create_qp, "the driver cannot make a QP");
DEFINE_FAULT_SITE(modify_qp, "the driver cannot change a QP's state");
DEFINE_FAULT_SITE(post_send, "the driver refuses a chain of sends");
DEFINE_FAULT_SITE(post_recv, "the driver refuses a chain of receives");
DEFINE_FAULT_SITE(destroy_qp, "the driver cannot destroy a QP");
DEFINE_FAULT_SITE(create_srq, "the driver cannot make an SRQ");
DEFINE_FAULT_SITE(post_srq_recv, "the driver refuses receives for an SRQ");
DEFINE_FAULT_SITE(destroy_srq, "the driver cannot destroy an SRQ");

/* A user's module may post to a QP that it has never connected. */
static bool has_users_module(void)
{
	for (const struct op_def *const *op = vocabulary()->ops; *op; op++)
		if ((*op)->group && !strcmp((*op)->group, "module"))
			return true;
	return kernel_has_users_initcall();
}

static bool kernel_qps_are_lax;

static struct hw_object *hw_of_cq(struct ib_cq *cq)
{
	return cq ? to_simdev_cq(cq)->hw : NULL;
}

static int simdev_create_qp(struct ib_qp *ibqp, struct ib_qp_init_attr *init,
			    struct ib_udata *udata)
{
	struct simdev *dev = to_simdev(ibqp->device);
	struct simdev_qp *qp = to_simdev_qp(ibqp);
	struct hw_attr attr = {
		.kind = HW_QP,
		.owner = qp,
		.user = udata,
		.size = max(init->cap.max_send_wr, init->cap.max_recv_wr),
		.qp_context = dev->qp_pointers ? qp : NULL,
	};
	int ret;

	if (driver_call_fails(&create_qp_fault, qp))
		return -ENOMEM;
	ret = simdev_check_qp_type(init, &attr) ?: simdev_read_udata(udata);
	if (ret)
		return ret;
	if (attr.size > HW_MAX_WQE)
		return -EINVAL;

	attr.pd = ibqp->pd ? to_simdev_pd(ibqp->pd)->hw : NULL;
	attr.send_cq = hw_of_cq(init->send_cq);
	attr.recv_cq = hw_of_cq(init->recv_cq);
	attr.srq = init->srq ? to_simdev_srq(init->srq)->hw : NULL;
	ret = adapter_create(&attr, &qp->hw) ?:
		      simdev_answer_udata(udata, qp->hw, 0);
	if (ret)
		return ret;

	spin_lock_init(&qp->lock);
	qp->signal_all = init->sq_sig_type == IB_SIGNAL_ALL_WR;
	qp->strict = world_option(&states_option) &&
		     (attr.user || !kernel_qps_are_lax);
	ibqp->qp_num = adapter_number(qp->hw);
	smp_store_release(&dev->qps[ibqp->qp_num], qp);
	return 0;
}

/* A drain answers the failure of any of its calls with a warning. */
static bool qp_call_fails(const struct fault_site *site, struct ib_qp *ibqp)
{
	if (!driver_call_fails(site, ibqp))
		return false;
	if (!ibqp->uobject)
		check_excuse_warnings(1);
	return true;
}

static int simdev_modify_qp(struct ib_qp *ibqp, struct ib_qp_attr *attr,
			    int attr_mask, struct ib_udata *udata)
{
	struct simdev_qp *qp = to_simdev_qp(ibqp);
	const enum ib_qp_state from =
		(enum ib_qp_state)adapter_qp_state(qp->hw);
	const enum ib_qp_state to = attr_mask & IB_QP_STATE ? attr->qp_state :
							      from;

	if (qp_call_fails(&modify_qp_fault, ibqp))
		return -EIO;
	if (qp->strict && !simdev_mask_suits(ibqp, from, to, attr_mask))
		return -EINVAL;
	if (qp->strict)
		return adapter_move_qp(qp->hw, (enum hw_qp_state)to);
	if ((attr_mask & IB_QP_STATE) && to == IB_QPS_ERR)
		adapter_fail_qp(qp->hw);
	else
		adapter_note_qp_state(qp->hw, (enum hw_qp_state)to);
	return 0;
}

int simdev_connect(struct ib_qp *qp)
{
	int ret = 0;

	if (!to_simdev_qp(qp)->strict)
		return 0;
	for (int to = IB_QPS_INIT; to <= IB_QPS_RTS && !ret; to++) {
		struct ib_qp_attr attr = {};
		int mask = qp_transition(&attr, qp->device, qp->qp_type, to,
					 EXTRAS_NONE);

		ret = ib_modify_qp(qp, &attr, mask);
	}
	return ret;
}

/* A queue exists if it has a CQ, and takes requests from the state @first on. */
static bool takes_requests(struct simdev_qp *qp, const struct ib_cq *cq,
			   enum hw_qp_state first)
{
	return cq && (!qp->strict || adapter_qp_state(qp->hw) >= first);
}

static int simdev_post_send(struct ib_qp *ibqp, const struct ib_send_wr *wr,
			    const struct ib_send_wr **bad_wr)
{
	struct simdev_qp *qp = to_simdev_qp(ibqp);
	unsigned long flags;

	*bad_wr = wr;
	if (qp_call_fails(&post_send_fault, ibqp))
		return -EIO;
	if (!takes_requests(qp, ibqp->send_cq, HW_QP_RTS))
		return -EINVAL;
	simdev_read_send(ibqp, wr);

	spin_lock_irqsave(&qp->lock, flags);
	while (wr && !adapter_write_wqe(qp->hw, HW_SEND, wr->wr_id,
					qp->signal_all || (wr->send_flags &
							   IB_SEND_SIGNALED)))
		wr = wr->next;
	adapter_ring_doorbell(qp->hw, HW_SEND);
	spin_unlock_irqrestore(&qp->lock, flags);
	*bad_wr = wr;
	return wr ? -ENOMEM : 0;
}

/* Posts the chain at @next, and leaves there the first that did not fit. */
static int post_receives(struct hw_object *hw, spinlock_t *lock,
			 const struct ib_recv_wr **next)
{
	unsigned long flags;

	spin_lock_irqsave(lock, flags);
	while (*next && !adapter_write_wqe(hw, HW_RECV, (*next)->wr_id, true))
		*next = (*next)->next;
	adapter_ring_doorbell(hw, HW_RECV);
	spin_unlock_irqrestore(lock, flags);
	return *next ? -ENOMEM : 0;
}

static int simdev_post_recv(struct ib_qp *ibqp, const struct ib_recv_wr *wr,
			    const struct ib_recv_wr **bad_wr)
{
	struct simdev_qp *qp = to_simdev_qp(ibqp);

	*bad_wr = wr;
	if (qp_call_fails(&post_recv_fault, ibqp))
		return -EIO;
	if (ibqp->srq || !takes_requests(qp, ibqp->recv_cq, HW_QP_INIT))
		return -EINVAL;
	return post_receives(qp->hw, &qp->lock, bad_wr);
}

static int simdev_destroy_qp(struct ib_qp *ibqp, struct ib_udata *udata)
{
	struct simdev *dev = to_simdev(ibqp->device);
	struct simdev_qp *qp = to_simdev_qp(ibqp);
	int ret;

	if (simdev_refuse_udata(udata))
		return -EOPNOTSUPP;
	user_audit_destroying(&ibqp->uobject);
	/* The core destroys an XRC target, which has no PD, only once. */
	if (ibqp->pd && simdev_destroy_fails(&destroy_qp_fault, qp, qp->hw))
		return -EIO;
	/* This comes first, or a flush entry could follow the rings' cleaning. */
	ret = adapter_destroy(qp->hw);
	if (ret)
		return ret;

	WRITE_ONCE(dev->qps[ibqp->qp_num], NULL);
	synchronize_irq(HW_ASYNC_VECTOR);
	if (ibqp->send_cq)
		simdev_cq_forget_qp(to_simdev_cq(ibqp->send_cq), qp);
	if (ibqp->recv_cq && ibqp->recv_cq != ibqp->send_cq)
		simdev_cq_forget_qp(to_simdev_cq(ibqp->recv_cq), qp);
	return 0;
}

static int simdev_create_srq(struct ib_srq *ibsrq,
			     struct ib_srq_init_attr *init,
			     struct ib_udata *udata)
{
	struct simdev *dev = to_simdev(ibsrq->device);
	struct simdev_srq *srq = to_simdev_srq(ibsrq);
	struct hw_attr attr = {
		.kind = HW_SRQ,
		.owner = srq,
		.user = udata,
		.pd = to_simdev_pd(ibsrq->pd)->hw,
		.size = init->attr.max_wr,
	};
	int ret;

	if (driver_call_fails(&create_srq_fault, srq))
		return -ENOMEM;
	if (attr.size > HW_MAX_WQE)
		return -EINVAL;
	ret = simdev_check_srq_type(init, &attr)      ?:
		      simdev_read_udata(udata)	      ?:
		      adapter_create(&attr, &srq->hw) ?:
		      simdev_answer_udata(udata, srq->hw, 0);
	if (ret)
		return ret;

	spin_lock_init(&srq->lock);
	srq->size = attr.size;
	smp_store_release(&dev->srqs[adapter_number(srq->hw)], srq);
	return 0;
}

static int simdev_post_srq_recv(struct ib_srq *ibsrq,
				const struct ib_recv_wr *wr,
				const struct ib_recv_wr **bad_wr)
{
	struct simdev_srq *srq = to_simdev_srq(ibsrq);

	*bad_wr = wr;
	if (driver_call_fails(&post_srq_recv_fault, srq))
		return -EIO;
	return post_receives(srq->hw, &srq->lock, bad_wr);
}

static int simdev_destroy_srq(struct ib_srq *ibsrq, struct ib_udata *udata)
{
	struct simdev *dev = to_simdev(ibsrq->device);
	struct simdev_srq *srq = to_simdev_srq(ibsrq);
	int ret;

	if (simdev_refuse_udata(udata))
		return -EOPNOTSUPP;
	user_audit_destroying(&ibsrq->uobject);
	if (simdev_destroy_fails(&destroy_srq_fault, srq, srq->hw))
		return -EIO;
	ret = adapter_destroy(srq->hw);
	if (ret)
		return ret;

	WRITE_ONCE(dev->srqs[adapter_number(srq->hw)], NULL);
	synchronize_irq(HW_ASYNC_VECTOR);
	return 0;
}

static void look_for_module(void)
{
	kernel_qps_are_lax = has_users_module();
}
DEFINE_WORLD_HOOK(STAGE_LOAD, look_for_module);

static const struct ib_device_ops qp_ops = {
	.create_qp = simdev_create_qp,
	.modify_qp = simdev_modify_qp,
	.post_send = simdev_post_send,
	.post_recv = simdev_post_recv,
	.destroy_qp = simdev_destroy_qp,
	.create_srq = simdev_create_srq,
	.post_srq_recv = simdev_post_srq_recv,
	.destroy_srq = simdev_destroy_srq,
	INIT_RDMA_OBJ_SIZE(ib_qp, simdev_qp, ibqp),
	INIT_RDMA_OBJ_SIZE(ib_srq, simdev_srq, ibsrq),
};

void simdev_set_qp_ops(struct ib_device *ibdev)
{
	ib_set_device_ops(ibdev, &qp_ops);
}
