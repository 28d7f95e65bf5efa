/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Exchanges as marked accesses. Linux derives the other orders from these. */
#ifndef CQFUZZ_LINUX_ASM_CMPXCHG_H
#define CQFUZZ_LINUX_ASM_CMPXCHG_H

#include_next <asm/cmpxchg.h>

#include <asm/rwonce.h>

#define marked_exchange(p, value, order)                                     \
	marked_value(*(p),                                                   \
		     marked_modify(POINT_ATOMIC_RMW, p, sizeof(*(p)), order, \
				   MARKED_SWAP, marked_word(*(p), value)))
#define marked_compare_exchange(p, old, value, order)             \
	marked_value(*(p), marked_cmpxchg(p, sizeof(*(p)), order, \
					  marked_word(*(p), old), \
					  marked_word(*(p), value)))

#undef arch_xchg
#undef arch_cmpxchg
#undef arch_try_cmpxchg

#define arch_xchg(p, value) marked_exchange(p, value, MARKED_FULL)
#define arch_xchg_relaxed(p, value) marked_exchange(p, value, MARKED_RELAXED)
#define arch_cmpxchg(p, old, value) \
	marked_compare_exchange(p, old, value, MARKED_FULL)
#define arch_cmpxchg_relaxed(p, old, value) \
	marked_compare_exchange(p, old, value, MARKED_RELAXED)

#endif
