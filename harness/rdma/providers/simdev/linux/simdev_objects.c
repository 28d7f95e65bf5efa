// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The objects that are little more than a firmware object and its parents:
 * address handles, XRC domains, work queues and their tables, flows, counters,
 * device memory and DMA handles.
 */
#include <rdma/uverbs_ioctl.h>

#include "rdma/providers/simdev/extensions.h"
#include "rdma/providers/simdev/linux/simdev_linux.h"

#define DEVICE_MEMORY_BYTES (16 * PAGE_SIZE)

DECLARE_FAULT_SITE(create_object);
DECLARE_FAULT_SITE(destroy_object);

DEFINE_SIMDEV_OBJECT(wq);
DEFINE_SIMDEV_OBJECT(flow);
DEFINE_SIMDEV_OBJECT(counters);

/* This is inlined, so that a finding names the kind of object by its caller. */
static __always_inline int create_object(const struct hw_attr *attr,
					 struct hw_object **hw,
					 struct ib_udata *udata)
{
	if (driver_call_fails(&create_object_fault, attr->owner))
		return -ENOMEM;
	return simdev_read_udata(udata)		?:
		       adapter_create(attr, hw) ?:
		       simdev_answer_udata(udata, *hw, 0);
}

static int destroy_object(const void *owner, struct hw_object *hw,
			  const struct ib_udata *udata)
{
	if (simdev_refuse_udata(udata))
		return -EOPNOTSUPP;
	if (simdev_destroy_fails(&destroy_object_fault, owner, hw))
		return -EIO;
	return adapter_destroy(hw);
}

/* The driver allocates some objects itself. @ret is the result of the rest. */
static void *keep_unless(int ret, void *object)
{
	if (!ret)
		return object;
	kfree(object);
	return ERR_PTR(ret);
}

static int free_unless(int ret, void *object)
{
	if (!ret)
		kfree(object);
	return ret;
}

/* The core promises a GID entry with every global route. */
static int check_address(const struct rdma_ah_attr *attr)
{
	if (!(attr->ah_flags & IB_AH_GRH))
		return 0;
	return attr->grh.sgid_attr->port_num == attr->port_num ? 0 : -EINVAL;
}

static int simdev_create_ah(struct ib_ah *ah, struct rdma_ah_init_attr *init,
			    struct ib_udata *udata)
{
	const struct hw_attr attr = { .kind = HW_AH,
				      .owner = ah,
				      .pd = to_simdev_pd(ah->pd)->hw };

	return check_address(init->ah_attr) ?:
		       create_object(&attr, ah_hw(ah), udata);
}

static int simdev_modify_ah(struct ib_ah *ah, struct rdma_ah_attr *attr)
{
	return check_address(attr) ?: simdev_ask_firmware(ah, *ah_hw(ah));
}

static int simdev_query_ah(struct ib_ah *ah, struct rdma_ah_attr *attr)
{
	attr->type = ah->type;
	return simdev_ask_firmware(ah, *ah_hw(ah));
}

static int simdev_destroy_ah(struct ib_ah *ah, u32 flags)
{
	return destroy_object(ah, *ah_hw(ah), NULL);
}

static int simdev_alloc_xrcd(struct ib_xrcd *xrcd, struct ib_udata *udata)
{
	const struct hw_attr attr = { .kind = HW_XRCD, .owner = xrcd };

	return create_object(&attr, xrcd_hw(xrcd), udata);
}

static int simdev_dealloc_xrcd(struct ib_xrcd *xrcd, struct ib_udata *udata)
{
	return destroy_object(xrcd, *xrcd_hw(xrcd), udata);
}

static struct ib_wq *simdev_create_wq(struct ib_pd *pd,
				      struct ib_wq_init_attr *init,
				      struct ib_udata *udata)
{
	struct hw_attr attr = { .kind = HW_WQ,
				.pd = to_simdev_pd(pd)->hw,
				.others = { to_simdev_cq(init->cq)->hw } };
	struct simdev_wq *wq;
	int ret;

	if (init->wq_type != IB_WQT_RQ || init->max_wr > HW_MAX_WQE)
		return ERR_PTR(-EINVAL);
	wq = kzalloc(sizeof(*wq), GFP_KERNEL);
	if (!wq)
		return ERR_PTR(-ENOMEM);
	attr.owner = wq;
	ret = create_object(&attr, &wq->hw, udata);
	if (!ret)
		wq->core.wq_num = adapter_number(wq->hw);
	return keep_unless(ret, wq);
}

