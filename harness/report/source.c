// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define STATEMENT_MAX_LINES 3

struct source_file {
	struct source_file *next;
	const char *name;
	char **lines;
	unsigned int nr_lines;
};

static const char *source_root = ".";
static struct source_file *source_files;

void source_set_root(const char *root)
{
	source_root = root;
}

static void read_source(struct source_file *file)
{
	char path[PATH_MAX], *line = NULL;
	size_t size;
	FILE *in;

	snprintf(path, sizeof(path), "%s/%s", source_root, file->name);
	in = fopen(file->name[0] == '/' ? file->name : path, "re");
	if (!in)
		return;
	for (; getline(&line, &size, in) >= 0; line = NULL) {
		line[strcspn(line, "\r\n")] = '\0';
		file->lines = report_grow(file->lines, file->nr_lines,
					  sizeof(*file->lines));
		file->lines[file->nr_lines++] = line;
	}
	free(line);
	fclose(in);
}

const char *source_line(const char *name, unsigned int line)
{
	struct source_file *file = source_files;

	while (file && strcmp(file->name, name) != 0)
		file = file->next;
	if (!file) {
		file = report_calloc(1, sizeof(*file));
		*file = (struct source_file){ .next = source_files,
					      .name = name };
		source_files = file;
		read_source(file);
	}
	return line && line <= file->nr_lines ? file->lines[line - 1] : NULL;
}

/* Appends @line with single spaces, and returns how many "(" it left open. */
static int append_code(struct phrase *statement, const char *line)
{
	size_t length = strlen(statement->text);
	bool gap = length && statement->text[length - 1] != '(';
	int open = 0;

	for (; *line && length + 2 < sizeof(statement->text); line++) {
		if (isspace((unsigned char)*line)) {
			gap = length && statement->text[length - 1] != '(';
			continue;
		}
		if (gap)
			statement->text[length++] = ' ';
		gap = false;
		statement->text[length++] = *line;
		open += (*line == '(') - (*line == ')');
	}
	statement->text[length] = '\0';
	return open;
}

struct phrase source_statement(const struct frame *frame)
{
	struct phrase statement = { "" };
	size_t length;
	int open = 0;

	for (unsigned int i = 0; i < STATEMENT_MAX_LINES; i++) {
		const char *line = source_line(frame->file, frame->line + i);

		if (!line)
			break;
		open += append_code(&statement, line);
		if (open <= 0)
			break;
	}

	length = strlen(statement.text);
	while (length && strchr(";{ ", statement.text[length - 1]))
		statement.text[--length] = '\0';
	return statement;
}
