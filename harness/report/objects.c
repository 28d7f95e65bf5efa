// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/objects.h"

struct object *objects_find(const struct objects *objects, uintptr_t address)
{
	unsigned int low = 0, high = objects->count;
	const struct trace_event *block;

	/* No block is reused within a run, and each lies after the one before. */
	while (low < high) {
		const unsigned int middle = (low + high) / 2;

		if (objects->all[middle].allocated->object <= address)
			low = middle + 1;
		else
			high = middle;
	}
	if (!low)
		return NULL;
	block = objects->all[low - 1].allocated;
	return address == block->object || address - block->object <
						   (uintptr_t)block->value ?
		       &objects->all[low - 1] :
		       NULL;
}

static void observe(struct objects *objects, const struct trace_event *event)
{
	struct object *object;

	if (event->kind == TRACE_ALLOC) {
		objects->all = report_grow(objects->all, objects->count,
					   sizeof(*objects->all));
		objects->all[objects->count++] =
			(struct object){ .allocated = event };
		return;
	}
	if (event->kind != TRACE_FREE && event->kind != TRACE_NAME)
		return;

	object = objects_find(objects, event->object);
	if (object && event->kind == TRACE_NAME)
		object->name = event->text;
	else if (object && !object->freed)
		object->freed = event;
}

void objects_gather(struct objects *objects, const struct run_result *result)
{
	*objects = (struct objects){ 0 };
	for (unsigned int i = 0; i < result->nr_events; i++)
		observe(objects, &result->events[i]);
}

bool objects_belong_together(const struct object *a, const struct object *b)
{
	return a && b &&
	       (a == b ||
		(a->allocated->when.at.actor != ACTOR_INIT &&
		 anchor_equal(a->allocated->when.at, b->allocated->when.at)));
}

struct phrase object_label(const struct objects *objects,
			   const struct object *object)
{
	if (object->name)
		return phrase("%s", object->name);
	return phrase("#%td", object - objects->all + 1);
}
