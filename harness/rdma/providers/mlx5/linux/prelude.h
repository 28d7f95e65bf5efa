/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The build forces this into the driver's files. It lets the model of the adapter
 * see what a real one would: accesses to its registers, which x86 makes with inline
 * assembly, and the barriers around the memory that the two share.
 */
#ifndef CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_PRELUDE_H
#define CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_PRELUDE_H

#include <linux/io.h>

/* mlx5_ib binds to the auxiliary devices that bear this name. */
#undef KBUILD_MODNAME
#define KBUILD_MODNAME "mlx5_core"

/* @value is in the order of the bytes on the bus. */
void hca_write_register(volatile void __iomem *address, u64 value);
u32 hca_read_register(const volatile void __iomem *address);

#undef readl
#undef writel
#undef __raw_writel
#undef __raw_writeq

#define readl(address) hca_read_register(address)
#define writel(value, address) hca_write_register(address, value)
#define __raw_writel writel
#define __raw_writeq writel

/* A receive rings no doorbell, so a write barrier is the only sign of one. */
void hca_note_write_barrier(void);
void hca_note_read_barrier(void);

#undef wmb
#undef rmb
#undef dma_rmb

#define wmb() (__wmb(), hca_note_write_barrier())
#define rmb() (__rmb(), hca_note_read_barrier())
#define dma_rmb() (__dma_rmb(), hca_note_read_barrier())

#ifdef CQFUZZ_COMMAND_QUEUE
/* The caller of a command is known only here, so its faults are chosen here. */
void hca_note_command(struct work_struct *work);
#define queue_work(queue, work) \
	(hca_note_command(work), queue_work(queue, work))

/*
 * To its caller, a command without memory is one more command that fails. Unlike
 * that fault, this one could strike where the caller has no way to try again.
 */
#undef kmalloc
#define kmalloc(size, flags) kernel_alloc(size, (flags) | __GFP_NOFAIL)

/* A loop that polls for the adapter has to let it run. */
#undef cond_resched
#define cond_resched() schedule()
#endif

#endif
