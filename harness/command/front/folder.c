// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct strings folder_list(const char *path)
{
	struct strings names = { 0 };
	struct dirent **entries = NULL;
	int count = scandir(path, &entries, NULL, alphasort);

	for (int i = 0; i < count; i++) {
		if (entries[i]->d_name[0] != '.')
			strings_add(&names, format("%s", entries[i]->d_name));
		free(entries[i]);
	}
	free(entries);
	return names;
}

/* Over NFS only a file that is open for writing can be locked. */
static int open_lock(const char *folder, int flags)
{
	return open(format("%s/.lock", folder), O_RDWR | O_CREAT | flags, 0666);
}

int folder_lock(const char *path, const char *busy)
{
	int fd = make_folders(path) ? open_lock(path, O_CLOEXEC) : -1;

	if (fd < 0)
		die_errno("cannot write to %s", path);
	if (!flock(fd, LOCK_EX | LOCK_NB))
		return fd;
	if (busy)
		say("%s", busy);
	if (flock(fd, LOCK_EX))
		die_errno("cannot lock %s", path);
	return fd;
}

void folder_hold(const char *path)
{
	int fd = open_lock(path, 0);

	if (fd < 0 || flock(fd, LOCK_SH))
		die_errno("cannot lock %s", path);
	utimensat(AT_FDCWD, path, NULL, 0);
}

void folder_remove_if_unused(const char *path)
{
	int fd = open_lock(path, O_CLOEXEC);

	if (fd < 0)
		return;
	if (!flock(fd, LOCK_EX | LOCK_NB))
		remove_tree(path);
	close(fd);
}

static time_t last_held(const char *parent, const char *name)
{
	char *path = format("%s/%s", parent, name);
	struct stat status;
	time_t when = stat(path, &status) ? 0 : status.st_mtime;

	free(path);
	return when;
}

void folder_prune(const char *parent, unsigned int keep)
{
	struct strings names = folder_list(parent);

	for (unsigned int i = 0; i < names.count; i++) {
		time_t when = last_held(parent, names.items[i]);
		unsigned int newer = 0;

		for (unsigned int k = 0; k < names.count; k++)
			newer += last_held(parent, names.items[k]) > when;
		if (newer >= keep)
			folder_remove_if_unused(
				format("%s/%s", parent, names.items[i]));
	}
}
