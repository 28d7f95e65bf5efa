// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/qp_states.h"

#define PEER_LID 2
#define PEER_QP 2
#define QKEY 0x1234
#define TIMEOUT 14
#define RETRIES 7

void qp_address(struct rdma_ah_attr *attr, struct ib_device *device,
		bool global)
{
	union ib_gid peer = { .raw = { 0xfe, 0x80, [15] = PEER_LID } };

	attr->type = device ? rdma_ah_find_type(device, QP_PORT) :
			      RDMA_AH_ATTR_TYPE_IB;
	rdma_ah_set_port_num(attr, QP_PORT);
	rdma_ah_set_dlid(attr, PEER_LID);
	if (global || attr->type == RDMA_AH_ATTR_TYPE_ROCE)
		rdma_ah_set_grh(attr, &peer, 0, 0, 1, 0);
}

static int required_attributes(enum ib_qp_type type, enum ib_qp_state to)
{
	const bool answers = type == IB_QPT_RC || type == IB_QPT_XRC_TGT;
	const bool asks = type == IB_QPT_RC || type == IB_QPT_XRC_INI;

	if (type == IB_QPT_RAW_PACKET)
		return to == IB_QPS_INIT ? IB_QP_PORT : 0;
	if (to == IB_QPS_INIT)
		return IB_QP_PKEY_INDEX | IB_QP_PORT |
		       (type == IB_QPT_UD ? IB_QP_QKEY : IB_QP_ACCESS_FLAGS);
	if (to == IB_QPS_RTR && type != IB_QPT_UD)
		return IB_QP_AV | IB_QP_PATH_MTU | IB_QP_DEST_QPN |
		       IB_QP_RQ_PSN |
		       (answers ?
				IB_QP_MAX_DEST_RD_ATOMIC | IB_QP_MIN_RNR_TIMER :
				0);
	if (to == IB_QPS_RTS)
		return IB_QP_SQ_PSN | (asks || answers ? IB_QP_TIMEOUT : 0) |
		       (asks ? IB_QP_RETRY_CNT | IB_QP_RNR_RETRY |
					IB_QP_MAX_QP_RD_ATOMIC :
			       0);
	return 0;
}

static int optional_attributes(enum ib_qp_type type, enum ib_qp_state to)
{
	const int connected = IB_QP_ALT_PATH | IB_QP_ACCESS_FLAGS;

	if (to == IB_QPS_SQD)
		return IB_QP_EN_SQD_ASYNC_NOTIFY;
	if (to == IB_QPS_RTR)
		return IB_QP_PKEY_INDEX |
		       (type == IB_QPT_UD ? IB_QP_QKEY : connected);
	if (to == IB_QPS_RTS)
		return IB_QP_CUR_STATE |
		       (type == IB_QPT_UD ? IB_QP_QKEY :
					    connected | IB_QP_PATH_MIG_STATE);
	return 0;
}

int qp_transition(struct ib_qp_attr *attr, struct ib_device *device,
		  enum ib_qp_type type, enum ib_qp_state to,
		  enum qp_extras extras)
{
	attr->qp_state = to;
	attr->cur_qp_state = IB_QPS_RTR;
	attr->port_num = QP_PORT;
	attr->alt_port_num = QP_PORT;
	attr->path_mtu = IB_MTU_1024;
	attr->qkey = QKEY;
	attr->dest_qp_num = PEER_QP;
	attr->qp_access_flags = IB_ACCESS_REMOTE_READ | IB_ACCESS_REMOTE_WRITE;
	attr->timeout = TIMEOUT;
	attr->retry_cnt = RETRIES;
	attr->rnr_retry = RETRIES;
	attr->max_rd_atomic = 1;
	attr->max_dest_rd_atomic = 1;
	qp_address(&attr->ah_attr, device, extras != EXTRAS_NONE);
	qp_address(&attr->alt_ah_attr, device, extras != EXTRAS_NONE);
	if (extras == EXTRAS_ALL)
		return IB_QP_ATTR_STANDARD_BITS;
	return IB_QP_STATE | required_attributes(type, to) |
	       (extras == EXTRAS_OPTIONAL ? optional_attributes(type, to) : 0);
}
