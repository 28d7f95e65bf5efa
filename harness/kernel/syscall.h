/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * System calls, for consumers that play a user process. All tasks share one
 * descriptor table. Each call returns what Linux's would, and ends with
 * kernel_return_to_user().
 */
#ifndef CQFUZZ_KERNEL_SYSCALL_H
#define CQFUZZ_KERNEL_SYSCALL_H

#include "sim/schedule.h"

#define KERNEL_MAX_FDS 64
#define KERNEL_PLAIN_FILES 3

/* @name is that of a device given to cdev_device_add(), such as "uverbs0". */
int kernel_sys_open(const char *name, unsigned int flags);
/*
 * This takes the highest free descriptor. A thread that goes on using one that has
 * been closed then never writes its commands to a device of another kind.
 */
int kernel_sys_open_apart(const char *name, unsigned int flags);
/* Opens one of a few empty files. All opens of one @number share an inode. */
int kernel_sys_open_plain(unsigned int number);
int kernel_sys_dup(int fd);
long kernel_sys_read(int fd, void *buffer, size_t size);
long kernel_sys_write(int fd, const void *buffer, size_t size);
long kernel_sys_ioctl(int fd, unsigned int command, void *argument);
int kernel_sys_close(int fd);

/* The next two exist only with a Linux tree. */

/* Returns poll()'s revents or an errno. With @wait it sleeps until there are any. */
int kernel_sys_poll(int fd, bool wait);
/* Turns SIGIO for the file on or off, as the FIOASYNC ioctl does. */
int kernel_sys_set_async(int fd, bool on);

/* Closes every descriptor, as the last thread of a process does on exit. */
void kernel_close_all(void);

/* Releases the files whose last reference the running task has dropped. */
void kernel_return_to_user(void);

/*
 * Gives the task @actor a fatal signal, which ends its interruptible waits from
 * now until it calls kernel_clear_signal(). Neither is a point.
 */
void kernel_send_signal(enum actor actor);
void kernel_clear_signal(void);

#endif
