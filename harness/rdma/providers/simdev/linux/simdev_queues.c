// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The further types of QP and SRQ, multicast, and the queries. Like a real
 * driver's, each query reads the driver's own object and asks the firmware.
 */
#include <net/netlink.h>

#include "rdma/providers/simdev/devx.h"
#include "rdma/providers/simdev/extensions.h"
#include "rdma/providers/simdev/linux/simdev_linux.h"

DECLARE_FAULT_SITE(query_object);
DECLARE_FAULT_SITE(attach_mcast);

int simdev_ask_firmware(const void *object, const struct hw_object *hw)
{
	if (driver_call_fails(&query_object_fault, object))
		return -EIO;
	adapter_command(hw);
	return 0;
}

int simdev_check_qp_type(const struct ib_qp_init_attr *init,
			 struct hw_attr *attr)
{
	switch (init->qp_type) {
	case IB_QPT_XRC_TGT:
		/* The core passes no udata for this, but user space makes it. */
		attr->user = true;
		attr->others[0] = *xrcd_hw(init->xrcd);
		return 0;
	case IB_QPT_XRC_INI:
		return init->send_cq && !init->rwq_ind_tbl ? 0 : -EINVAL;
	case IB_QPT_RAW_PACKET:
		if (!init->rwq_ind_tbl)
			break;
		attr->others[0] = *rwq_ind_table_hw(init->rwq_ind_tbl);
		return 0;
	case IB_QPT_RC:
	case IB_QPT_UC:
	case IB_QPT_UD:
		break;
	default:
		return -EOPNOTSUPP;
	}
	return init->send_cq && init->recv_cq && !init->rwq_ind_tbl ? 0 :
								      -EINVAL;
}

int simdev_check_srq_type(const struct ib_srq_init_attr *init,
			  struct hw_attr *attr)
{
	if (init->srq_type > IB_SRQT_TM)
		return -EOPNOTSUPP;
	if (ib_srq_has_cq(init->srq_type))
		attr->others[0] = to_simdev_cq(init->ext.cq)->hw;
	if (init->srq_type == IB_SRQT_XRC)
		attr->others[1] = *xrcd_hw(init->ext.xrc.xrcd);
	return 0;
}

bool simdev_mask_suits(struct ib_qp *qp, enum ib_qp_state from,
		       enum ib_qp_state to, int mask)
{
	return ib_modify_qp_is_ok(from, to, qp->qp_type, mask);
}

void simdev_read_send(struct ib_qp *qp, const struct ib_send_wr *wr)
{
	for (; wr && qp->qp_type == IB_QPT_UD; wr = wr->next)
		adapter_refer_to(*ah_hw(ud_wr(wr)->ah));
}

static int simdev_query_qp(struct ib_qp *ibqp, struct ib_qp_attr *attr,
			   int mask, struct ib_qp_init_attr *init)
{
	struct simdev_qp *qp = to_simdev_qp(ibqp);
	int ret = simdev_ask_firmware(qp, qp->hw);

	if (ret)
		return ret;
	memset(attr, 0, sizeof(*attr));
	memset(init, 0, sizeof(*init));
	attr->qp_state = (enum ib_qp_state)adapter_qp_state(qp->hw);
	attr->cur_qp_state = attr->qp_state;
	attr->port_num = 1;
	attr->ah_attr.ah_flags = IB_AH_GRH;
	init->qp_type = ibqp->qp_type;
	init->send_cq = ibqp->send_cq;
	init->recv_cq = ibqp->recv_cq;
	init->sq_sig_type = qp->signal_all ? IB_SIGNAL_ALL_WR :
					     IB_SIGNAL_REQ_WR;
	return 0;
}

static int simdev_modify_srq(struct ib_srq *ibsrq, struct ib_srq_attr *attr,
			     enum ib_srq_attr_mask mask, struct ib_udata *udata)
{
	struct simdev_srq *srq = to_simdev_srq(ibsrq);

