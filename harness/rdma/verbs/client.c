// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The client, its protection domains and its memory regions. */
#include "check/finding.h"
#include "rdma/verbs/client.h"
#include "run/world.h"
#include "sim/sim.h"
#include "sim/trace.h"

const struct object_type pd_type = {
	.prefix = "pd",
	.help = "a kernel protection domain",
};
const struct object_type mr_type = {
	.prefix = "mr",
	.help = "a kernel memory region",
};

static struct ib_pd *own_pd;
static struct ib_event_handler event_handler;

static void device_event(struct ib_event_handler *handler,
			 struct ib_event *event)
{
	trace_note(event->device, "the client hears of event %d", event->event);
}

/*
 * The client serves one device at a time, and declines others. The operations
 * know nothing of this, so it takes no scheduling point and races with nothing.
 */
static __attribute__((no_sanitize("thread"))) bool set_serving(bool serves)
{
	static bool serving;
	const bool changes = serving != serves;

	sim_acquire(&serving);
	serving = serves;
	sim_release(&serving);
	return changes;
}

static int client_add(struct ib_device *device)
{
	if (!set_serving(true))
		return -EOPNOTSUPP;
	own_pd = ib_alloc_pd(device, 0);
	if (IS_ERR(own_pd)) {
		const int ret = PTR_ERR(own_pd);

		set_serving(false);
		return ret;
	}
	INIT_IB_EVENT_HANDLER(&event_handler, device, device_event);
	ib_register_event_handler(&event_handler);
	return 0;
}

static void client_remove(struct ib_device *device, void *client_data)
{
	world_destroy_objects();
	ib_unregister_event_handler(&event_handler);
	ib_dealloc_pd(own_pd);
	set_serving(false);
}

static struct ib_client client = {
	.name = "cqfuzz",
	.add = client_add,
	.remove = client_remove,
};

static void client_load(void)
{
	WARN_ON(ib_register_client(&client));
}
DEFINE_WORLD_HOOK(STAGE_LOAD, client_load);

static void client_unload(void)
{
	ib_unregister_client(&client);
}
DEFINE_WORLD_HOOK(STAGE_UNLOAD, client_unload);

static struct ib_pd *common_pd(struct op_call *call)
{
	if (!op_enter(call))
		return NULL;
	if (IS_ERR_OR_NULL(own_pd))
		check_fail("probe-failed", NULL,
			   "the client did not get the device and a PD (%ld)",
			   PTR_ERR(own_pd));
	return own_pd;
}

struct ib_pd *client_own_pd(struct op_call *call)
{
	return common_pd(call);
}

struct ib_device *client_device(struct op_call *call)
{
	struct ib_pd *pd = common_pd(call);

	return pd ? pd->device : NULL;
}

struct ib_pd *client_pd(struct op_call *call, unsigned int arg)
{
	if (op_has(call, arg))
		return op_share(call, arg);
	return common_pd(call);
}

static int destroy_pd(void *pd)
{
	return ib_dealloc_pd_user(pd, NULL);
}

static int run_alloc_pd(struct op_call *call)
{
	struct ib_device *device = client_device(call);
	struct ib_pd *pd;

	if (!device)
		return OP_SKIPPED;
	pd = ib_alloc_pd(device, 0);
	if (IS_ERR(pd))
		return PTR_ERR(pd);
	op_name(call, pd);
	op_make(call, pd, destroy_pd);
	return 0;
}
DEFINE_OP(alloc_pd, .help = "ib_alloc_pd()", .group = "memory", .weight = 3,
	  .makes = &pd_type, .faults = "kmalloc alloc_pd", .run = run_alloc_pd);

DEFINE_OP(dealloc_pd, .help = "ib_dealloc_pd()", .group = "memory", .weight = 3,
	  .destroys = true, .args = { OBJECT_ARG(pd, pd_type) },
	  .faults = "dealloc_pd", .run = op_destroy);

static int destroy_mr(void *mr)
{
	return ib_dereg_mr(mr);
}

static int run_alloc_mr(struct op_call *call)
{
	struct ib_pd *pd = client_pd(call, 0);
	struct ib_mr *mr;

	if (!pd)
		return OP_SKIPPED;
	mr = ib_alloc_mr(pd, IB_MR_TYPE_MEM_REG, 1);
	if (IS_ERR(mr))
		return PTR_ERR(mr);
	op_name(call, mr);
	op_make(call, mr, destroy_mr);
	return 0;
}
DEFINE_OP(alloc_mr, .help = "ib_alloc_mr()", .group = "memory", .weight = 2,
	  .makes = &mr_type, .args = { OPTIONAL_ARG(pd, pd_type) },
	  .faults = "kmalloc alloc_mr", .run = run_alloc_mr);

DEFINE_OP(dereg_mr, .help = "ib_dereg_mr()", .group = "memory", .weight = 2,
	  .destroys = true, .args = { OBJECT_ARG(mr, mr_type) },
	  .faults = "dereg_mr", .run = op_destroy);
