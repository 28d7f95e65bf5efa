// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* User contexts, protection domains, memory regions and memory windows. */
#include <linux/slab.h>

#include "rdma/compat.h"
#include "rdma/providers/simdev/extensions.h"
#include "run/world.h"

DEFINE_DEVICE_OPTION(disassociate,
		     "the device can be unplugged while files are open",
		     .kind = ARG_CHOICE, .choices = simdev_off_on,
		     .fallback = true);

DEFINE_FAULT_SITE(alloc_ucontext, "the driver cannot make a user context");
DEFINE_FAULT_SITE(alloc_pd, "the driver cannot make a PD");
DEFINE_FAULT_SITE(dealloc_pd, "the driver cannot destroy a PD");
DEFINE_FAULT_SITE(alloc_mr, "the driver cannot make a kernel MR");
DEFINE_FAULT_SITE(get_dma_mr, "the driver cannot make a PD's own MR");
DEFINE_FAULT_SITE(reg_user_mr, "the driver cannot register user memory");
DEFINE_FAULT_SITE(dereg_mr, "the driver cannot destroy an MR");
DEFINE_FAULT_SITE(alloc_mw, "the driver cannot make a memory window");
DEFINE_FAULT_SITE(dealloc_mw, "the driver cannot destroy a memory window");

static int simdev_alloc_ucontext(struct ib_ucontext *ibucontext,
				 struct ib_udata *udata)
{
	struct simdev_ucontext *context = to_simdev_ucontext(ibucontext);
	struct hw_attr attr = { .kind = HW_CONTEXT, .owner = context };
	u64 offset = 0;
	int ret;

	if (driver_call_fails(&alloc_ucontext_fault, context))
		return -ENOMEM;
	ret = simdev_read_udata(udata) ?:
		      simdev_offer_doorbells(context, udata, &offset);
	if (ret)
		return ret;
	ret = adapter_create(&attr, &context->hw) ?:
		      simdev_answer_udata(udata, context->hw, offset);
	if (ret)
		simdev_withdraw_doorbells(context);
	return ret;
}

static void simdev_dealloc_ucontext(struct ib_ucontext *ibucontext)
{
	driver_call("dealloc_ucontext", ibucontext);
	simdev_withdraw_doorbells(to_simdev_ucontext(ibucontext));
	WARN_ON(adapter_destroy(to_simdev_ucontext(ibucontext)->hw));
}

/* The core has already taken back what was mapped into user space. */
static void simdev_disassociate_ucontext(struct ib_ucontext *ibucontext)
{
	driver_call("disassociate_ucontext", ibucontext);
}

static int simdev_alloc_pd(struct ib_pd *ibpd, struct ib_udata *udata)
{
	struct simdev_pd *pd = to_simdev_pd(ibpd);
	struct hw_attr attr = { .kind = HW_PD, .owner = pd, .user = udata };

	if (driver_call_fails(&alloc_pd_fault, pd))
		return -ENOMEM;
	return simdev_read_udata(udata)		      ?:
		       adapter_create(&attr, &pd->hw) ?:
		       simdev_answer_udata(udata, pd->hw, 0);
}

static int simdev_dealloc_pd(struct ib_pd *ibpd, struct ib_udata *udata)
{
	struct simdev_pd *pd = to_simdev_pd(ibpd);

	if (simdev_refuse_udata(udata))
		return -EOPNOTSUPP;
	if (simdev_destroy_fails(&dealloc_pd_fault, pd, pd->hw))
		return -EIO;
	return adapter_destroy(pd->hw);
}

static struct ib_mr *create_mr(const struct fault_site *site,
			       struct ib_pd *ibpd, bool user,
			       struct hw_object *parent)
{
	struct hw_attr attr = {
		.kind = HW_MR,
		.user = user,
		.pd = to_simdev_pd(ibpd)->hw,
		.others = { parent },
	};
	struct simdev_mr *mr;
	int ret;

	if (driver_call_fails(site, ibpd))
		return ERR_PTR(-ENOMEM);
	mr = kzalloc(sizeof(*mr), GFP_KERNEL);
	if (!mr)
		return ERR_PTR(-ENOMEM);

	attr.owner = mr;
	ret = adapter_create(&attr, &mr->hw);
	if (ret) {
		kfree(mr);
		return ERR_PTR(ret);
	}
	mr->ibmr.lkey = adapter_number(mr->hw);
	mr->ibmr.rkey = mr->ibmr.lkey;
	return &mr->ibmr;
}

struct ib_mr *simdev_create_mr(const struct fault_site *site, struct ib_pd *pd,
			       struct hw_object *parent)
{
	return create_mr(site, pd, pd->uobject, parent);
}

