// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/kept.h"

#include "base/text.h"

struct kept kept_copy(const struct program *program, unsigned int cost)
{
	return (struct kept){ program_pack(program), cost };
}

unsigned int kept_open(const struct kept *kept, struct program *program)
{
	program_unpack(program, kept->parts);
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
