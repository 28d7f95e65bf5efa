/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Open files, as descriptors, character devices and system calls see them. */
#ifndef CQFUZZ_KERNEL_FILE_H
#define CQFUZZ_KERNEL_FILE_H

#include "base/types.h"

struct cdev;
struct device;
struct file;
struct file_operations;

/* A file's reference count. Later trees keep it with a bias of one. */
#ifdef CQFUZZ_HAVE_FILE_REF
#define file_counter(file) ((file)->f_ref.refcnt.counter)
#define FILE_NO_REFERENCES (-1)
#else
#define file_counter(file) ((file)->f_count.counter)
#define FILE_NO_REFERENCES 0
#endif

/*
 * Returns a file with one reference, or NULL. On success the file takes over
 * the caller's reference to @device, which may be NULL.
 */
struct file *kernel_file_alloc(const struct file_operations *fops,
			       unsigned int flags, struct cdev *cdev,
			       struct device *device);
/* Frees a file whose open() failed, without calling its release(). */
void kernel_file_free(struct file *file);

/* This is get_unused_fd_flags(), from the other end of the table. */
int kernel_fd_reserve_highest(void);
/* Empties the descriptor and returns its reference, or NULL if it is not open. */
struct file *kernel_fd_take(unsigned int fd);
/* Returns the first open descriptor from @fd on, or KERNEL_MAX_FDS. */
unsigned int kernel_fd_next(unsigned int fd);

/* Each of these returns a new file or an ERR_PTR(). */
struct file *kernel_cdev_open(const char *name, unsigned int flags);
struct file *kernel_plain_file_open(unsigned int number);

/*
 * Checks use the calls below to learn which file a system call acted on, since
 * other tasks may close a descriptor and reuse its number at any time. They are
 * not points and take no reference. A file's address is unique within a run.
 */

/* Returns @fd's file if it has been open there ever since @time, or NULL. */
const struct file *kernel_file_since(unsigned int fd, uint64_t time);
/* Returns @fd's file if the running actor has put it there, or NULL. */
const struct file *kernel_own_file(unsigned int fd);
/* Returns whether the last reference to @file has yet to be dropped. */
bool kernel_file_is_held(const struct file *file);

#endif
