// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/source_text.h"

#include <limits.h>

#include "base/text.h"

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
		file->lines = reallocate(file->lines, file->nr_lines + 1,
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
		file = allocate(1, sizeof(*file));
		*file = (struct source_file){ .next = source_files,
					      .name = name };
		source_files = file;
		read_source(file);
	}
	return line && line <= file->nr_lines ? file->lines[line - 1] : NULL;
}
