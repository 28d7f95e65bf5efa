/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* atomic_t and atomic64_t as marked accesses. */
#ifndef CQFUZZ_LINUX_ASM_ATOMIC_H
#define CQFUZZ_LINUX_ASM_ATOMIC_H

#include <linux/types.h>
#include <asm/barrier.h>
#include <asm/cmpxchg.h>

#define marked_atomic_read(v, order) \
	marked_read(POINT_ATOMIC_READ, (v)->counter, order)
#define marked_atomic_set(v, i, order) \
	marked_write(POINT_ATOMIC_SET, (v)->counter, i, order)
#define marked_atomic_fetch(v, op, i, order)                                  \
	((__typeof__((v)->counter))marked_modify(                             \
		POINT_ATOMIC_RMW, &(v)->counter, sizeof((v)->counter), order, \
		op, i))
#define relaxed_fetch(v, op, i) marked_atomic_fetch(v, op, i, MARKED_RELAXED)

/* Linux makes the ordered forms from the relaxed ones and these. */
#define __atomic_acquire_fence() marked_acquire_last()
#define __atomic_release_fence() marked_release_next()
#define __atomic_pre_full_fence() marked_release_next()
#define __atomic_post_full_fence() marked_fence(MARKED_FULL)

/* Linux passes these only its own functions' parameters. */
#define arch_atomic_read(v) marked_atomic_read(v, MARKED_RELAXED)
#define arch_atomic_read_acquire(v) marked_atomic_read(v, MARKED_ACQUIRE)
#define arch_atomic_set(v, i) marked_atomic_set(v, i, MARKED_RELAXED)
#define arch_atomic_set_release(v, i) marked_atomic_set(v, i, MARKED_RELEASE)
#define arch_atomic_fetch_add_relaxed(i, v) relaxed_fetch(v, MARKED_ADD, i)
#define arch_atomic_fetch_sub_relaxed(i, v) relaxed_fetch(v, MARKED_ADD, -(i))
#define arch_atomic_fetch_and_relaxed(i, v) relaxed_fetch(v, MARKED_AND, i)
#define arch_atomic_fetch_or_relaxed(i, v) relaxed_fetch(v, MARKED_OR, i)
#define arch_atomic_fetch_xor_relaxed(i, v) relaxed_fetch(v, MARKED_XOR, i)
#define arch_atomic_add_return_relaxed(i, v) \
	(arch_atomic_fetch_add_relaxed(i, v) + (i))
#define arch_atomic_sub_return_relaxed(i, v) \
	(arch_atomic_fetch_sub_relaxed(i, v) - (i))
#define arch_atomic_add(i, v) ((void)arch_atomic_fetch_add_relaxed(i, v))
#define arch_atomic_sub(i, v) ((void)arch_atomic_fetch_sub_relaxed(i, v))
#define arch_atomic_and(i, v) ((void)arch_atomic_fetch_and_relaxed(i, v))
#define arch_atomic_or(i, v) ((void)arch_atomic_fetch_or_relaxed(i, v))
#define arch_atomic_xor(i, v) ((void)arch_atomic_fetch_xor_relaxed(i, v))
#define arch_atomic_xchg_relaxed(v, i) arch_xchg_relaxed(&(v)->counter, i)
#define arch_atomic_cmpxchg(v, old, i) arch_cmpxchg(&(v)->counter, old, i)
#define arch_atomic_cmpxchg_relaxed(v, old, i) \
	arch_cmpxchg_relaxed(&(v)->counter, old, i)

#define ATOMIC64_INIT(i) { (i) }
#define arch_atomic64_read arch_atomic_read
#define arch_atomic64_read_acquire arch_atomic_read_acquire
#define arch_atomic64_set arch_atomic_set
#define arch_atomic64_set_release arch_atomic_set_release
#define arch_atomic64_fetch_add_relaxed arch_atomic_fetch_add_relaxed
#define arch_atomic64_fetch_sub_relaxed arch_atomic_fetch_sub_relaxed
#define arch_atomic64_fetch_and_relaxed arch_atomic_fetch_and_relaxed
#define arch_atomic64_fetch_or_relaxed arch_atomic_fetch_or_relaxed
#define arch_atomic64_fetch_xor_relaxed arch_atomic_fetch_xor_relaxed
#define arch_atomic64_add_return_relaxed arch_atomic_add_return_relaxed
#define arch_atomic64_sub_return_relaxed arch_atomic_sub_return_relaxed
#define arch_atomic64_add arch_atomic_add
#define arch_atomic64_sub arch_atomic_sub
#define arch_atomic64_and arch_atomic_and
#define arch_atomic64_or arch_atomic_or
#define arch_atomic64_xor arch_atomic_xor
#define arch_atomic64_xchg_relaxed arch_atomic_xchg_relaxed
#define arch_atomic64_cmpxchg arch_atomic_cmpxchg
#define arch_atomic64_cmpxchg_relaxed arch_atomic_cmpxchg_relaxed

#endif
