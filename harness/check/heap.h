/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The memory under kmalloc(). No block is reused within a run, so a stale
 * pointer always meets freed memory, and no address depends on earlier runs.
 * AddressSanitizer sees the gaps and freed blocks as poisoned; to
 * ThreadSanitizer a free is a write of the whole block.
 */
#ifndef CQFUZZ_CHECK_HEAP_H
#define CQFUZZ_CHECK_HEAP_H

#include "sim/trace.h"

/*
 * Neither call is a scheduling point. Memory that is not zeroed is filled with
 * a pattern, so that using it uninitialised fails the same way every time.
 */
void *heap_alloc(size_t size, bool zeroed);
void heap_free(const void *start);
/* Puts the next block at a multiple of @alignment, which is at most a page. */
void heap_align(size_t alignment);

/*
 * Frees a block on behalf of @stack, as for kfree_rcu(). Reports then name the
 * code that asked for the free.
 */
void heap_free_for(const void *start, const struct call_stack *stack);
/*
 * Returns the size of the live block at @start. Any other address is reported
 * as a double or invalid free.
 */
size_t heap_size(const void *start);

/* Reports a finding if @address is in a freed block, or between blocks. */
void heap_check(const volatile void *address);
/* This also reports a read that runs past the end of its block. */
void heap_check_read(const void *start, size_t size);
bool heap_is_freed(const volatile void *address);

/* Reports call the block around @address "<prefix><index>", as in "cq0". */
void heap_name(const volatile void *address, const char *prefix,
	       unsigned int index);

/*
 * Call this where a leak is the documented answer to an injected fault. If the
 * block around @address is never freed, neither it nor the leaked blocks that
 * it points to are reported.
 */
void heap_excuse(const volatile void *address);

#endif
