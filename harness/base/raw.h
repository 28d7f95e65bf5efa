/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Memory functions that no sanitizer intercepts. The harness uses them on
 * memory that it has poisoned, or that a sanitizer must not see it touch.
 */
#ifndef CQFUZZ_BASE_RAW_H
#define CQFUZZ_BASE_RAW_H

#include "base/types.h"

static inline void raw_copy(void *to, const void *from, size_t size)
{
	__asm__ volatile("rep movsb"
			 : "+D"(to), "+S"(from), "+c"(size)
			 :
			 : "memory");
}

static inline void raw_fill(void *to, unsigned char byte, size_t size)
{
	__asm__ volatile("rep stosb"
			 : "+D"(to), "+c"(size)
			 : "a"(byte)
			 : "memory");
}

/* Returns zeroed memory that costs nothing until touched. Exits on failure. */
void *raw_reserve(size_t size);

#endif
