// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What a character driver registers besides its cdev, which is opened by name. */
#include <linux/fs.h>

#include "kernel/linux/stand_in.h"

DOES_NOTHING(register_chrdev_region);
DOES_NOTHING(unregister_chrdev_region);
/* These only forbid seeking, which no system call here does. */
DOES_NOTHING(stream_open);
DOES_NOTHING(nonseekable_open);

int alloc_chrdev_region(dev_t *first, unsigned int minor, unsigned int count,
			const char *name)
{
	*first = minor;
	return 0;
}