static int simdev_modify_wq(struct ib_wq *wq, struct ib_wq_attr *attr, u32 mask,
			    struct ib_udata *udata)
{
	return simdev_read_udata(udata) ?: simdev_ask_firmware(wq, *wq_hw(wq));
}

static int simdev_destroy_wq(struct ib_wq *wq, struct ib_udata *udata)
{
	return free_unless(destroy_object(wq, *wq_hw(wq), udata), wq);
}

static int simdev_create_wq_table(struct ib_rwq_ind_table *table,
				  struct ib_rwq_ind_table_init_attr *init,
				  struct ib_udata *udata)
{
	struct hw_attr attr = { .kind = HW_WQ_TABLE, .owner = table };

	if (init->log_ind_tbl_size > ilog2(HW_MAX_PARENTS))
		return -EINVAL;
	for (unsigned int i = 0; i < BIT(init->log_ind_tbl_size); i++)
		attr.others[i] = *wq_hw(init->ind_tbl[i]);
	return create_object(&attr, rwq_ind_table_hw(table), udata);
}

static int simdev_destroy_wq_table(struct ib_rwq_ind_table *table)
{
	return destroy_object(table, *rwq_ind_table_hw(table), NULL);
}

static struct ib_flow *simdev_create_flow(struct ib_qp *qp,
					  struct ib_flow_attr *rule,
					  struct ib_udata *udata)
{
	struct hw_attr attr = { .kind = HW_FLOW,
				.others = { to_simdev_qp(qp)->hw } };
	const void *next = rule + 1;
	struct simdev_flow *flow;

	for (unsigned int i = 0; i < rule->num_of_specs; i++) {
		const union ib_flow_spec *spec = next;

		if (spec->type == IB_FLOW_SPEC_ACTION_COUNT)
			attr.others[1] =
				*counters_hw(spec->flow_count.counters);
		next += spec->size;
	}
	flow = kzalloc(sizeof(*flow), GFP_KERNEL);
	if (!flow)
		return ERR_PTR(-ENOMEM);
	attr.owner = flow;
	return keep_unless(create_object(&attr, &flow->hw, udata), flow);
}

static int simdev_destroy_flow(struct ib_flow *flow)
{
	return free_unless(destroy_object(flow, *flow_hw(flow), NULL), flow);
}

static int simdev_create_counters(struct ib_counters *counters,
				  struct uverbs_attr_bundle *attrs)
{
	const struct hw_attr attr = { .kind = HW_COUNTERS, .owner = counters };

	return create_object(&attr, counters_hw(counters),
			     &attrs->driver_udata);
}

static int simdev_read_counters(struct ib_counters *counters,
				struct ib_counters_read_attr *read,
				struct uverbs_attr_bundle *attrs)
{
	for (unsigned int i = 0; i < read->ncounters; i++)
		read->counters_buff[i] = i;
	return simdev_ask_firmware(counters, *counters_hw(counters));
}

static int simdev_destroy_counters(struct ib_counters *counters)
{
	return destroy_object(counters, *counters_hw(counters), NULL);
}

static struct ib_dm *simdev_alloc_dm(struct ib_device *ibdev,
				     struct ib_ucontext *context,
				     struct ib_dm_alloc_attr *request,
				     struct uverbs_attr_bundle *attrs)
{
	struct hw_attr attr = { .kind = HW_DM };
	struct simdev_dm *dm;

	if (!request->length || request->length > DEVICE_MEMORY_BYTES)
		return ERR_PTR(-EINVAL);
	dm = kzalloc(sizeof(*dm), GFP_KERNEL);
	if (!dm)
		return ERR_PTR(-ENOMEM);
	attr.owner = dm;
	return keep_unless(create_object(&attr, &dm->hw, &attrs->driver_udata),
			   dm);
}

static int simdev_dealloc_dm(struct ib_dm *dm, struct uverbs_attr_bundle *attrs)
{
	return free_unless(destroy_object(dm, *dm_hw(dm), &attrs->driver_udata),
			   dm);
}

#ifdef CQFUZZ_HAVE_DMAH
DEFINE_SIMDEV_OBJECT(dmah);

struct hw_object *simdev_dma_handle(struct ib_dmah *dmah)
{
	return *dmah_hw(dmah);
}

static int simdev_alloc_dmah(struct ib_dmah *dmah,
			     struct uverbs_attr_bundle *attrs)
{
	const struct hw_attr attr = { .kind = HW_DMA_HANDLE, .owner = dmah };

	return create_object(&attr, dmah_hw(dmah), &attrs->driver_udata);
}

