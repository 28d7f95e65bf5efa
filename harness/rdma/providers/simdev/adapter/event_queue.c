// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Event queues, one for each interrupt vector. */
#include "rdma/providers/simdev/adapter/hardware.h"
#include "kernel/irq.h"

struct queued_event {
	struct queued_event *next;
	enum hw_event_type type;
	const struct hw_object *object;
};

static struct event_queue {
	struct queued_event *oldest, *newest;
} queues[SIM_MAX_CPUS];

/* The driver has taken these from the adapter, and has yet to deliver them. */
static struct {
	struct deferred_event {
		struct deferred_event *next;
		struct hw_event event;
	} *oldest, *newest;
	/* This stays set until the last one has been delivered. */
	bool busy;
} deferred;

static bool stopped;

static const struct {
	const char *name;
	enum hw_kind about;
} event_types[] = {
	[HW_EVENT_COMPLETION] = { "completion", HW_CQ },
	[HW_EVENT_CQ_ERROR] = { "CQ error", HW_CQ },
	[HW_EVENT_QP_FATAL] = { "QP error", HW_QP },
	[HW_EVENT_LAST_WQE] = { "last WQE", HW_QP },
	[HW_EVENT_SRQ_LIMIT] = { "SRQ limit", HW_SRQ },
	[HW_EVENT_DEVICE_FATAL] = { "fatal error", NR_HW_KINDS },
};

void hw_raise_event(enum hw_event_type type, const struct hw_object *object)
{
	unsigned int vector = type == HW_EVENT_COMPLETION ?
				      object->attr.vector :
				      HW_ASYNC_VECTOR;
	struct event_queue *queue = &queues[vector];
	struct queued_event *event;

	if (stopped || (object && object->unannounced))
		return;
	event = sim_scratch(sizeof(*event));
	event->type = type;
	event->object = object;
	if (queue->oldest)
		queue->newest->next = event;
	else
		queue->oldest = event;
	queue->newest = event;
	trace_note(object ? object->attr.owner : NULL, "raises a %s event",
		   event_types[type].name);
	kernel_raise_irq(vector);
}

void hw_stop_events(void)
{
	stopped = true;
}

bool adapter_next_event(unsigned int vector, struct hw_event *event)
{
	struct event_queue *queue = &queues[vector];
	const struct queued_event *oldest = queue->oldest;

	if (!oldest)
		return false;
	queue->oldest = oldest->next;
	event->type = oldest->type;
	event->number = 0;
	if (oldest->object) {
		event->number = oldest->object->number;
		sim_acquire(oldest->object);
		if (oldest->object->cq.cause)
			sim_acquire(oldest->object->cq.cause);
	}
	return true;
}

bool adapter_defer_event(const struct hw_event *event)
{
	struct deferred_event *entry;

	if (event->type == HW_EVENT_DEVICE_FATAL)
		return false;
	if (!deferred.busy && !sim_choose_elsewhere(POINT_ASYNC_EVENT)) {
		sim_acquire(&deferred.busy);
		return false;
	}
	entry = sim_scratch(sizeof(*entry));
	entry->event = *event;
	if (deferred.oldest)
		deferred.newest->next = entry;
	else
		deferred.oldest = entry;
	deferred.newest = entry;
	deferred.busy = true;
	sim_release(&deferred);
	return true;
}

bool adapter_next_deferred_event(struct hw_event *event)
{
	deferred.busy = deferred.oldest;
	if (!deferred.busy) {
		sim_release(&deferred.busy);
		return false;
	}
	*event = deferred.oldest->event;
	deferred.oldest = deferred.oldest->next;
	sim_acquire(&deferred);
	return true;
}

static bool user_can_reach(const struct hw_object *object, enum hw_kind kind)
{
	return object->attr.kind == kind && object->attr.user &&
	       !object->unannounced && !object->cq.disabled;
}

bool adapter_user_event(enum hw_event_type type, unsigned int nth)
{
	enum hw_kind kind = event_types[type].about;
	const struct hw_object *object;
	unsigned int count = 0;

	hw_for_each_live(object)
		count += user_can_reach(object, kind);
	if (!count)
		return false;
	/* The list starts with the newest. */
	count -= nth % count;
	hw_for_each_live(object)
		if (user_can_reach(object, kind) && !--count)
			hw_raise_event(type, object);
	return true;
}
