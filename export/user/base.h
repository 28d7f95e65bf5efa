/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What every part of a user program may need. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static int shell(const char *format, ...)
{
	char command[256];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(command, sizeof(command), format, arguments);
	va_end(arguments);
	return system(command) ? -EIO : 0;
}

static long now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* This gives whether the condition came true in time. */
#define WAIT_UNTIL(condition, ms)                           \
	({                                                  \
		const long deadline = now_ms() + (ms);      \
		while (!(condition) && now_ms() < deadline) \
			usleep(2000);                       \
		(condition);                                \
	})

/* Has repro_module.c carry out a step. */
static int in_kernel(int step)
{
	const int module = open("/dev/repro", O_RDWR | O_CLOEXEC);
	const int ret = ioctl(module, _IO('r', 0), step);
	const int error = errno;

	close(module);
	return ret < 0 ? -error : ret;
}

#define MADE(made, object) ((*(made) = (object)) ? 0 : -errno)

#define CHECKED(call) ((call) < 0 ? -errno : 0)
