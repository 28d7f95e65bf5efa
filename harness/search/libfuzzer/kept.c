// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/kept.h"

#include "base/text.h"

/* Each ends with a count, and then an array of which only so many items are in use. */
#define HEAD(first, array) \
	(offsetof(struct program, array) - offsetof(struct program, first))
#define PART(first, count, array)                              \
	{ offsetof(struct program, first), HEAD(first, array), \
	  offsetof(struct program, count),                     \
	  sizeof(((struct program *)NULL)->array[0]) }

static const struct part {
	size_t offset, head_size, count_offset, item_size;
} parts[] = {
	PART(target, nr_tasks, tasks),
	PART(nr_ops, nr_ops, ops),
	PART(nr_faults, nr_faults, faults),
	PART(schedule, schedule.nr_switches, schedule.switches),
};

/* @start is where the part begins, be it in a program or in a copy. */
static size_t size_of(const struct part *part, const char *start)
{
	unsigned int count;

	memcpy(&count, start + part->count_offset - part->offset,
	       sizeof(count));
	return part->head_size + count * part->item_size;
}

struct kept kept_copy(const struct program *program, unsigned int cost)
{
	static char packed[sizeof(*program)];
	char *end = packed;

	for (const struct part *part = parts; part < parts + COUNT_OF(parts);
	     part++) {
		const char *start = (const char *)program + part->offset;

		end = mempcpy(end, start, size_of(part, start));
	}
	return (struct kept){
		memcpy(allocate(end - packed, 1), packed, end - packed), cost
	};
}

unsigned int kept_open(const struct kept *kept, struct program *program)
{
	const char *start = kept->parts;

	for (const struct part *part = parts; part < parts + COUNT_OF(parts);
	     part++) {
		const size_t size = size_of(part, start);

		memcpy((char *)program + part->offset, start, size);
		start += size;
	}
	return kept->cost;
}

void kept_add(struct kept_list *list, const struct program *program,
	      unsigned int cost)
{
	if (list->count == list->room) {
		list->room = 2 * list->room + 1;
		list->items = reallocate(list->items, list->room,
					 sizeof(*list->items));
	}
	list->items[list->count++] = kept_copy(program, cost);
}
