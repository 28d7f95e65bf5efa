/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Bit operations as marked accesses. x86's are assembly, which nothing sees. */
#ifndef CQFUZZ_LINUX_ASM_BITOPS_H
#define CQFUZZ_LINUX_ASM_BITOPS_H

#include_next <asm/bitops.h>

#include "kernel/marked.h"

static __always_inline bool marked_bit_modify(enum sim_point point,
					      enum marked_order order,
					      enum marked_op op,
					      unsigned long nr,
					      volatile unsigned long *map)
{
	unsigned long bit = BIT_MASK(nr);

	return bit & marked_modify(point, map + BIT_WORD(nr), sizeof(*map),
				   order, op, op == MARKED_AND ? ~bit : bit);
}

static __always_inline bool marked_bit_test(unsigned long nr,
					    const volatile unsigned long *map)
{
	return BIT_MASK(nr) & marked_load(POINT_TEST_BIT, map + BIT_WORD(nr),
					  sizeof(*map), MARKED_RELAXED);
}

#define marked_bit_set(order, nr, map) \
	marked_bit_modify(POINT_SET_BIT, order, MARKED_OR, nr, map)
#define marked_bit_clear(order, nr, map) \
	marked_bit_modify(POINT_CLEAR_BIT, order, MARKED_AND, nr, map)

#define set_bit(nr, map) ((void)marked_bit_set(MARKED_RELAXED, nr, map))
#define clear_bit(nr, map) ((void)marked_bit_clear(MARKED_RELAXED, nr, map))
#define clear_bit_unlock(nr, map) \
	((void)marked_bit_clear(MARKED_RELEASE, nr, map))
#define test_and_set_bit(nr, map) marked_bit_set(MARKED_FULL, nr, map)
#define test_and_set_bit_lock(nr, map) marked_bit_set(MARKED_ACQUIRE, nr, map)
#define test_and_clear_bit(nr, map) marked_bit_clear(MARKED_FULL, nr, map)

#ifndef CQFUZZ_UNMARKED
#define _test_bit marked_bit_test
#endif

#define ___set_bit generic___set_bit
#define ___clear_bit generic___clear_bit
#define ___test_and_set_bit generic___test_and_set_bit
#define ___test_and_clear_bit generic___test_and_clear_bit

#endif
