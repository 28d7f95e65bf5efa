/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Every access to user memory goes through copy_from_user() or copy_to_user(). */
#ifndef CQFUZZ_LINUX_ASM_UACCESS_H
#define CQFUZZ_LINUX_ASM_UACCESS_H

#include_next <asm/uaccess.h>

#undef access_ok
#undef get_user
#undef put_user

/* User memory is the caller's own, and only a copy can fail. */
#define access_ok(address, size) ((void)(address), (void)(size), true)

#define get_user(x, from)                                                    \
	({                                                                   \
		__unqual_scalar_typeof(*(from)) __got;                       \
		bool __failed = copy_from_user(&__got, from, sizeof(__got)); \
		(x) = __got;                                                 \
		__failed ? -EFAULT : 0;                                      \
	})

#define put_user(x, to)                                                \
	({                                                             \
		__typeof__(*(to)) __put = (x);                         \
		copy_to_user(to, &__put, sizeof(__put)) ? -EFAULT : 0; \
	})

unsigned long linux_clear_user(void __user *to, unsigned long size);
#define clear_user linux_clear_user

#endif
