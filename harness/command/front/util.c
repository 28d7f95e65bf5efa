// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/util.h"

#include <ctype.h>
#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static void PRINTF_LIKE(2, 0)
	say_with(const char *cause, const char *fmt, va_list args)
{
	fputs("cqfuzz: ", stderr);
	vfprintf(stderr, fmt, args);
	fprintf(stderr, "%s%s\n", cause ? ": " : "", cause ?: "");
}

void say(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	say_with(NULL, fmt, args);
	va_end(args);
}

void die(enum exit_code code, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	say_with(NULL, fmt, args);
	va_end(args);
	exit(code);
}

void die_errno(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	say_with(strerror(errno), fmt, args);
	va_end(args);
	exit(EXIT_USAGE);
}

static void *checked(void *block)
{
	if (!block)
		die(EXIT_USAGE, "out of memory");
	return block;
}

char *format(const char *fmt, ...)
{
	va_list args;
	char *text;
	int length;

	va_start(args, fmt);
	length = vasprintf(&text, fmt, args);
	va_end(args);
	return checked(length < 0 ? NULL : text);
}

void *allocate(size_t count, size_t size)
{
	return checked(calloc(count, size));
}

void strings_add(struct strings *list, const char *item)
{
	list->items = checked(
		reallocarray(list->items, list->count + 2, sizeof(item)));
	list->items[list->count++] = item;
	list->items[list->count] = NULL;
}

void strings_add_all(struct strings *list, const char *const *items)
{
	while (items && *items)
		strings_add(list, *items++);
}

bool strings_have(const struct strings *list, const char *item)
{
	for (unsigned int i = 0; i < list->count; i++)
		if (!strcmp(list->items[i], item))
			return true;
	return false;
}

bool starts_with(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

char *short_hash(const char *text)
{
	/* FNV-1a */
	uint64_t hash = 0xcbf29ce484222325;

	while (*text)
		hash = (hash ^ (unsigned char)*text++) * 0x100000001b3;
	return format("%016" PRIx64, hash);
}

char *shell_quote(const char *text)
{
	static const char quote[] = "'\\''";
	char *quoted = allocate(strlen(text) + 1, strlen(quote));
	char *end = quoted;
	bool plain = *text;

	for (const char *c = text; *c; c++)
		plain &= isalnum((unsigned char)*c) || strchr("+,-./:=@_", *c);
	if (!plain)
		*end++ = '\'';
	for (const char *c = text; *c; c++)
		end = *c == '\'' ? stpcpy(end, quote) : mempcpy(end, c, 1);
	if (!plain)
		*end = '\'';
	return quoted;
}

char *printable(const char *text)
{
	json_t *as_utf8 = json_string(text);
	char *copy = format("%s", text);

	for (char *c = copy; *c; c++)
		if (iscntrl((unsigned char)*c) || (!as_utf8 && !isascii(*c)))
			*c = '?';
	json_decref(as_utf8);
	return copy;
}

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
