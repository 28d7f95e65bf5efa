// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/distil.h"

#include "base/files.h"
#include "base/text.h"
#include "program/edit.h"
#include "program/parse.h"
#include "program/print.h"
#include "search/libfuzzer/edges.h"

static bool (*run)(const struct program *program);
static struct program best, candidate;

static bool reaches(const struct program *program, size_t edge)
{
	edges_forget();
	return program->nr_ops && run(program) && edges_has(edge);
}

static void try_candidate(size_t edge)
{
	if (reaches(&candidate, edge))
		program_copy(&best, &candidate);
}

static void try_without_ops(size_t edge, unsigned int first, unsigned int end)
{
	program_copy(&candidate, &best);
	program_remove_ops(&candidate, first, end);
	program_remove_empty_tasks(&candidate);
	try_candidate(edge);
}

/* Arguments and device options stay as they are, so that the seeds vary in them. */
static void cut_down(size_t edge)
{
	for (unsigned int i = best.nr_faults; i--;) {
		program_copy(&candidate, &best);
		program_remove_fault(&candidate, i);
		try_candidate(edge);
	}
	if (best.schedule.strategy || best.schedule.nr_switches) {
		program_copy(&candidate, &best);
		schedule_init(&candidate.schedule);
		try_candidate(edge);
	}
	for (unsigned int size = 4; size; size /= 4)
		for (unsigned int end = best.nr_ops; end >= size; end -= size)
			if (end <= best.nr_ops)
				try_without_ops(edge, end - size, end);
	program_relabel(&best);
}

static void save(const struct program *program, const char *folder)
{
	static char text[PROGRAM_MAX_BYTES];
	static unsigned int count;

	program_print(program, NULL, text, sizeof(text));
	file_write(format("%s/%u", folder, ++count), text);
}

void distil(const struct program *program, const char *folder,
	    bool (*runs_clean)(const struct program *program))
{
	static bool *covered, *wanted;
	const size_t count = edges_count();

	if (!covered) {
		covered = allocate(count + 1, sizeof(*covered));
		wanted = allocate(count + 1, sizeof(*wanted));
	}
	run = runs_clean;
	/* The first run may have to boot, and the edges of that say nothing of it. */
	if (!run(program))
		return;
	edges_forget();
	run(program);
	for (size_t edge = 0; edge < count; edge++)
		wanted[edge] = edges_has(edge);
	for (size_t edge = 0; edge < count; edge++) {
		if (!wanted[edge] || covered[edge])
			continue;
		program_copy(&best, program);
		cut_down(edge);
		reaches(&best, edge);
		for (size_t each = 0; each < count; each++)
			covered[each] |= edges_has(each);
		save(&best, folder);
	}
	edges_forget();
}
