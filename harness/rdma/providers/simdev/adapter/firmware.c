// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Firmware objects, what pins them, and the driver's contract about them. */
#include <linux/errno.h>

#include "rdma/providers/simdev/adapter/hardware.h"
#include "check/finding.h"
#include "check/heap.h"
#include "check/leaks.h"
#include "check/remains.h"

struct hw_object *hw_newest;

static unsigned int nr_created[NR_HW_KINDS];
static unsigned int nr_unannounced;
static bool broken;

const char *hw_kind_name(enum hw_kind kind)
{
	static const char *const names[NR_HW_KINDS] = {
		[HW_CONTEXT] = "user context",
		[HW_PD] = "PD",
		[HW_CQ] = "CQ",
		[HW_QP] = "QP",
		[HW_SRQ] = "SRQ",
		[HW_MR] = "MR",
		[HW_MW] = "memory window",
		[HW_DEVX] = "devx object",
		[HW_AH] = "address handle",
		[HW_XRCD] = "XRC domain",
		[HW_WQ] = "work queue",
		[HW_WQ_TABLE] = "indirection table",
		[HW_FLOW] = "flow",
		[HW_COUNTERS] = "set of counters",
		[HW_DM] = "block of device memory",
		[HW_DMA_HANDLE] = "DMA handle",
		[HW_COMPLETION_COUNTER] = "completion counter",
	};

	return names[kind];
}

bool hw_is_broken(void)
{
	return broken;
}

void hw_check_live(const struct hw_object *object)
{
	if (object->destroyed)
		check_fail_with("hw-use-after-destroy", object->attr.owner,
				"destroyed by", &object->last_change,
				"call on a hardware %s that is destroyed",
				hw_kind_name(object->attr.kind));
}

void hw_access(enum sim_point point, const struct hw_object *object)
{
	sim_point(point, object);
	hw_check_live(object);
	if (point == POINT_COMMAND)
		hw_release_jobs();
}

unsigned int adapter_number(const struct hw_object *object)
{
	return object->number;
}

void adapter_command(const struct hw_object *object)
{
	hw_access(POINT_COMMAND, object);
}

void adapter_refer_to(const struct hw_object *object)
{
	hw_check_live(object);
}

void adapter_change_pd(struct hw_object *mr, struct hw_object *pd)
{
	hw_access(POINT_COMMAND, mr);
	hw_check_live(pd);
	mr->attr.pd = pd;
}

static void check_parents_live(const struct hw_attr *attr)
{
	const struct hw_object *const parents[] = { attr->pd, attr->send_cq,
						    attr->recv_cq, attr->srq };

	for (unsigned int i = 0; i < COUNT_OF(parents); i++)
		if (parents[i])
			hw_check_live(parents[i]);
	for (unsigned int i = 0; i < HW_MAX_PARENTS; i++)
		if (attr->others[i])
			hw_check_live(attr->others[i]);
}

int adapter_create(const struct hw_attr *attr, struct hw_object **object)
{
	struct hw_object *made;

	sim_point(POINT_COMMAND, attr->pd);
	check_parents_live(attr);
	if (broken)
		return -EIO;
	if (nr_created[attr->kind] == HW_MAX_OBJECTS - 1)
		return -ENOSPC;

	made = sim_scratch(sizeof(*made));
	made->attr = *attr;
	made->number = ++nr_created[attr->kind];
	made->unannounced = attr->user;
	nr_unannounced += attr->user;
	moment_capture(&made->last_change);
	hw_init_queues(made);
	hw_init_cq(made);
	made->older = hw_newest;
	hw_newest = made;
	remains_add((uintptr_t)hw_kind_name(attr->kind));
	*object = made;
	return 0;
}

void adapter_call_returned(void)
{
	for (struct hw_object *object = hw_newest; nr_unannounced && object;
	     object = object->older) {
		if (!object->unannounced ||
		    object->last_change.at.actor != sim_self())
			continue;
		object->unannounced = false;
		nr_unannounced--;
		sim_release(object);
	}
}

/* The kernel knows of this kind of dependency, and has to keep count of it. */
static bool was_made_on(const struct hw_object *child,
			const struct hw_object *parent)
{
	const struct hw_attr *attr = &child->attr;

	for (unsigned int i = 0; i < HW_MAX_PARENTS; i++)
		if (attr->others[i] == parent)
			return true;
	return attr->pd == parent || attr->send_cq == parent ||
	       attr->recv_cq == parent || attr->srq == parent;
}

