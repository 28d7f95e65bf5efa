// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Virtually contiguous memory is heap memory here, so it is checked like any. */
#include <linux/ioport.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#include "kernel/context.h"
#include "kernel/linux/stand_in.h"

/* This function has had two names. */
STAND_IN(void *, vmalloc_user_noprof, unsigned long size)
{
	return kzalloc(size, GFP_KERNEL);
}
__asm__(".globl vmalloc_user; .set vmalloc_user, vmalloc_user_noprof");

STAND_IN(void *, vzalloc_noprof, unsigned long size)
{
	return kzalloc(size, GFP_KERNEL);
}
__asm__(".globl vzalloc; .set vzalloc, vzalloc_noprof");
__asm__(".globl vzalloc_node; .set vzalloc_node, vzalloc_noprof");
__asm__(".globl vzalloc_node_noprof; .set vzalloc_node_noprof, vzalloc_noprof");

STAND_IN(void *, vcalloc_noprof, size_t count, size_t size)
{
	return kcalloc(count, size, GFP_KERNEL);
}
__asm__(".globl vcalloc; .set vcalloc, vcalloc_noprof");

/* In an interrupt, Linux leaves the work to a worker. */
void vfree(const void *memory)
{
	if (!in_interrupt())
		kernel_might_sleep("vfree()");
	kfree(memory);
}

/* None of the machine's memory is persistent. */
STAND_IN(int, region_intersects, void)
{
	return REGION_DISJOINT;
}

DOES_NOTHING(arch_wb_cache_pmem);
