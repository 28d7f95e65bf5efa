// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/brief.h"

#include "base/text.h"
#include "report/diagram.h"

/* Mere context is not worth filling the page with. */
#define CONTEXT_LINES 24
#define MAX_TRIALS 100

static unsigned int count_lines(const struct timeline *timeline,
				const bool *chosen)
{
	struct text_buffer buffer;
	struct call_tree tree;
	unsigned int lines = 0;
	char *text;

	call_tree_of(&tree, timeline, chosen);
	diagram_print(text_buffer_open(&buffer), &tree);
	text = text_buffer_close(&buffer);
	for (const char *c = text; *c; c++)
		lines += *c == '\n';
	free(text);
	free(tree.rows);
	return lines;
}

/* A lock without its unlock would seem to be held for good. */
static void choose(const struct timeline *timeline, bool *chosen,
		   unsigned int index, bool wanted)
{
	const struct timeline_entry *partner = timeline->entries[index].partner;

	chosen[index] = wanted;
	if (partner && partner->weight > WEIGHT_NOISE)
		chosen[partner - timeline->entries] = wanted;
}

/* What is closest to the finding is tried first. */
static void add_what_fits(const struct timeline *timeline, bool *chosen,
			  enum weight weight, unsigned int room)
{
	unsigned int trials = 0;

	for (unsigned int i = timeline->nr_entries;
	     i-- && trials < MAX_TRIALS;) {
		if (timeline->entries[i].weight != weight || chosen[i])
			continue;
		trials++;
		choose(timeline, chosen, i, true);
		if (count_lines(timeline, chosen) > room)
			choose(timeline, chosen, i, false);
	}
}

void brief_tree(struct call_tree *tree, const struct timeline *timeline)
{
	bool *chosen = allocate(timeline->nr_entries + 1, sizeof(*chosen));

	for (unsigned int i = 0; i < timeline->nr_entries; i++)
		chosen[i] = timeline->entries[i].weight == WEIGHT_ESSENTIAL;
	add_what_fits(timeline, chosen, WEIGHT_CAUSE, BRIEF_LINES);
	add_what_fits(timeline, chosen, WEIGHT_ORDERING, BRIEF_LINES);
	add_what_fits(timeline, chosen, WEIGHT_CONTEXT, CONTEXT_LINES);
	call_tree_of(tree, timeline, chosen);
	free(chosen);
}
