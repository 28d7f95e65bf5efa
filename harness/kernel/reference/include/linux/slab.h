/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Any allocation without __GFP_NOFAIL may fail. Freeing a block that holds a
 * queued work item, tasklet, irq_poll or rcu_head, or a held lock, is a finding.
 */
#ifndef _LINUX_SLAB_H
#define _LINUX_SLAB_H

#include <linux/gfp.h>
#include <linux/overflow.h>

#include "kernel/slab.h"

#define ZERO_SIZE_PTR ((void *)16)
#define ZERO_OR_NULL_PTR(p) ((unsigned long)(p) <= (unsigned long)ZERO_SIZE_PTR)
#define KMALLOC_MAX_SIZE (4UL << 20)

#define kmalloc(size, flags) kernel_alloc(size, flags)
#define kzalloc(size, flags) kmalloc(size, (flags) | __GFP_ZERO)
#define kmalloc_array(n, size, flags) kmalloc(size_mul(n, size), flags)
#define kcalloc(n, size, flags) kzalloc(size_mul(n, size), flags)
#define kvzalloc(size, flags) kzalloc(size, flags)
#define kvcalloc(n, size, flags) kcalloc(n, size, flags)

void kfree(const void *block);
void kvfree(const void *block);

#endif