	if ((mask & ~IB_SRQ_LIMIT) || attr->srq_limit > srq->size)
		return -EINVAL;
	return simdev_read_udata(udata) ?: simdev_ask_firmware(srq, srq->hw);
}

static int simdev_query_srq(struct ib_srq *ibsrq, struct ib_srq_attr *attr)
{
	struct simdev_srq *srq = to_simdev_srq(ibsrq);

	*attr = (struct ib_srq_attr){ .max_wr = srq->size, .max_sge = 1 };
	return simdev_ask_firmware(srq, srq->hw);
}

static int simdev_attach_mcast(struct ib_qp *qp, union ib_gid *gid, u16 lid)
{
	if (driver_call_fails(&attach_mcast_fault, qp))
		return -ENOMEM;
	adapter_command(to_simdev_qp(qp)->hw);
	return 0;
}

/* This never fails, since the core forgets the group whatever it returns. */
static int simdev_detach_mcast(struct ib_qp *qp, union ib_gid *gid, u16 lid)
{
	driver_call("detach_mcast", qp);
	adapter_command(to_simdev_qp(qp)->hw);
	return 0;
}

static int simdev_query_ucontext(struct ib_ucontext *context,
				 struct uverbs_attr_bundle *attrs)
{
	return simdev_ask_firmware(context, to_simdev_ucontext(context)->hw);
}

#ifdef CQFUZZ_HAVE_PORT_SPEED
static int simdev_query_port_speed(struct ib_device *ibdev, u32 port,
				   u64 *speed)
{
	*speed = 1;
	return 0;
}
#endif

static int describe_object(struct sk_buff *msg, const void *object,
			   const struct hw_object *hw)
{
	struct nlattr *table;
	int ret = simdev_ask_firmware(object, hw);

	if (ret)
		return ret;
	table = nla_nest_start(msg, RDMA_NLDEV_ATTR_DRIVER);
	if (!table)
		return -EMSGSIZE;
	if (rdma_nl_put_driver_u32(msg, "number", adapter_number(hw))) {
		nla_nest_cancel(msg, table);
		return -EMSGSIZE;
	}
	nla_nest_end(msg, table);
	return 0;
}

static int simdev_fill_res_cq(struct sk_buff *msg, struct ib_cq *cq)
{
	return describe_object(msg, cq, to_simdev_cq(cq)->hw);
}

static int simdev_fill_res_qp(struct sk_buff *msg, struct ib_qp *qp)
{
	return describe_object(msg, qp, to_simdev_qp(qp)->hw);
}

static int simdev_fill_res_mr(struct sk_buff *msg, struct ib_mr *mr)
{
	return describe_object(msg, mr, to_simdev_mr(mr)->hw);
}

#ifdef CQFUZZ_HAVE_FILL_RES_SRQ
static int simdev_fill_res_srq(struct sk_buff *msg, struct ib_srq *srq)
{
	return describe_object(msg, srq, to_simdev_srq(srq)->hw);
}
#endif

static const struct ib_device_ops queue_ops = {
	.query_qp = simdev_query_qp,
	.modify_srq = simdev_modify_srq,
	.query_srq = simdev_query_srq,
	.attach_mcast = simdev_attach_mcast,
	.detach_mcast = simdev_detach_mcast,
	.query_ucontext = simdev_query_ucontext,
	.fill_res_cq_entry = simdev_fill_res_cq,
	.fill_res_qp_entry = simdev_fill_res_qp,
	.fill_res_mr_entry = simdev_fill_res_mr,
#ifdef CQFUZZ_HAVE_FILL_RES_SRQ
	.fill_res_srq_entry = simdev_fill_res_srq,
#endif
#ifdef CQFUZZ_HAVE_PORT_SPEED
	.query_port_speed = simdev_query_port_speed,
#endif
};

void simdev_set_verbs_ops(struct ib_device *ibdev)
{
	ibdev->driver_def = simdev_devx_definitions;
	ib_set_device_ops(ibdev, &queue_ops);
	simdev_set_region_ops(ibdev);
	simdev_set_object_ops(ibdev);
}
