/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * User memory is ordinary memory, except that the first page is not mapped.
 * Both may sleep, and return the number of bytes that were not copied.
 */
#ifndef _LINUX_UACCESS_H
#define _LINUX_UACCESS_H

#include <linux/kernel.h>

unsigned long __must_check _copy_to_user(void __user *to, const void *from,
					 unsigned long size);
unsigned long __must_check _copy_from_user(void *to, const void __user *from,
					   unsigned long size);

#define copy_to_user(to, from, size) _copy_to_user(to, from, size)
#define copy_from_user(to, from, size) _copy_from_user(to, from, size)

#endif
