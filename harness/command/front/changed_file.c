// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/changed_file.h"

#include <ctype.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/files.h"

static char *read_if_present(const char *path)
{
	const int fd = open(path, O_RDONLY | O_CLOEXEC);
	char *text;

	if (fd < 0)
		return NULL;
	text = read_whole(fd);
	close(fd);
	return text;
}

/* @in_comment carries a block comment over from one line to the next. */
static bool has_words(const char *text, bool *in_comment)
{
	bool found = false, in_string = false;

	for (const char *c = text; *c; c++) {
		if (in_string) {
			in_string = *c != '"';
			c += *c == '\\' && c[1];
		} else if (!strncmp(c, *in_comment ? "*/" : "/*", 2)) {
			*in_comment = !*in_comment;
			c++;
		} else if (*in_comment) {
			continue;
		} else if (!strncmp(c, "//", 2)) {
			break;
		} else if (!strncmp(c, "else", strlen("else"))) {
			c += strlen("else") - 1;
		} else {
			in_string = *c == '"';
			found |= in_string || isalnum((unsigned char)*c);
		}
	}
	return found;
}

char *changes_text(const char *series)
{
	return read_if_present(format("%s/changes.diff", series));
}

char *changed_file_text(const char *series, enum side side, const char *path)
{
	return read_if_present(format("%s/%c/%s", series,
				      side == SIDE_AFTER ? 'b' : 'a', path));
}

/* In the kernel's style, the braces of a function are in the first column. */
static void read_lines(struct changed_file *file, char *rest)
{
	unsigned int function = 0;
	bool in_comment = false;

	for (const char *text; (text = strsep(&rest, "\n"));) {
		if (!in_comment && (*text == '{' || *text == '}'))
			function = *text == '{' && !strchr(text, '}') ?
					   file->nr_lines + 1 :
					   0;
		file->lines = reallocate(file->lines, ++file->nr_lines + 1,
					 sizeof(*file->lines));
		file->lines[file->nr_lines] = (struct source_line){
			.text = text,
			.has_words = has_words(text, &in_comment),
			.is_in_function = function && *text != '#',
			.function = function,
		};
	}
}

/* @text is "a/PATH" or "b/PATH", perhaps in quotes, and then a tab and a date. */
static const char *path_of(const char *text)
{
	text = strchr(text, '/') + 1;
	return format("%.*s", (int)strcspn(text, "\t\""), text);
}

/* Reads the hunk that starts with @header, "@@ -OLD,COUNT +NEW,COUNT @@". */
static void read_hunk(struct changed_file *file, enum side side,
		      const char *header, char **rest)
{
	const char ours = side == SIDE_AFTER ? '+' : '-';
	const char theirs = side == SIDE_AFTER ? '-' : '+';
	char *end;
	unsigned long number = strtoul(strchr(header, ours) + 1, &end, 10);
	char previous = ' ';

	/* Each line of a hunk starts with a sign, and what follows it does not. */
	while (*rest && **rest && strchr(" +-\\", **rest)) {
		const char *text = strsep(rest, "\n");
		const char before = previous;

		previous = *text;
		if (*text == theirs || *text == '\\')
			continue;
		if (number <= file->nr_lines) {
			file->lines[number].is_added = *text == ours;
			file->lines[number].follows_deletion = *text != ours &&
							       before == theirs;
		}
		number++;
	}
}

struct changed_file *changed_files_read(const char *series, enum side side,
					unsigned int *nr_files)
{
	char *rest = changes_text(series);
	struct changed_file *files = NULL, *file = NULL;
	const char *previous = "";

	*nr_files = 0;
	for (const char *text; (text = strsep(&rest, "\n")); previous = text) {
		if (file && !strncmp(text, "@@ -", strlen("@@ -")))
			read_hunk(file, side, text, &rest);
		if (strncmp(text, "+++ ", strlen("+++ ")) != 0)
			continue;
		files = reallocate(files, *nr_files + 1, sizeof(*files));
		file = &files[(*nr_files)++];
		*file = (struct changed_file){
			.path = path_of(
				strcmp(text, "+++ /dev/null") ? text : previous)
		};
		read_lines(file, changed_file_text(series, side, file->path));
	}
	return files;
}
