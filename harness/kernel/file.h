/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What descriptors, character devices and system calls share. */
#ifndef CQFUZZ_KERNEL_FILE_H
#define CQFUZZ_KERNEL_FILE_H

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
 * A file with one reference, or NULL. It takes over the caller's reference to
 * @device, if there is one and it succeeds.
 */
struct file *kernel_file_alloc(const struct file_operations *fops,
			       unsigned int flags, struct cdev *cdev,
			       struct device *device);
/* For a file whose open() failed: no release() is called. */
void kernel_file_free(struct file *file);

/* Empties the descriptor, and hands its reference over. NULL if not open. */
struct file *kernel_fd_take(unsigned int fd);
/* The first descriptor from @fd on that is open, or KERNEL_MAX_FDS. */
unsigned int kernel_fd_next(unsigned int fd);

/* Opens the character device called @name. May return an ERR_PTR(). */
struct file *kernel_cdev_open(const char *name, unsigned int flags);

#endif
