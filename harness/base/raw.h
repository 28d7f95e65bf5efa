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

#define RAW_PAGE 4096UL
#define RAW_CHUNK 16UL
typedef unsigned char raw_chunk
	__attribute__((vector_size(RAW_CHUNK), aligned(1)));

/*
 * The same, but it may fill up to the next multiple of RAW_CHUNK. Starting the
 * string instruction takes longer than a small block does.
 */
static inline void raw_fill_chunks(void *to, unsigned char byte, size_t size)
{
	if (size > 32 * RAW_CHUNK) {
		raw_fill(to, byte, size);
		return;
	}
	for (size_t i = 0; i * RAW_CHUNK < size; i++)
		((volatile raw_chunk *)to)[i] = (raw_chunk){ 0 } + byte;
}

/* Returns zeroed memory that costs nothing until touched. Exits on failure. */
void *raw_reserve(size_t size);

/*
 * Says that of the first @used bytes of such memory, only @needed still are. If the
 * rest is much, it gives that back, so that one long run does not set the size of
 * the process for good.
 */
void raw_trim(void *start, size_t needed, size_t used);

#endif
