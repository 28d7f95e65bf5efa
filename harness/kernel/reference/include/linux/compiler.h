/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Attributes, sparse's annotations, and READ_ONCE() and its kin. */
#ifndef _LINUX_COMPILER_H
#define _LINUX_COMPILER_H

#include "kernel/marked.h"

#ifdef __CHECKER__
#define __user __attribute__((noderef, address_space(__user)))
#define __rcu __attribute__((noderef, address_space(__rcu)))
#define __force __attribute__((force))
#define __bitwise __attribute__((bitwise))
#define __must_hold(x) __attribute__((context(x, 1, 1)))
#define __acquires(x) __attribute__((context(x, 0, 1)))
#define __releases(x) __attribute__((context(x, 1, 0)))
#define __acquire(x) __context__(x, 1)
#define __release(x) __context__(x, -1)
#define __cond_lock(x, c)     \
	((c) ? ({             \
		__acquire(x); \
		1;            \
	}) :                  \
	       0)
#else
#define __user
#define __rcu
#define __force
#define __bitwise
#define __must_hold(x)
#define __acquires(x)
#define __releases(x)
#define __acquire(x) (void)0
#define __release(x) (void)0
#define __cond_lock(x, c) (c)
#endif

#define __iomem
#define __read_mostly
#define __counted_by(member)
#define __aligned(n) __attribute__((__aligned__(n)))
#define __always_inline inline __attribute__((__always_inline__))
#define __attribute_const__ __attribute__((__const__))
#define __cold __attribute__((__cold__))
#define __maybe_unused __attribute__((__unused__))
#define __must_check __attribute__((__warn_unused_result__))
#define __noreturn __attribute__((__noreturn__))
#define __packed __attribute__((__packed__))
#define __printf(fmt, first) __attribute__((__format__(__printf__, fmt, first)))
#define fallthrough __attribute__((__fallthrough__))
#define noinline __attribute__((__noinline__))

#define likely(x) __builtin_expect(!!(x), 1)
#define unlikely(x) __builtin_expect(!!(x), 0)
#define barrier() __asm__ __volatile__("" : : : "memory")
#define __same_type(a, b) __builtin_types_compatible_p(typeof(a), typeof(b))
#define __stringify(x) #x

#define static_assert(condition, ...) _Static_assert(condition, #condition)
#define BUILD_BUG_ON(condition) _Static_assert(!(condition), #condition)

#define __marked_load(point, p, order)                                       \
	((__force typeof(*(p)))marked_load(point, (__force const void *)(p), \
					   sizeof(*(p)), order))

#define __marked_store(point, p, order, value)                                \
	do {                                                                  \
		typeof(*(p)) __stored = (value);                              \
		marked_store(point, (__force void *)(p), sizeof(*(p)), order, \
			     (__force unsigned long)__stored);                \
	} while (0)

/* Each is a point. See kernel/marked.h for the edges. */
#define data_race(expr) marked_data_race(expr)
#define READ_ONCE(x) __marked_load(POINT_READ_ONCE, &(x), MARKED_RELAXED)
#define WRITE_ONCE(x, value) \
	__marked_store(POINT_WRITE_ONCE, &(x), MARKED_RELAXED, value)
#define smp_load_acquire(p) __marked_load(POINT_READ_ONCE, p, MARKED_ACQUIRE)
#define smp_store_release(p, value) \
	__marked_store(POINT_WRITE_ONCE, p, MARKED_RELEASE, value)

#define smp_mb() marked_fence(MARKED_FULL)
#define smp_rmb() marked_fence(MARKED_ACQUIRE)
#define smp_wmb() marked_fence(MARKED_RELEASE)
#define smp_mb__before_atomic() smp_mb()
#define smp_mb__after_atomic() smp_mb()
#define smp_acquire__after_ctrl_dep() smp_rmb()
#define mb() smp_mb()
#define rmb() smp_rmb()
#define wmb() smp_wmb()
#define dma_rmb() smp_rmb()
#define dma_wmb() smp_wmb()

#endif
