/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Reads and writes AddressSanitizer's shadow memory, in which a byte says how much
 * of eight bytes may be used. The runtime has calls for this, but each takes longer
 * than the rest of an allocation. In other builds these do nothing.
 */
#ifndef CQFUZZ_CHECK_SHADOW_H
#define CQFUZZ_CHECK_SHADOW_H

#include "base/raw.h"

#ifdef CQFUZZ_ASAN

#define SHADOW_UNIT 8UL
/* The compiler builds this into every check on x86-64 Linux. */
#define SHADOW_OFFSET 0x7fff8000UL
/* The runtime reports this as "use-after-poison". */
#define SHADOW_POISONED 0xf7

static inline uint8_t *shadow_of(uintptr_t address)
{
	return (uint8_t *)(address / SHADOW_UNIT + SHADOW_OFFSET);
}

/* @size is a multiple of 32. */
static inline void shadow_fill(uintptr_t start, size_t size, uint8_t value)
{
	volatile uint32_t *word = (uint32_t *)shadow_of(start);

	if (size > 2048)
		raw_fill(shadow_of(start), value, size / SHADOW_UNIT);
	else
		for (size_t left = size / 32; left; left--)
			*word++ = value * 0x01010101U;
}

static inline void shadow_poison(uintptr_t start, size_t size)
{
	shadow_fill(start, size, SHADOW_POISONED);
}

/* Here @size may be anything, and what follows it stays poisoned. */
static inline void shadow_unpoison(uintptr_t start, size_t size)
{
	size_t done = size & ~31UL;

	shadow_fill(start, done, 0);
	for (; done < size; done += SHADOW_UNIT)
		*(volatile uint8_t *)shadow_of(start + done) =
			size - done < SHADOW_UNIT ? size - done : 0;
}

#else

static inline void shadow_poison(uintptr_t start, size_t size)
{
}

static inline void shadow_unpoison(uintptr_t start, size_t size)
{
}

#endif

#endif
