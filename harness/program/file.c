// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/file.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_NAMES_TRIED 10000

bool program_error_set(struct program_error *error, unsigned int line,
		       const char *fmt, ...)
{
	va_list args;

	if (!error)
		return false;
	error->line = line;
	va_start(args, fmt);
	vsnprintf(error->message, sizeof(error->message), fmt, args);
	va_end(args);
	return false;
}

void program_error_print(FILE *out, const char *path,
			 const struct program_error *error)
{
	fputs(strcmp(path, "-") ? path : "standard input", out);
	if (error->line)
		fprintf(out, ":%u", error->line);
	fprintf(out, ": %s\n", error->message);
}

static bool io_failed(struct program_error *error, const char *action)
{
	return program_error_set(error, 0, "cannot %s: %s", action,
				 strerror(errno));
}

/* Reads one byte past the limit and no more, so an endless input ends too. */
static char *read_limited(FILE *in, size_t *size, struct program_error *error)
{
	char *text = malloc(PROGRAM_MAX_BYTES + 1);

	*size = text ? fread(text, 1, PROGRAM_MAX_BYTES + 1, in) : 0;
	if (!text || ferror(in)) {
		io_failed(error, "read");
	} else if (*size > PROGRAM_MAX_BYTES) {
		program_error_set(error, 0, PROGRAM_TOO_LARGE);
	} else {
		text[*size] = '\0';
		return text;
	}
	free(text);
	return NULL;
}

static char *from_utf16(char *text, size_t *size, struct program_error *error)
{
	size_t capacity = 2 * *size, room = capacity;
	iconv_t converter = iconv_open("UTF-8", "UTF-16");
	char *result = calloc(capacity + 1, 1), *next = result;
	bool converted = false;

	if ((intptr_t)converter != -1) {
		converted = result &&
			    !iconv(converter, &text, size, &next, &room);
		iconv_close(converter);
	}
	*size = capacity - room;
	if (converted)
		return result;
	program_error_set(error, 0,
			  "cannot read this as UTF-16; save it as UTF-8");
	free(result);
	return NULL;
}

char *program_file_read(const char *path, size_t *size,
			struct program_error *error)
{
	FILE *in = strcmp(path, "-") ? fopen(path, "re") : stdin;
	char *text, *converted;

	if (!in) {
		io_failed(error, "read");
		return NULL;
	}
	text = read_limited(in, size, error);
	if (in != stdin)
		fclose(in);
	/* UTF-16 starts with a byte-order mark, in one order or the other. */
	if (!text || (strncmp(text, "\xff\xfe", 2) != 0 &&
		      strncmp(text, "\xfe\xff", 2) != 0))
		return text;
	converted = from_utf16(text, size, error);
	free(text);
	return converted;
}

/* Closes @out, and leaves the cause of a failure in errno. */
static bool write_and_close(FILE *out, const char *text, size_t size)
{
	/* EINVAL is a pipe or a terminal, which has nothing to sync. */
	bool written = out && fwrite(text, 1, size, out) == size &&
		       !fflush(out) && (!fsync(fileno(out)) || errno == EINVAL);
	int cause = errno;

	if (out && fclose(out))
		return false;
	errno = cause;
	return written;
}

/* A rename would destroy a special file, such as /dev/stdout. */
static bool is_special(const char *path)
{
	struct stat status;

	return !stat(path, &status) && !S_ISREG(status.st_mode);
}

/* The file goes beside @path, since a rename cannot cross file systems. */
static bool write_temporary(const char *path, const char *text, size_t size,
			    char temporary[PATH_MAX],
			    struct program_error *error)
{
	unsigned int attempt = 0;
	FILE *out;

	do {
		snprintf(temporary, PATH_MAX, "%.*s.cqfuzz-%d-%u.tmp",
			 (int)(basename(path) - path), path, getpid(),
			 attempt++);
		out = fopen(temporary, "wxe");
	} while (!out && errno == EEXIST && attempt < MAX_NAMES_TRIED);
	if (!out)
		return io_failed(error, "write");
	if (write_and_close(out, text, size))
		return true;
	io_failed(error, "write");
	unlink(temporary);
	return false;
}

static bool rename_if_free(const char *from, const char *to)
{
	if (!renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE))
		return true;
	/* Some file systems, NFS among them, lack the flag. */
	return (errno == EINVAL || errno == ENOSYS) && !link(from, to);
}

static bool file_holds(const char *path, const char *text, size_t size)
{
	size_t length;
	char *old = is_special(path) ? NULL :
				       program_file_read(path, &length, NULL);
	bool same = old && length == size && !memcmp(old, text, size);

	free(old);
	return same;
}

static void number_name(const char *path, unsigned int number,
			char name[PATH_MAX])
{
	const char *dot = strrchr(basename(path), '.');

	if (!dot || dot == basename(path))
		dot = path + strlen(path);
	snprintf(name, PATH_MAX, "%.*s-%u%s", (int)(dot - path), path, number,
		 dot);
}

static bool claim_name(const char *temporary, const char *path,
		       const char *text, size_t size, char saved[PATH_MAX])
{
	for (unsigned int number = 2; number < MAX_NAMES_TRIED; number++) {
		if (rename_if_free(temporary, saved))
			return true;
		if (errno != EEXIST)
			return false;
		if (file_holds(saved, text, size))
			return true;
		number_name(path, number, saved);
	}
	errno = EEXIST;
	return false;
}

/* With no @saved to take another name, this replaces whatever is at @path. */
static bool write_file(const char *path, const char *text, size_t size,
		       char *saved, struct program_error *error)
{
	char temporary[PATH_MAX];
	bool done;

	if (is_special(path))
		return write_and_close(fopen(path, "we"), text, size) ||
		       io_failed(error, "write");
	if (!write_temporary(path, text, size, temporary, error))
		return false;
	done = (saved ? claim_name(temporary, path, text, size, saved) :
			!rename(temporary, path)) ||
	       io_failed(error, "write");
	unlink(temporary);
	return done;
}

bool program_file_save(const char *path, const char *text, size_t size,
		       char saved[PATH_MAX], struct program_error *error)
{
	snprintf(saved, PATH_MAX, "%s", path);
	return write_file(path, text, size, saved, error);
}

bool program_file_replace(const char *path, const char *text, size_t size,
			  struct program_error *error)
{
	char resolved[PATH_MAX];

	/* The user means the file that a symbolic link points to, not the link. */
	return write_file(realpath(path, resolved) ?: path, text, size, NULL,
			  error);
}
