// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The pages behind memory regions, and the mapping of doorbells into user space. */
#include <rdma/ib_umem.h>
#include <rdma/uverbs_ioctl.h>

#include "rdma/compat.h"
#include "rdma/providers/simdev/extensions.h"
#include "rdma/providers/simdev/linux/simdev_linux.h"

#define DOORBELL_PFN 0xfe000
/* rdma_rw uses a region for a read of more segments than this. */
#define MAX_READ_SEGMENTS 2
#define MAX_FAST_REG_PAGES 4

DECLARE_FAULT_SITE(create_object);
DECLARE_FAULT_SITE(rereg_user_mr);

void simdev_set_page_limits(struct ib_device_attr *attr)
{
	attr->page_size_cap = PAGE_SIZE;
	attr->max_sge_rd = 1;
	attr->max_sgl_rd = MAX_READ_SEGMENTS;
	attr->max_fast_reg_page_list_len = MAX_FAST_REG_PAGES;
}

int simdev_pin_memory(struct simdev_mr *mr, struct ib_device *ibdev, u64 start,
		      u64 length, int access)
{
	struct ib_umem *umem = compat_umem_get(ibdev, start, length, access);

	if (IS_ERR(umem))
		return PTR_ERR(umem);
	if (!ib_umem_find_best_pgsz(umem, PAGE_SIZE, start)) {
		ib_umem_release(umem);
		return -EINVAL;
	}
	swap(mr->umem, umem);
	ib_umem_release(umem);
	return 0;
}

void simdev_unpin_memory(struct simdev_mr *mr)
{
	ib_umem_release(mr->umem);
}

static struct ib_mr *replace_mr(struct ib_pd *pd, u64 start, u64 length,
				int access)
{
	struct ib_mr *ibmr = simdev_create_mr(&create_object_fault, pd, NULL);
	int ret;

	if (IS_ERR(ibmr))
		return ibmr;
	ret = simdev_pin_memory(to_simdev_mr(ibmr), pd->device, start, length,
				access);
	if (!ret)
		return ibmr;
	WARN_ON(adapter_destroy(to_simdev_mr(ibmr)->hw));
	kfree(to_simdev_mr(ibmr));
	return ERR_PTR(ret);
}

/* As in mlx5, a region changes in place unless it grows. NULL means in place. */
static struct ib_mr *simdev_rereg_user_mr(struct ib_mr *ibmr, int flags,
					  u64 start, u64 length, u64 virt_addr,
					  int access, struct ib_pd *pd,
					  struct ib_udata *udata)
{
	struct simdev_mr *mr = to_simdev_mr(ibmr);
	int ret = simdev_read_udata(udata);

	if (ret)
		return ERR_PTR(ret);
	if (driver_call_fails(&rereg_user_mr_fault, mr))
		return ERR_PTR(-EIO);
	if (!(flags & IB_MR_REREG_ACCESS))
		access = mr->umem->writable ? IB_ACCESS_LOCAL_WRITE : 0;
	if ((flags & IB_MR_REREG_TRANS) && length > mr->umem->length)
		return replace_mr(pd, start, length, access);
	if (flags & IB_MR_REREG_TRANS)
		ret = simdev_pin_memory(mr, pd->device, start, length, access);
	else if (ib_access_writable(access) && !mr->umem->writable)
		ret = -EACCES;
	if (ret)
		return ERR_PTR(ret);
	adapter_change_pd(mr->hw, to_simdev_pd(pd)->hw);
	return NULL;
}

static struct ib_mr *simdev_reg_dm_mr(struct ib_pd *pd, struct ib_dm *dm,
				      struct ib_dm_mr_attr *attr,
				      struct uverbs_attr_bundle *attrs)
{
	return simdev_create_mr(&create_object_fault, pd, *dm_hw(dm));
}

static int simdev_advise_mr(struct ib_pd *pd,
			    enum ib_uverbs_advise_mr_advice advice, u32 flags,
			    struct ib_sge *ranges, u32 count,
			    struct uverbs_attr_bundle *attrs)
{
	if (!ranges[count - 1].length)
		return -EINVAL;
	return simdev_ask_firmware(pd, to_simdev_pd(pd)->hw);
}

static int add_page(struct ib_mr *ibmr, u64 address)
{
	struct simdev_mr *mr = to_simdev_mr(ibmr);

	if (mr->nr_pages == mr->max_pages)
		return -ENOMEM;
	mr->nr_pages++;
	return 0;
}

static int simdev_map_mr_sg(struct ib_mr *ibmr, struct scatterlist *sg,
			    int count, unsigned int *offset)
{
	driver_call("map_mr_sg", ibmr);
	adapter_refer_to(to_simdev_mr(ibmr)->hw);
	to_simdev_mr(ibmr)->nr_pages = 0;
	return ib_sg_to_pages(ibmr, sg, count, offset, add_page);
}

/* Offset 0 is kept for old libraries, whose mapping has no entry. */
int simdev_offer_doorbells(struct simdev_ucontext *context,
			   const struct ib_udata *udata, u64 *offset)
{
	struct rdma_user_mmap_entry *entry;
	int ret;

	if (!udata->outlen)
		return 0;
	entry = kzalloc(sizeof(*entry), GFP_KERNEL);
	if (!entry)
		return -ENOMEM;
	ret = rdma_user_mmap_entry_insert_range(
		&context->ibucontext, entry, SIMDEV_DOORBELL_BYTES, 1, U16_MAX);
	if (ret) {
		kfree(entry);
		return ret;
	}
	context->doorbells = entry;
	*offset = rdma_user_mmap_get_offset(entry);
	return 0;
}

void simdev_withdraw_doorbells(struct simdev_ucontext *context)
{
	rdma_user_mmap_entry_remove(context->doorbells);
}

static int simdev_mmap(struct ib_ucontext *context, struct vm_area_struct *vma)
{
	struct rdma_user_mmap_entry *entry = NULL;
	int ret;

	driver_call("mmap", context);
	adapter_refer_to(to_simdev_ucontext(context)->hw);
	if (vma->vm_pgoff) {
		entry = rdma_user_mmap_entry_get(context, vma);
		if (!entry)
			return -EINVAL;
	}
	ret = rdma_user_mmap_io(context, vma, DOORBELL_PFN,
				SIMDEV_DOORBELL_BYTES, vma->vm_page_prot,
				entry);
	if (entry)
		rdma_user_mmap_entry_put(entry);
	return ret;
}

static void simdev_mmap_free(struct rdma_user_mmap_entry *entry)
{
	driver_call("mmap_free", entry);
	kfree(entry);
}

static const struct ib_device_ops region_ops = {
	.rereg_user_mr = simdev_rereg_user_mr,
	.reg_dm_mr = simdev_reg_dm_mr,
	.advise_mr = simdev_advise_mr,
	.map_mr_sg = simdev_map_mr_sg,
	.mmap = simdev_mmap,
	.mmap_free = simdev_mmap_free,
};

void simdev_set_region_ops(struct ib_device *ibdev)
{
	ib_set_device_ops(ibdev, &region_ops);
}
