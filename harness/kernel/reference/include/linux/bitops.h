/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Each atomic operation is a point. The test_and_ forms are fully ordered, the
 * _lock and _unlock forms acquire and release, and the rest order nothing.
 */
#ifndef _LINUX_BITOPS_H
#define _LINUX_BITOPS_H

#include <linux/types.h>

#define BITS_PER_LONG 64
#define BIT(nr) (1UL << (nr))
#define BIT_ULL(nr) (1ULL << (nr))
#define BIT_MASK(nr) BIT((nr) % BITS_PER_LONG)
#define BIT_WORD(nr) ((nr) / BITS_PER_LONG)
#define BITS_TO_LONGS(nr) BIT_WORD((nr) + BITS_PER_LONG - 1)
#define DECLARE_BITMAP(name, bits) unsigned long name[BITS_TO_LONGS(bits)]

static inline bool __bit_set(unsigned long nr, volatile unsigned long *map,
			     enum marked_order order)
{
	return marked_modify(POINT_SET_BIT, map + BIT_WORD(nr), sizeof(*map),
			     order, MARKED_OR, BIT_MASK(nr)) &
	       BIT_MASK(nr);
}

static inline bool __bit_clear(unsigned long nr, volatile unsigned long *map,
			       enum marked_order order)
{
	return marked_modify(POINT_CLEAR_BIT, map + BIT_WORD(nr), sizeof(*map),
			     order, MARKED_AND, ~BIT_MASK(nr)) &
	       BIT_MASK(nr);
}

static inline bool test_bit(unsigned long nr, const volatile unsigned long *map)
{
	return marked_load(POINT_TEST_BIT, map + BIT_WORD(nr), sizeof(*map),
			   MARKED_RELAXED) &
	       BIT_MASK(nr);
}

#define set_bit(nr, map) ((void)__bit_set(nr, map, MARKED_RELAXED))
#define clear_bit(nr, map) ((void)__bit_clear(nr, map, MARKED_RELAXED))
#define test_and_set_bit(nr, map) __bit_set(nr, map, MARKED_FULL)
#define test_and_clear_bit(nr, map) __bit_clear(nr, map, MARKED_FULL)
#define test_and_set_bit_lock(nr, map) __bit_set(nr, map, MARKED_ACQUIRE)
#define clear_bit_unlock(nr, map) ((void)__bit_clear(nr, map, MARKED_RELEASE))

static inline void __set_bit(unsigned long nr, unsigned long *map)
{
	map[BIT_WORD(nr)] |= BIT_MASK(nr);
}

static inline void __clear_bit(unsigned long nr, unsigned long *map)
{
	map[BIT_WORD(nr)] &= ~BIT_MASK(nr);
}

#endif
