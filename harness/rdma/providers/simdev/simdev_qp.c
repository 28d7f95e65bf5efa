// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Queue pairs and shared receive queues. A new QP is already connected. */
#include <linux/interrupt.h>

#include "check/finding.h"
#include "rdma/providers/simdev/simdev.h"

DEFINE_FAULT_SITE(create_qp, "the driver cannot make a QP");
DEFINE_FAULT_SITE(modify_qp, "the driver cannot change a QP's state");
DEFINE_FAULT_SITE(post_send, "the driver refuses a chain of sends");
DEFINE_FAULT_SITE(post_recv, "the driver refuses a chain of receives");
DEFINE_FAULT_SITE(destroy_qp, "the driver cannot destroy a QP");
DEFINE_FAULT_SITE(create_srq, "the driver cannot make an SRQ");
DEFINE_FAULT_SITE(post_srq_recv, "the driver refuses receives for an SRQ");
DEFINE_FAULT_SITE(destroy_srq, "the driver cannot destroy an SRQ");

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
	if (init->qp_type != IB_QPT_RC)
		return -EOPNOTSUPP;
	if (!init->send_cq || !init->recv_cq || attr.size > HW_MAX_WQE)
		return -EINVAL;

	attr.pd = to_simdev_pd(ibqp->pd)->hw;
	attr.send_cq = to_simdev_cq(init->send_cq)->hw;
	attr.recv_cq = to_simdev_cq(init->recv_cq)->hw;
	attr.srq = init->srq ? to_simdev_srq(init->srq)->hw : NULL;
	ret = adapter_create(&attr, &qp->hw);
	if (ret)
		return ret;

	spin_lock_init(&qp->lock);
	qp->signal_all = init->sq_sig_type == IB_SIGNAL_ALL_WR;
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
	if (qp_call_fails(&modify_qp_fault, ibqp))
		return -EIO;
	if ((attr_mask & IB_QP_STATE) && attr->qp_state == IB_QPS_ERR)
		adapter_fail_qp(to_simdev_qp(ibqp)->hw);
	return 0;
}

static int simdev_post_send(struct ib_qp *ibqp, const struct ib_send_wr *wr,
			    const struct ib_send_wr **bad_wr)
{
	struct simdev_qp *qp = to_simdev_qp(ibqp);
	unsigned long flags;

	*bad_wr = wr;
	if (qp_call_fails(&post_send_fault, ibqp))
		return -EIO;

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
	if (ibqp->srq)
		return -EINVAL;
	return post_receives(qp->hw, &qp->lock, bad_wr);
}

static int simdev_destroy_qp(struct ib_qp *ibqp, struct ib_udata *udata)
{
	struct simdev *dev = to_simdev(ibqp->device);
	struct simdev_qp *qp = to_simdev_qp(ibqp);
	int ret;

	if (simdev_destroy_fails(&destroy_qp_fault, qp, qp->hw))
		return -EIO;
	/* First, or a flush entry could follow the cleaning of the rings. */
	ret = adapter_destroy(qp->hw);
	if (ret)
		return ret;

	WRITE_ONCE(dev->qps[ibqp->qp_num], NULL);
	synchronize_irq(HW_ASYNC_VECTOR);
	simdev_cq_forget_qp(to_simdev_cq(ibqp->send_cq), qp);
	if (ibqp->recv_cq != ibqp->send_cq)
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
	ret = adapter_create(&attr, &srq->hw);
	if (ret)
		return ret;

	spin_lock_init(&srq->lock);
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

	if (simdev_destroy_fails(&destroy_srq_fault, srq, srq->hw))
		return -EIO;
	ret = adapter_destroy(srq->hw);
	if (ret)
		return ret;

	WRITE_ONCE(dev->srqs[adapter_number(srq->hw)], NULL);
	synchronize_irq(HW_ASYNC_VECTOR);
	return 0;
}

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
