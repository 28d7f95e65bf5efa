/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The last fput() does not release the file: a task does that on its way back
 * to user space, and any other actor leaves it to a work item.
 *
 * Edges: fd_install() -> fget(); every fput() -> the release.
 */
#ifndef _LINUX_FILE_H
#define _LINUX_FILE_H

#include <linux/fs.h>

struct file *fget(unsigned int fd);
void fput(struct file *file);

int get_unused_fd_flags(unsigned int flags);
void put_unused_fd(unsigned int fd);
/* Takes over the caller's reference. */
void fd_install(unsigned int fd, struct file *file);

#endif
