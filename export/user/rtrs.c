// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What an administrator does to rtrs, through sysfs. */
#include "../addresses.h"
#include "base.h"
#include "choices.h"

#include <glob.h>
#include <sys/stat.h>

static long inode_of(const char *path)
{
	struct stat status = { 0 };

	stat(path, &status);
	return (long)status.st_ino;
}

static int compare_ages(const void *a, const void *b)
{
	return (int)(inode_of(*(char *const *)a) - inode_of(*(char *const *)b));
}

/* Opens the nth oldest file of that name, of any session and on either side. */
static int open_rtrs_file(const char *name, int nth, int flags)
{
	char pattern[128];
	glob_t found;

	snprintf(pattern, sizeof(pattern),
		 "/sys/class/rtrs-*/*/{,paths/*/,paths/*/stats/}%s", name);
	if (glob(pattern, GLOB_BRACE, NULL, &found))
		return -1;
	qsort(found.gl_pathv, found.gl_pathc, sizeof(char *), compare_ages);
	return open(found.gl_pathv[nth % found.gl_pathc], flags | O_CLOEXEC);
}

static int write_rtrs_file(const char *name, int nth, const char *text)
{
	const int file = open_rtrs_file(name, nth, O_WRONLY);
	const int ret = file < 0 ? -ENOENT :
				   CHECKED(write(file, text, strlen(text)));

	close(file);
	return ret;
}

static int op_rtrs_add_path(const void *sess, const char *addr, int nth)
{
	char text[64];

	snprintf(text, sizeof(text), "ip:%s", addr);
	return write_rtrs_file("add_path", nth, text);
}

#define FILE_RECONNECT "reconnect"
#define FILE_DISCONNECT "disconnect"
#define FILE_REMOVE_PATH "remove_path"

static int op_rtrs_path(const void *sess, const char *file, int nth)
{
	return write_rtrs_file(file, nth, "1");
}

#define FILE_MPATH_POLICY "mpath_policy"
#define FILE_MAX_RECONNECT_ATTEMPTS "max_reconnect_attempts"
#define FILE_RESET_ALL "reset_all"
#define FILE_RDMA "rdma"

static int op_rtrs_set(const void *sess, const char *file, int value, int nth)
{
	return write_rtrs_file(file, nth,
			       (const char[]){ (char)('0' + value), '\0' });
}

/* A real sysfs has more files than the simulator counts, so all are read. */
static int op_rtrs_show(const void *sess)
{
	shell("cd /sys/class; cat rtrs-*/*/* rtrs-*/*/paths/*/* rtrs-*/*/paths/*/stats/* >/dev/null 2>&1");
	return 0;
}

static int op_rtrs_wait(const void *sess, int time)
{
	return usleep(time == TIME_LONG	     ? 40000000 :
		      time == TIME_HEARTBEAT ? 5100000 :
					       100000);
}
