// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "base/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool exists(const char *path)
{
	return !access(path, F_OK);
}

bool is_folder(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISDIR(status.st_mode);
}

bool make_folders(const char *path)
{
	bool made = true;

	for (const char *end = path; made && *end;) {
		char *folder;

		end = strchrnul(end + 1, '/');
		folder = format("%.*s", (int)(end - path), path);
		made = !mkdir(folder, 0777) || is_folder(folder);
		free(folder);
	}
	return made;
}

static int remove_entry(const char *path, const struct stat *status, int type,
			struct FTW *place)
{
	remove(path);
	return 0;
}

void remove_tree(const char *path)
{
	nftw(path, remove_entry, 32, FTW_DEPTH | FTW_PHYS);
}

int memory_file(const char *text, size_t size)
{
	int fd = memfd_create("cqfuzz", MFD_CLOEXEC);

	if (fd < 0 || pwrite(fd, text, size, 0) != (ssize_t)size)
		die_errno("cannot make a file in memory");
	return fd;
}

char *read_whole(int fd)
{
	off_t size = lseek(fd, 0, SEEK_END);
	char *text = allocate(size < 0 ? 1 : size + 1, 1);

	if (size < 0 || pread(fd, text, size, 0) < 0)
		die_errno("cannot read a command's output");
	return text;
}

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

char *file_text(const char *path)
{
	const int fd = open(path, O_RDONLY | O_CLOEXEC);
	char *text;

	if (fd < 0)
		die_errno("cannot read %s", path);
	text = read_whole(fd);
	close(fd);
	return text;
}

void file_write(const char *path, const char *text)
{
	FILE *file = fopen(path, "we");

	if (!file || (fputs(text, file) < 0) | fclose(file))
		die_errno("cannot write %s", path);
}
