/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Kernel headers and libc headers cannot share a translation unit, so every
 * header that both sides include takes its basic types from here.
 */
#ifndef CQFUZZ_BASE_TYPES_H
#define CQFUZZ_BASE_TYPES_H

#ifdef __KERNEL__
#include <linux/types.h>
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(fmt, first) \
	__attribute__((__format__(__printf__, fmt, first)))
#define NORETURN __attribute__((__noreturn__))

#ifdef __CHECKER__
#define RETAINED __attribute__((__used__))
#else
#define RETAINED __attribute__((__used__, __retain__))
#endif

/*
 * Adds a pointer to @item to a table that the linker gathers, so that a new
 * operation, fault site or hook needs no edit to a central list.
 */
#define TABLE_ADD(table, item)                                 \
	static __typeof__(item) *const table##_##item RETAINED \
		__attribute__((__section__(#table))) = &(item)

#endif
