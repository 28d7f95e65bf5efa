/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Barriers that ThreadSanitizer can see. */
#ifndef CQFUZZ_LINUX_ASM_BARRIER_H
#define CQFUZZ_LINUX_ASM_BARRIER_H

#include_next <asm/barrier.h>

/* x86 patches this one at boot. Nothing speculates here. */
#undef barrier_nospec
#define barrier_nospec() barrier()

#ifndef CQFUZZ_UNMARKED
#undef __smp_mb
#undef __smp_rmb
#undef __smp_wmb
#undef __smp_mb__before_atomic
#undef __smp_mb__after_atomic
#undef __smp_load_acquire
#undef __mb
#undef __rmb
#undef __wmb
#undef __dma_rmb
#undef __dma_wmb
#undef __smp_store_release

#define __dma_rmb() marked_fence(MARKED_ACQUIRE)
#define __dma_wmb() marked_fence(MARKED_RELEASE)
#define __mb() marked_fence(MARKED_FULL)
#define __rmb() marked_fence(MARKED_ACQUIRE)
#define __wmb() marked_fence(MARKED_RELEASE)
#define __smp_mb() marked_fence(MARKED_FULL)
#define __smp_rmb() marked_fence(MARKED_ACQUIRE)
#define __smp_wmb() marked_fence(MARKED_RELEASE)
#define __smp_mb__before_atomic() marked_fence(MARKED_FULL)
#define __smp_mb__after_atomic() marked_fence(MARKED_FULL)
#define __smp_load_acquire(p) marked_read(POINT_READ_ONCE, *(p), MARKED_ACQUIRE)
#define __smp_store_release(p, value) \
	marked_write(POINT_WRITE_ONCE, *(p), value, MARKED_RELEASE)
#endif

#endif
