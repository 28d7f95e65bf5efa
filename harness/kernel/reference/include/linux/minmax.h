/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef _LINUX_MINMAX_H
#define _LINUX_MINMAX_H

#define __pick(type, a, op, b, x, y) \
	({                           \
		type x = (a);        \
		type y = (b);        \
		x op y ? x : y;      \
	})

/* Unique names let one call be an argument of another. */
#define __pick_numbered(type, a, op, b, n) \
	__pick(type, a, op, b, __x##n, __y##n)
#define __pick_unique(type, a, op, b, n) __pick_numbered(type, a, op, b, n)

#define min_t(type, a, b) __pick_unique(type, a, <, b, __COUNTER__)
#define max_t(type, a, b) __pick_unique(type, a, >, b, __COUNTER__)
#define min(a, b) min_t(typeof((a) + (b)), a, b)
#define max(a, b) max_t(typeof((a) + (b)), a, b)
#define clamp(value, low, high) min(max(value, low), high)
#define clamp_t(type, value, low, high) \
	min_t(type, max_t(type, value, low), high)

#define swap(a, b)                       \
	do {                             \
		typeof(a) __first = (a); \
		(a) = (b);               \
		(b) = __first;           \
	} while (0)

#endif
