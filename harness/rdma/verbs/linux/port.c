// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Kernel callers ask about the port, and make address handles. */
#include <linux/if_link.h>
#include <rdma/ib_cache.h>

#include "check/finding.h"
#include "rdma/verbs/ops.h"

/* A multiple of the base rate has to convert back to the rate that gave it. */
static void check_rate(enum ib_rate rate)
{
	const int multiple = ib_rate_to_mult(rate);

	if (multiple > 0 &&
	    (mult_to_ib_rate(multiple) != rate || ib_rate_to_mbps(rate) <= 0))
		check_fail("wrong-result", NULL,
			   "rate %d does not convert back", rate);
}

/* IPoIB asks these of a port, which need not have virtual functions. */
static void query_functions(struct ib_device *device)
{
	struct ifla_vf_guid node, port;
	struct ifla_vf_stats stats;
	struct ifla_vf_info info;

	ib_get_vf_config(device, 0, QP_PORT, &info);
	ib_get_vf_stats(device, 0, QP_PORT, &stats);
	ib_get_vf_guid(device, 0, QP_PORT, &node, &port);
}

int run_query_port(struct op_call *call)
{
	struct ib_device *device = client_device(call);
	const int index = op_number(call, 0);
	struct ib_port_attr attr;
	union ib_gid gid;
	u16 pkey, found;
	u32 port;

	if (!device)
		return OP_SKIPPED;
	for (int rate = IB_RATE_PORT_CURRENT;
	     index && rate <= 2 * IB_RATE_600_GBPS; rate++)
		check_rate(rate);
	query_functions(device);
	if (!rdma_query_gid(device, QP_PORT, index, &gid))
		ib_find_gid(device, &gid, &port, &found);
	if (!ib_query_pkey(device, QP_PORT, 0, &pkey))
		ib_find_pkey(device, QP_PORT, pkey, &found);
	return ib_query_port(device, QP_PORT, &attr);
}

static int destroy_ah(void *ah)
{
	return rdma_destroy_ah_user(ah, RDMA_DESTROY_AH_SLEEPABLE, NULL);
}

/* The message came from a link-local address to the port's first GID. */
static struct ib_ah *answer_message(struct ib_pd *pd, bool global)
{
	const struct ib_wc wc = { .slid = 2,
				  .wc_flags = global ? IB_WC_GRH : 0 };
	struct ib_grh grh = { .version_tclass_flow = cpu_to_be32(6 << 28),
			      .sgid.raw = { 0xfe, 0x80, [15] = 2 } };
	int ret = rdma_query_gid(pd->device, QP_PORT, 0, &grh.dgid);

	return ret ? ERR_PTR(ret) :
		     ib_create_ah_from_wc(pd, &wc, &grh, QP_PORT);
}

int run_create_ah(struct op_call *call)
{
	const enum address_source from = op_number(call, 1);
	struct ib_pd *pd = client_pd(call, 0);
	struct rdma_ah_attr attr = {};
	struct ib_ah *ah;

	if (!pd)
		return OP_SKIPPED;
	qp_address(&attr, pd->device, from != ADDRESS_LOCAL);
	if (from >= ADDRESS_MESSAGE) {
		ah = answer_message(pd, from == ADDRESS_GLOBAL_MESSAGE);
	} else if (from == ADDRESS_ATOMIC) {
		preempt_disable();
		ah = rdma_create_ah(pd, &attr, 0);
		preempt_enable();
	} else {
		ah = rdma_create_ah(pd, &attr, RDMA_CREATE_AH_SLEEPABLE);
	}
	if (IS_ERR(ah))
		return PTR_ERR(ah);
	op_name(call, ah);
	op_make(call, ah, destroy_ah);
	return 0;
}

int run_modify_ah(struct op_call *call)
{
	struct ib_ah *ah = op_own(call, 0);
	struct rdma_ah_attr old = {}, attr = {};

	if (!ah)
		return OP_SKIPPED;
	qp_address(&attr, ah->device, op_number(call, 1));
	return rdma_query_ah(ah, &old) ?: rdma_modify_ah(ah, &attr);
}

int run_destroy_ah(struct op_call *call)
{
	return op_destroy(call);
}
