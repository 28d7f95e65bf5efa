// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* User memory is the caller's own memory, less the first page. */
#include <linux/string.h>
#include <linux/uaccess.h>

#include "check/fault.h"
#include "check/heap.h"
#include "kernel/context.h"
#include "sim/sim.h"

#define UNMAPPED_BYTES 4096UL

DEFINE_FAULT_SITE(copy_to_user, "a copy to user memory fails");
DEFINE_FAULT_SITE(copy_from_user, "a copy from user memory fails");
DEFINE_SHARED_FAULT_SITE(pin_pages, "user pages cannot be pinned");

static bool may_copy(const void *kernel, const void __user *user, size_t size,
		     const struct fault_site *site)
{
	kernel_might_sleep("a copy to or from user memory");
	if (!size)
		return false;
	sim_point(POINT_COPY_USER, kernel);
	heap_check(kernel + size - 1);
	return (unsigned long)user >= UNMAPPED_BYTES && !fault_strikes(site);
}

unsigned long _copy_to_user(void __user *to, const void *from,
			    unsigned long size)
{
	if (!may_copy(from, to, size, &copy_to_user_fault))
		return size;
	memcpy((void __force *)to, from, size);
	return 0;
}

unsigned long _copy_from_user(void *to, const void __user *from,
			      unsigned long size)
{
	if (!may_copy(to, from, size, &copy_from_user_fault)) {
		memset(to, 0, size);
		return size;
	}
	memcpy(to, (const void __force *)from, size);
	return 0;
}
