/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The files that sysfs_create_group() makes, as an administrator sees them. As in
 * kernfs, removing a file or its folder waits for the calls that are inside it.
 */
#ifndef CQFUZZ_KERNEL_LINUX_SYSFS_H
#define CQFUZZ_KERNEL_LINUX_SYSFS_H

/*
 * Each picks the @nth of the files called @name, counting round from the oldest.
 * NULL stands for any name. They return what the system call would.
 */
int kernel_sysfs_read(const char *name, unsigned int nth);
int kernel_sysfs_write(const char *name, unsigned int nth, const char *text);

#endif
