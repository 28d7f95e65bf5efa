// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Nobody reads or writes a sysctl, so a registered table is only a block to free. */
#include <linux/slab.h>
#include <linux/sysctl.h>

#include "kernel/linux/stand_in.h"

STAND_IN(struct ctl_table_header *, register_net_sysctl_sz, void)
{
	return kzalloc(sizeof(struct ctl_table_header), GFP_KERNEL);
}

STAND_IN(struct ctl_table_header *, register_net_sysctl, void)
{
	return stand_in_register_net_sysctl_sz();
}

STAND_IN(void, unregister_net_sysctl_table, struct ctl_table_header *header)
{
	might_sleep();
	kfree(header);
}