static bool needs(const struct hw_object *child, const struct hw_object *parent)
{
	for (unsigned int i = 0; i < HW_MAX_PARENTS; i++)
		if (child->needs[i] == parent)
			return true;
	return false;
}

void hw_check_childless(const struct hw_object *parent)
{
	const struct hw_object *child;

	hw_for_each_live(child)
		if (was_made_on(child, parent))
			check_fail_with("parent-before-child",
					parent->attr.owner, "child made by",
					&child->last_change,
					"a %s is destroyed while a %s uses it",
					hw_kind_name(parent->attr.kind),
					hw_kind_name(child->attr.kind));
}

int adapter_destroy(struct hw_object *object)
{
	const struct hw_object *child;

	hw_access(POINT_COMMAND, object);
	hw_check_childless(object);
	hw_for_each_live(child) {
		if (!needs(child, object))
			continue;
		trace_note(object->attr.owner,
			   "firmware refuses: a %s needs it",
			   hw_kind_name(child->attr.kind));
		return -EBUSY;
	}

	object->destroyed = true;
	remains_remove((uintptr_t)hw_kind_name(object->attr.kind));
	moment_capture(&object->last_change);
	trace_note(object->attr.owner, "hardware %s %u destroyed",
		   hw_kind_name(object->attr.kind), object->number);
	return 0;
}

/* Marks all that the marked objects pin, however indirectly. */
static void mark_pinned(void)
{
	struct hw_object *child, *parent;
	bool grew;

	do {
		grew = false;
		hw_for_each_live(child) {
			if (!child->marked)
				continue;
			hw_for_each_live(parent) {
				if (parent->marked ||
				    !(needs(child, parent) ||
				      was_made_on(child, parent)))
					continue;
				parent->marked = true;
				grew = true;
			}
		}
	} while (grew);
}

static bool pins(const struct hw_object *child, const struct hw_object *parent)
{
	struct hw_object *object;

	hw_for_each_live(object)
		object->marked = object == child;
	mark_pinned();
	return parent->marked;
}

int adapter_depend(struct hw_object *child, struct hw_object *parent)
{
	hw_access(POINT_COMMAND, parent);
	hw_check_live(child);
	if (pins(parent, child))
		return -EINVAL;
	for (unsigned int i = 0; i < HW_MAX_PARENTS; i++) {
		if (!child->needs[i] || child->needs[i] == parent) {
			child->needs[i] = parent;
			return 0;
		}
	}
	return -EINVAL;
}

void adapter_excuse(struct hw_object *object)
{
	hw_check_live(object);
	object->excused = true;
}

static void mark_excused(void)
{
	struct hw_object *object;

	hw_for_each_live(object)
		object->marked = object->excused;
	mark_pinned();
}

unsigned int adapter_excused_kinds(void)
{
	const struct hw_object *object;
	unsigned int kinds = 0;

	mark_excused();
	hw_for_each_live(object)
		if (object->marked)
			kinds |= 1U << object->attr.kind;
	return __builtin_popcount(kinds);
}

void adapter_fatal_error(void)
{
	struct hw_object *object;

	if (broken)
		return;
	broken = true;
	hw_for_each_live(object)
		if (object->attr.kind == HW_QP)
			hw_fail_qp(object);
	hw_raise_event(HW_EVENT_DEVICE_FATAL, NULL);
}

void adapter_power_off(void)
{
	hw_stop_jobs();
	hw_stop_events();
}

static void excuse_memory(const void *address)
{
	if (address && !heap_is_freed(address))
		heap_excuse(address);
}

static void check_hardware_leaks(void)
{
	const struct hw_object *object;

	mark_excused();
	hw_for_each_live(object) {
		if (!object->marked)
			check_fail_with("hw-leak", object->attr.owner,
					"created by", &object->last_change,
					"a hardware %s was never destroyed",
					hw_kind_name(object->attr.kind));
		excuse_memory(object->attr.owner);
		excuse_memory(object->attr.ring);
		/* A domain that stays also stays in the table of shared ones. */
		if (object->attr.kind == HW_XRCD)
			leaks_excuse_index_entries(object->attr.owner);
	}
}
DEFINE_FINAL_CHECK(check_hardware_leaks);
