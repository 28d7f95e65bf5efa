// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/debug_info.h"

#include <link.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.h"
#include "report/report.h"

/* Returns what the tool prints about this executable, for the caller to free. */
static char *dwarfdump(const char *question, const char *detail)
{
	const struct phrase self = phrase("/proc/%d/exe", getpid());
	const struct phrase versioned = phrase("llvm-dwarfdump-%d",
					       __clang_major__);
	const char *const args[] = { "llvm-dwarfdump", self.text, question,
				     detail, NULL };
	const int output = memory_file("", 0);
	posix_spawn_file_actions_t actions;
	pid_t child;
	char *text;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
	posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
	if (!posix_spawnp(&child, versioned.text, &actions, NULL,
			  (char *const *)args, environ) ||
	    !posix_spawnp(&child, args[0], &actions, NULL, (char *const *)args,
			  environ))
		waitpid(child, NULL, 0);
	posix_spawn_file_actions_destroy(&actions);
	text = read_whole(output);
	close(output);
	return text;
}

/* @text is what follows "DW_AT_", as in "name\t(\"cq\")". */
static void read_attribute(struct debug_entry *entry, char *text)
{
	const char *name = strsep(&text, "\t");
	const unsigned long number = text ? strtoul(text + 1, NULL, 0) : 0;

	if (!text)
		return;
	if (!strcmp(name, "name") && !entry->name && text[1] == '"')
		entry->name = strndup(text + 2, strcspn(text + 2, "\""));
	else if (!strcmp(name, "type"))
		entry->type_id = number;
	else if (!strcmp(name, "byte_size"))
		entry->size = number;
	else if (!strcmp(name, "data_member_location"))
		entry->offset = number;
	else if (!strcmp(name, "data_bit_offset"))
		entry->offset = number / 8;
	else if (!strcmp(name, "count"))
		entry->count = number;
	else if (!strcmp(name, "decl_file"))
		entry->is_general = strstr(text, "include/linux/");
}

/* An entry starts with "0xID:", an indentation that gives its depth, and its tag. */
static void read_entries(struct debug_info *info, char *text)
{
	*info = (struct debug_info){ 0 };
	for (char *line; (line = strsep(&text, "\n"));) {
		char *word = line + strspn(line, " ");
		char *tag = *line == '0' ? strstr(line, "DW_TAG_") : NULL;
		struct debug_entry *entry;

		if (info->count && !strncmp(word, "DW_AT_", strlen("DW_AT_")))
			read_attribute(&info->entries[info->count - 1],
				       word + strlen("DW_AT_"));
		if (!tag)
			continue;
		info->entries = report_grow(info->entries, info->count,
					    sizeof(*entry));
		entry = &info->entries[info->count++];
		*entry = (struct debug_entry){ .id = strtoul(line, NULL, 0),
					       .depth = (tag - line) / 2 };
		snprintf(entry->tag, sizeof(entry->tag), "%s",
			 tag + strlen("DW_TAG_"));
	}
}

static void ask(struct debug_info *info, const char *question,
		const char *detail)
{
	char *text = dwarfdump(question, detail);

	read_entries(info, text);
	free(text);
}

void debug_info_read(struct debug_info *info, uintptr_t pc)
{
	unsigned long unit;

	/* The loader lists the executable first, with how far it has moved it. */
	pc -= _r_debug.r_map->l_addr;
	ask(info, phrase("--lookup=0x%zx", (size_t)pc).text, NULL);
	if (!info->count)
		return;
	unit = info->entries[0].id;
	debug_info_release(info);
	ask(info, phrase("--debug-info=0x%lx", unit).text, "--show-children");
}

void debug_info_release(struct debug_info *info)
{
	for (unsigned int i = 0; i < info->count; i++)
		free(info->entries[i].name);
	free(info->entries);
}

bool debug_is(const struct debug_entry *entry, const char *tag)
{
	return entry && !strcmp(entry->tag, tag);
}

static int compare_id(const void *id, const void *entry)
{
	const unsigned long a = *(const unsigned long *)id,
			    b = ((const struct debug_entry *)entry)->id;

	return (a > b) - (a < b);
}

const struct debug_entry *debug_type(const struct debug_info *info,
				     const struct debug_entry *entry)
{
	do
		entry = bsearch(&entry->type_id, info->entries, info->count,
				sizeof(*entry), compare_id);
	while (debug_is(entry, "typedef") || debug_is(entry, "const_type") ||
	       debug_is(entry, "volatile_type"));
	return entry;
}

const struct debug_entry *debug_next(const struct debug_info *info,
				     const struct debug_entry *outer,
				     const struct debug_entry *entry)
{
	entry++;
	return entry < info->entries + info->count &&
			       entry->depth > outer->depth ?
		       entry :
		       NULL;
}

size_t debug_size(const struct debug_info *info, const struct debug_entry *type)
{
	size_t count = 1;

	for (; debug_is(type, "array_type"); type = debug_type(info, type))
		for_each_inside(dimension, info, type)
			count *= dimension->count;
	if (debug_is(type, "pointer_type"))
		return count * sizeof(void *);
	return type ? count * type->size : 0;
}
