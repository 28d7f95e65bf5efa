// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/focus.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <unistd.h>

#include "base/files.h"
#include "check/symbols.h"
#include "search/focus_file.h"

#define TREE_PREFIX "linux/"

/* The compiler gives each block a row here, and a counter with the same index. */
struct table_row {
	uintptr_t address;
	uintptr_t starts_function;
};

extern const struct table_row __start___sancov_pcs[] __attribute__((weak));
extern const struct table_row __stop___sancov_pcs[] __attribute__((weak));

struct focus focus;

static struct range {
	unsigned int first, last;
	const char *path;
} *ranges;
static unsigned int nr_ranges;
static bool has_header;

static void read_line(char *line)
{
	if (!strncmp(line, FOCUS_LINES, strlen(FOCUS_LINES))) {
		struct range range;

		range.first = strtoul(line + strlen(FOCUS_LINES), &line, 10);
		range.last = strtoul(line, &line, 10);
		range.path = line + 1;
		has_header |= !fnmatch("*.h", range.path, 0);
		ranges = reallocate(ranges, nr_ranges + 1, sizeof(*ranges));
		ranges[nr_ranges++] = range;
	} else if (!strncmp(line, FOCUS_TARGET, strlen(FOCUS_TARGET)) &&
		   focus.nr_targets < FOCUS_MAX_TARGETS) {
		focus.targets[focus.nr_targets++] =
			vocabulary_target(line + strlen(FOCUS_TARGET));
	}
}

enum closeness {
	IN_OTHER_FILE,
	IN_CHANGED_FILE,
	IN_CHANGED_FUNCTION,
};

static enum closeness closeness_of(uintptr_t address)
{
	const struct call_stack stack = { .depth = 1, .pcs = { address } };
	struct frame frames[SYMBOLS_MAX_FRAMES];
	enum closeness closest = IN_OTHER_FILE;

	for (unsigned int i = symbols_expand(&stack, frames); i--;) {
		const char *path = frames[i].file;

		if (!strncmp(path, TREE_PREFIX, strlen(TREE_PREFIX)))
			path += strlen(TREE_PREFIX);
		for (const struct range *range = ranges;
		     range < ranges + nr_ranges; range++) {
			if (strcmp(range->path, path) != 0)
				continue;
			if (frames[i].line >= range->first &&
			    frames[i].line <= range->last)
				return IN_CHANGED_FUNCTION;
			closest = IN_CHANGED_FILE;
		}
	}
	return closest;
}

/* Not every block has a row, so one reaches as far as the next that has. */
static uintptr_t end_of(uintptr_t start)
{
	uintptr_t end = UINTPTR_MAX;

	for (const struct table_row *row = __start___sancov_pcs;
	     row != __stop___sancov_pcs; row++)
		if (row->address > start && row->address < end)
			end = row->address;
	return end == UINTPTR_MAX ? start + 1 : end;
}

static void add_block(const struct table_row *row)
{
	focus.blocks = reallocate(focus.blocks, focus.nr_blocks + 1,
				  sizeof(*focus.blocks));
	focus.blocks[focus.nr_blocks++] = (struct focus_block){
		.start = row->address,
		.end = end_of(row->address),
		.edge = row - __start___sancov_pcs,
	};
}

static int compare_blocks(const void *a, const void *b)
{
	const struct focus_block *one = a, *other = b;

	return (one->start > other->start) - (one->start < other->start);
}

/* Asking the symbolizer is slow, so most functions are judged by their entry. */
static void find_blocks(void)
{
	enum closeness function = IN_OTHER_FILE;

	for (const struct table_row *row = __start___sancov_pcs;
	     row != __stop___sancov_pcs; row++) {
		if (row->starts_function)
			function = closeness_of(row->address);
		if (function == IN_CHANGED_FUNCTION ||
		    ((function == IN_CHANGED_FILE || has_header) &&
		     closeness_of(row->address) == IN_CHANGED_FUNCTION))
			add_block(row);
	}
	if (focus.nr_blocks)
		qsort(focus.blocks, focus.nr_blocks, sizeof(*focus.blocks),
		      compare_blocks);
}

void focus_load(const char *path)
{
	const int fd = open(path, O_RDONLY | O_CLOEXEC);
	/* The ranges point into this text. */
	static char *text;

	if (fd < 0)
		die_errno("cannot read %s", path);
	text = read_whole(fd);
	close(fd);
	for (char *rest = text; rest;)
		read_line(strsep(&rest, "\n"));
	if (nr_ranges)
		find_blocks();
}

static int compare_address(const void *address, const void *block)
{
	const struct focus_block *candidate = block;
	const uintptr_t wanted = *(const uintptr_t *)address;

	return (wanted >= candidate->end) - (wanted < candidate->start);
}

bool focus_has_address(uintptr_t address)
{
	return focus.nr_blocks &&
	       bsearch(&address, focus.blocks, focus.nr_blocks,
		       sizeof(*focus.blocks), compare_address);
}

bool focus_has_target(const struct target *target)
{
	for (unsigned int i = 0; target && i < focus.nr_targets; i++)
		if (focus.targets[i] == target)
			return true;
	return false;
}
