// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* fdget(), as a process with several threads sees it: it takes a reference. */
#include <linux/file.h>

#ifdef EMPTY_FD
struct fd fdget(unsigned int fd)
{
	struct file *file = fget(fd);

	return file ? CLONED_FD(file) : EMPTY_FD;
}
#else
unsigned long __fdget(unsigned int fd)
{
	struct file *file = fget(fd);

	return file ? (unsigned long)file | FDPUT_FPUT : 0;
}
#endif
