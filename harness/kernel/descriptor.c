// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The one descriptor table that all tasks share. */
#include <linux/file.h>
#include <linux/fs.h>

#include "check/fault.h"
#include "check/finding.h"
#include "check/heap.h"
#include "kernel/context.h"
#include "kernel/file.h"
#include "kernel/syscall.h"
#include "sim/sim.h"

DEFINE_FAULT_SITE(get_unused_fd, "no file descriptor is free");

struct descriptor {
	/* This is NULL while the descriptor is only reserved. */
	struct file *file;
	struct moment reserved;
	uint64_t installed_at;
};

static struct descriptor *table[KERNEL_MAX_FDS];

static struct file *file_at(unsigned int fd)
{
	return fd < KERNEL_MAX_FDS && table[fd] ? table[fd]->file : NULL;
}

static void check_reserved(unsigned int fd, const char *call)
{
	if (fd >= KERNEL_MAX_FDS || !table[fd] || table[fd]->file)
		check_fail("bad-descriptor", NULL,
			   "%s of descriptor %d, which is %s", call, (int)fd,
			   file_at(fd) ? "already installed" : "not reserved");
}

static int reserve_fd(bool lowest)
{
	kernel_might_sleep("get_unused_fd_flags()");
	sim_point(POINT_GET_FD, table);
	if (fault_strikes(&get_unused_fd_fault))
		return -EMFILE;
	for (int i = 0; i < KERNEL_MAX_FDS; i++) {
		const int fd = lowest ? i : KERNEL_MAX_FDS - 1 - i;

		if (table[fd])
			continue;
		table[fd] = sim_scratch(sizeof(*table[fd]));
		moment_capture(&table[fd]->reserved);
		return fd;
	}
	return -EMFILE;
}

int get_unused_fd_flags(unsigned int flags)
{
	return reserve_fd(true);
}

int kernel_fd_reserve_highest(void)
{
	return reserve_fd(false);
}

void put_unused_fd(unsigned int fd)
{
	sim_point(POINT_CLOSE, table);
	check_reserved(fd, "put_unused_fd()");
	table[fd] = NULL;
}

void fd_install(unsigned int fd, struct file *file)
{
	sim_point(POINT_FD_INSTALL, table);
	check_reserved(fd, "fd_install()");
	heap_check(file);
	sim_release(table[fd]);
	table[fd]->file = file;
	table[fd]->installed_at = sim_now();
}

const struct file *kernel_file_since(unsigned int fd, uint64_t time)
{
	const struct file *file = file_at(fd);

	return file && table[fd]->installed_at <= time ? file : NULL;
}

const struct file *kernel_own_file(unsigned int fd)
{
	const struct file *file = file_at(fd);

	return file && table[fd]->reserved.at.actor == sim_self() ? file : NULL;
}

struct file *fget(unsigned int fd)
{
	struct file *file;

	sim_point(POINT_FGET, table);
	file = file_at(fd);
	if (!file)
		return NULL;
	heap_check(file);
	if (file_counter(file) == FILE_NO_REFERENCES)
		check_fail(
			"refcount", file,
			"descriptor %u is open, but its file has no references left",
			fd);
	sim_acquire(table[fd]);
	file_counter(file)++;
	return file;
}

struct file *kernel_fd_take(unsigned int fd)
{
	struct file *file;

	sim_point(POINT_CLOSE, table);
	file = file_at(fd);
	if (file) {
		sim_acquire(table[fd]);
		table[fd] = NULL;
	}
	return file;
}

unsigned int kernel_fd_next(unsigned int fd)
{
	while (fd < KERNEL_MAX_FDS && !file_at(fd))
		fd++;
	return fd;
}

static void check_descriptors(void)
{
	for (int fd = 0; fd < KERNEL_MAX_FDS; fd++)
		if (table[fd] && !table[fd]->file)
			check_fail_with(
				"descriptor-leak", NULL, "reserved by",
				&table[fd]->reserved,
				"descriptor %d was neither installed nor put back",
				fd);
}
DEFINE_FINAL_CHECK(check_descriptors);
