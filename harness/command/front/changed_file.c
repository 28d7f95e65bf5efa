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

/* In the kernel's style, the braces of a function are in the first column. */
static void read_lines(struct changed_file *file, const char *stage)
{
	char *rest =
		read_if_present(format("%s/overlay/%s", stage, file->path)) ?:
			read_if_present(format("%s/%s", stage, file->path));
	bool in_comment = false, in_function = false;

	for (const char *text; (text = strsep(&rest, "\n"));) {
		if (!in_comment && (*text == '{' || *text == '}'))
			in_function = *text == '{' && !strchr(text, '}');
		file->lines = reallocate(file->lines, ++file->nr_lines + 1,
					 sizeof(*file->lines));
		file->lines[file->nr_lines] = (struct source_line){
			.text = text,
			.has_words = has_words(text, &in_comment),
			.is_in_function = in_function && *text != '#',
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
static void read_hunk(struct changed_file *file, const char *header,
		      char **rest)
{
	char *end;
	unsigned long number = strtoul(strchr(header, '+') + 1, &end, 10);
	unsigned long left = *end == ',' ? strtoul(end + 1, NULL, 10) : 1;
	char previous = ' ';

	for (const char *text; left && (text = strsep(rest, "\n"));
	     previous = *text) {
		if (*text == '-' || *text == '\\')
			continue;
		if (number <= file->nr_lines) {
			file->lines[number].is_added = *text == '+';
			file->lines[number].follows_deletion = *text != '+' &&
							       previous == '-';
		}
		number++;
		left--;
	}
}

struct changed_file *changed_files_read(const char *stage,
					unsigned int *nr_files)
{
	char *rest = read_if_present(format("%s/changes.diff", stage));
	struct changed_file *files = NULL, *file = NULL;
	const char *previous = "";

	*nr_files = 0;
	for (const char *text; (text = strsep(&rest, "\n")); previous = text) {
		if (file && !strncmp(text, "@@ -", strlen("@@ -")))
			read_hunk(file, text, &rest);
		if (strncmp(text, "+++ ", strlen("+++ ")) != 0)
			continue;
		files = reallocate(files, *nr_files + 1, sizeof(*files));
		file = &files[(*nr_files)++];
		*file = (struct changed_file){
			.path = path_of(
				strcmp(text, "+++ /dev/null") ? text : previous)
		};
		read_lines(file, stage);
	}
	return files;
}