static struct ib_mr *simdev_get_dma_mr(struct ib_pd *ibpd, int access_flags)
{
	return create_mr(&get_dma_mr_fault, ibpd, false, NULL);
}

static struct ib_mr *simdev_alloc_mr(struct ib_pd *ibpd, enum ib_mr_type type,
				     u32 max_num_sg)
{
	struct ib_mr *ibmr = create_mr(&alloc_mr_fault, ibpd, false, NULL);

	if (!IS_ERR(ibmr))
		to_simdev_mr(ibmr)->max_pages = max_num_sg;
	return ibmr;
}

#ifdef CQFUZZ_HAVE_DMAH
#define SIMDEV_DMA_HANDLE (dmah ? simdev_dma_handle(dmah) : NULL)
#else
#define SIMDEV_DMA_HANDLE NULL
#endif

static struct ib_mr *simdev_reg_user_mr(struct ib_pd *ibpd, u64 start,
					u64 length, u64 virt_addr,
					int access_flags, COMPAT_REG_MR_REQUEST)
{
	struct ib_mr *ibmr;
	struct simdev_mr *mr;
	int ret = simdev_read_udata(udata);

	if (ret)
		return ERR_PTR(ret);
	ibmr = create_mr(&reg_user_mr_fault, ibpd, true, SIMDEV_DMA_HANDLE);
	if (IS_ERR(ibmr))
		return ibmr;

	mr = to_simdev_mr(ibmr);
	ret = simdev_pin_memory(mr, ibpd->device, start, length, access_flags);
	if (ret)
		WARN_ON(adapter_destroy(mr->hw));
	else
		ret = simdev_answer_udata(udata, mr->hw, 0);
	if (!ret)
		return ibmr;
	simdev_unpin_memory(mr);
	kfree(mr);
	return ERR_PTR(ret);
}

static int simdev_dereg_mr(struct ib_mr *ibmr, struct ib_udata *udata)
{
	struct simdev_mr *mr = to_simdev_mr(ibmr);
	int ret;

	if (simdev_refuse_udata(udata))
		return -EOPNOTSUPP;
	/* The core destroys a PD's own region once, and ignores a failure. */
	if (ibmr->type != IB_MR_TYPE_DMA &&
	    simdev_destroy_fails(&dereg_mr_fault, mr, mr->hw))
		return -EIO;
	ret = adapter_destroy(mr->hw);
	if (ret)
		return ret;
	simdev_unpin_memory(mr);
	kfree(mr);
	return 0;
}

static int simdev_alloc_mw(struct ib_mw *ibmw, struct ib_udata *udata)
{
	struct simdev_mw *mw = to_simdev_mw(ibmw);
	struct hw_attr attr = {
		.kind = HW_MW,
		.owner = mw,
		.user = true,
		.pd = to_simdev_pd(ibmw->pd)->hw,
	};
	int ret;

	if (driver_call_fails(&alloc_mw_fault, mw))
		return -ENOMEM;
	ret = simdev_read_udata(udata)		     ?:
		      adapter_create(&attr, &mw->hw) ?:
		      simdev_answer_udata(udata, mw->hw, 0);
	if (!ret)
		ibmw->rkey = adapter_number(mw->hw);
	return ret;
}

static int simdev_dealloc_mw(struct ib_mw *ibmw)
{
	struct simdev_mw *mw = to_simdev_mw(ibmw);

	if (simdev_destroy_fails(&dealloc_mw_fault, mw, mw->hw))
		return -EIO;
	return adapter_destroy(mw->hw);
}

static const struct ib_device_ops memory_ops = {
	.alloc_ucontext = simdev_alloc_ucontext,
	.dealloc_ucontext = simdev_dealloc_ucontext,
	.alloc_pd = simdev_alloc_pd,
	.dealloc_pd = simdev_dealloc_pd,
	.get_dma_mr = simdev_get_dma_mr,
	.alloc_mr = simdev_alloc_mr,
	.reg_user_mr = simdev_reg_user_mr,
	.dereg_mr = simdev_dereg_mr,
	.alloc_mw = simdev_alloc_mw,
	.dealloc_mw = simdev_dealloc_mw,
	INIT_RDMA_OBJ_SIZE(ib_ucontext, simdev_ucontext, ibucontext),
	INIT_RDMA_OBJ_SIZE(ib_pd, simdev_pd, ibpd),
	INIT_RDMA_OBJ_SIZE(ib_mw, simdev_mw, ibmw),
};

static const struct ib_device_ops disassociate_ops = {
	.disassociate_ucontext = simdev_disassociate_ucontext,
};

void simdev_set_memory_ops(struct ib_device *ibdev)
{
	ib_set_device_ops(ibdev, &memory_ops);
	if (world_option(&disassociate_option))
		ib_set_device_ops(ibdev, &disassociate_ops);
}
