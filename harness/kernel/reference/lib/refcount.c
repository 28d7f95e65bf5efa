// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <linux/refcount.h>

#include "check/finding.h"

void __refcount_broken(const refcount_t *r, const char *how)
{
	check_fail("refcount", r, "a reference count was %s", how);
}
