// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* DMA without an IOMMU. A bus address is the virtual address of the memory. */
#include <linux/dma-mapping.h>
#include <linux/dmapool.h>

#include "check/heap.h"
#include "kernel/linux/stand_in.h"
#include "rdma/providers/mlx5/linux/model/adapter/hca.h"

void *dma_alloc_attrs(struct device *dev, size_t size, dma_addr_t *address,
		      gfp_t flags, unsigned long attrs)
{
	/* It sleeps and fails as any other allocation does. */
	void *memory = kmalloc(1, flags);

	if (!memory)
		return NULL;
	kfree(memory);
	heap_align(PAGE_SIZE);
	memory = heap_alloc(size, true);
	*address = (unsigned long)memory;
	return memory;
}

void dma_free_attrs(struct device *dev, size_t size, void *memory,
		    dma_addr_t address, unsigned long attrs)
{
	hca_check_unused(address, size);
	kfree(memory);
}

/* A pool only remembers the size of its blocks. This function has had two names. */
STAND_IN(size_t, dma_pool_create, const char *name, struct device *dev,
	 size_t size)
{
	return size;
}
__asm__(".globl dma_pool_create_node; .set dma_pool_create_node, dma_pool_create");

DOES_NOTHING(dma_pool_destroy);

/* Only commands use a pool, and prelude.h says why they always get memory. */
void *dma_pool_alloc(struct dma_pool *pool, gfp_t flags, dma_addr_t *address)
{
	void *memory = kmalloc((size_t)pool, flags | __GFP_NOFAIL);

	*address = (unsigned long)memory;
	return memory;
}

void dma_pool_free(struct dma_pool *pool, void *memory, dma_addr_t address)
{
	kfree(memory);
}

STAND_IN(dma_addr_t, dma_map_page_attrs, struct device *dev, struct page *page,
	 size_t offset)
{
	return (unsigned long)page_address(page) + offset;
}

STAND_IN(unsigned int, dma_map_sg_attrs, struct device *dev,
	 struct scatterlist *list, int count)
{
	struct scatterlist *entry;
	int i;

	for_each_sg(list, entry, count, i)
	{
		sg_dma_address(entry) = (unsigned long)sg_virt(entry);
		sg_dma_len(entry) = entry->length;
	}
	return count;
}

STAND_IN(int, dma_map_sgtable, struct device *dev, struct sg_table *table)
{
	table->nents = stand_in_dma_map_sg_attrs(dev, table->sgl,
						 table->orig_nents);
	return 0;
}

DOES_NOTHING(dma_unmap_page_attrs);
DOES_NOTHING(dma_unmap_sg_attrs);
DOES_NOTHING(__dma_sync_single_for_cpu);
DOES_NOTHING(__dma_sync_single_for_device);
DOES_NOTHING(dma_sync_single_for_cpu);
DOES_NOTHING(dma_sync_single_for_device);
DOES_NOTHING(dma_set_mask);
DOES_NOTHING(dma_set_coherent_mask);