static int simdev_dealloc_dmah(struct ib_dmah *dmah,
			       struct uverbs_attr_bundle *attrs)
{
	return destroy_object(dmah, *dmah_hw(dmah), &attrs->driver_udata);
}
#endif

#ifdef CQFUZZ_HAVE_COMP_CNTR
DEFINE_SIMDEV_OBJECT(comp_cntr);

static int simdev_create_comp_cntr(struct ib_comp_cntr *counter,
				   struct uverbs_attr_bundle *attrs)
{
	const struct hw_attr attr = { .kind = HW_COMPLETION_COUNTER,
				      .owner = counter };

	return create_object(&attr, comp_cntr_hw(counter),
			     &attrs->driver_udata);
}

static int simdev_modify_comp_cntr(struct ib_comp_cntr *counter,
				   enum ib_comp_cntr_entry entry,
				   enum ib_comp_cntr_modify_op change,
				   u64 value)
{
	return simdev_ask_firmware(counter, *comp_cntr_hw(counter));
}

static int simdev_read_comp_cntr(struct ib_comp_cntr *counter,
				 enum ib_comp_cntr_entry entry, u64 *value)
{
	*value = 0;
	return simdev_ask_firmware(counter, *comp_cntr_hw(counter));
}

static int simdev_attach_comp_cntr(struct ib_qp *qp,
				   struct ib_comp_cntr *counter,
				   struct ib_qp_attach_comp_cntr_attr *attr)
{
	return adapter_depend(to_simdev_qp(qp)->hw, *comp_cntr_hw(counter));
}

static int simdev_destroy_comp_cntr(struct ib_comp_cntr *counter)
{
	return destroy_object(counter, *comp_cntr_hw(counter), NULL);
}

static int simdev_query_comp_cntr_caps(struct ib_device *ibdev,
				       struct ib_comp_cntr_caps *caps,
				       struct uverbs_attr_bundle *attrs)
{
	caps->max_counters = HW_MAX_OBJECTS - 1;
	return 0;
}
#endif

static const struct ib_device_ops object_ops = {
	.create_ah = simdev_create_ah,
	.create_user_ah = simdev_create_ah,
	.modify_ah = simdev_modify_ah,
	.query_ah = simdev_query_ah,
	.destroy_ah = simdev_destroy_ah,
	.alloc_xrcd = simdev_alloc_xrcd,
	.dealloc_xrcd = simdev_dealloc_xrcd,
	.create_wq = simdev_create_wq,
	.modify_wq = simdev_modify_wq,
	.destroy_wq = simdev_destroy_wq,
	.create_rwq_ind_table = simdev_create_wq_table,
	.destroy_rwq_ind_table = simdev_destroy_wq_table,
	.create_flow = simdev_create_flow,
	.destroy_flow = simdev_destroy_flow,
	.create_counters = simdev_create_counters,
	.read_counters = simdev_read_counters,
	.destroy_counters = simdev_destroy_counters,
	.alloc_dm = simdev_alloc_dm,
	.dealloc_dm = simdev_dealloc_dm,
	INIT_RDMA_OBJ_SIZE(ib_ah, simdev_ah, core),
	INIT_RDMA_OBJ_SIZE(ib_xrcd, simdev_xrcd, core),
	INIT_RDMA_OBJ_SIZE(ib_rwq_ind_table, simdev_rwq_ind_table, core),
	INIT_RDMA_OBJ_SIZE(ib_counters, simdev_counters, core),
#ifdef CQFUZZ_HAVE_DMAH
	.alloc_dmah = simdev_alloc_dmah,
	.dealloc_dmah = simdev_dealloc_dmah,
	INIT_RDMA_OBJ_SIZE(ib_dmah, simdev_dmah, core),
#endif
#ifdef CQFUZZ_HAVE_COMP_CNTR
	.create_comp_cntr = simdev_create_comp_cntr,
	.modify_comp_cntr = simdev_modify_comp_cntr,
	.read_comp_cntr = simdev_read_comp_cntr,
	.qp_attach_comp_cntr = simdev_attach_comp_cntr,
	.destroy_comp_cntr = simdev_destroy_comp_cntr,
	.query_comp_cntr_caps = simdev_query_comp_cntr_caps,
	INIT_RDMA_OBJ_SIZE(ib_comp_cntr, simdev_comp_cntr, core),
#endif
};

void simdev_set_object_ops(struct ib_device *ibdev)
{
	ib_set_device_ops(ibdev, &object_ops);
}
