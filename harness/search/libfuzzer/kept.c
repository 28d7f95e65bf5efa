// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/kept.h"

#include "base/text.h"

struct kept kept_copy(struct kept input)
{
	input.data = memcpy(allocate(input.size + 1, 1), input.data,
			    input.size);
	return input;
}

void kept_add(struct kept_list *list, struct kept input)
{
	if (list->count == list->room) {
		list->room = 2 * list->room + 1;
		list->items = reallocate(list->items, list->room,
					 sizeof(*list->items));
	}
	list->items[list->count++] = kept_copy(input);
}
