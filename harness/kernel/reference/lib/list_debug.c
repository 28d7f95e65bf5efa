// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <linux/list.h>

#include "check/finding.h"

void __list_corrupt(const struct list_head *entry, const char *how)
{
	check_fail("list-corruption", entry, "a list entry was %s", how);
}
