// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <linux/file.h>
#include <linux/fs.h>

#include "kernel/file.h"
#include "kernel/syscall.h"

/* There are no signal handlers, so no call is restarted. */
static long to_user(long ret)
{
	kernel_return_to_user();
	return ret == -ERESTARTSYS ? -EINTR : ret;
}

static long put_and_return(struct file *file, long ret)
{
	fput(file);
	return to_user(ret);
}

static int install_and_return(int fd, struct file *file)
{
	if (IS_ERR(file)) {
		put_unused_fd(fd);
		return to_user(PTR_ERR(file));
	}
	fd_install(fd, file);
	return to_user(fd);
}

static int open_at(int fd, const char *name, unsigned int flags)
{
	if (fd < 0)
		return to_user(fd);
	return install_and_return(fd, kernel_cdev_open(name, flags));
}

int kernel_sys_open(const char *name, unsigned int flags)
{
	return open_at(get_unused_fd_flags(flags), name, flags);
}

int kernel_sys_open_apart(const char *name, unsigned int flags)
{
	return open_at(kernel_fd_reserve_highest(), name, flags);
}

int kernel_sys_open_plain(unsigned int number)
{
	int fd = get_unused_fd_flags(O_RDONLY);

	if (fd < 0)
		return to_user(fd);
	return install_and_return(fd, kernel_plain_file_open(number));
}

int kernel_sys_dup(int old_fd)
{
	struct file *file = fget(old_fd);
	int fd;

	if (!file)
		return to_user(-EBADF);
	fd = get_unused_fd_flags(0);
	if (fd < 0)
		return put_and_return(file, fd);
	return install_and_return(fd, file);
}

long kernel_sys_read(int fd, void *buffer, size_t size)
{
	struct file *file = fget(fd);
	loff_t position = 0;

	if (!file)
		return to_user(-EBADF);
	if ((file->f_flags & O_ACCMODE) == O_WRONLY)
		return put_and_return(file, -EBADF);
	if (!file->f_op->read)
		return put_and_return(file, -EINVAL);
	return put_and_return(file,
			      file->f_op->read(file, buffer, size, &position));
}

long kernel_sys_write(int fd, const void *buffer, size_t size)
{
	struct file *file = fget(fd);
	loff_t position = 0;

	if (!file)
		return to_user(-EBADF);
	if ((file->f_flags & O_ACCMODE) == O_RDONLY)
		return put_and_return(file, -EBADF);
	if (!file->f_op->write)
		return put_and_return(file, -EINVAL);
	return put_and_return(file,
			      file->f_op->write(file, buffer, size, &position));
}

long kernel_sys_ioctl(int fd, unsigned int command, void *argument)
{
	struct file *file = fget(fd);
	long ret = -ENOTTY;

	if (!file)
		return to_user(-EBADF);
	if (file->f_op->unlocked_ioctl)
		ret = file->f_op->unlocked_ioctl(file, command,
						 (unsigned long)argument);
	return put_and_return(file, ret);
}

int kernel_sys_close(int fd)
{
	struct file *file = kernel_fd_take(fd);

	return file ? put_and_return(file, 0) : to_user(-EBADF);
}

void kernel_close_all(void)
{
	for (unsigned int fd = kernel_fd_next(0); fd < KERNEL_MAX_FDS;
	     fd = kernel_fd_next(fd + 1)) {
		struct file *file = kernel_fd_take(fd);

		if (file)
			fput(file);
	}
	kernel_return_to_user();
}
