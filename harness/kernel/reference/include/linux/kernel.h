/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef _LINUX_KERNEL_H
#define _LINUX_KERNEL_H

#include <linux/bitops.h>
#include <linux/bug.h>
#include <linux/errno.h>
#include <linux/export.h>
#include <linux/limits.h>
#include <linux/log2.h>
#include <linux/minmax.h>
#include <linux/printk.h>
#include <linux/types.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define DIV_ROUND_UP(n, d) (((n) + (d) - 1) / (d))
#define ALIGN(x, a) (((x) + (a) - 1) & ~((typeof(x))(a) - 1))
#define u64_to_user_ptr(x) ((void __user *)(uintptr_t)(x))

#define container_of(ptr, type, member)                                   \
	({                                                                \
		static_assert(__same_type(*(ptr), ((type *)0)->member) || \
			      __same_type(*(ptr), void));                 \
		(type *)((void *)(ptr) - offsetof(type, member));         \
	})

typedef __builtin_va_list va_list;
#define va_start(list, last) __builtin_va_start(list, last)
#define va_end(list) __builtin_va_end(list)

__printf(3, 4) int snprintf(char *to, size_t size, const char *fmt, ...);
__printf(3, 0) int vsnprintf(char *to, size_t size, const char *fmt,
			     va_list args);

/* A finding in atomic context or in an RCU read-side section. Not a point. */
void __might_sleep(const char *file, int line);
void __might_resched(const char *file, int line, unsigned int offsets);
#define might_sleep() __might_sleep(__FILE__, __LINE__)

#endif
