// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Finding other people's objects by number, as the rdma tool does. */
#include "check/finding.h"
#include "rdma/verbs/client.h"
#include "rdma/compat.h"

#define RESOURCE(id, object)                                \
	{ RDMA_RESTRACK_##id, offsetof(struct object, res), \
	  offsetof(struct object, device) }

static const char *const resource_names[] = { "cq", "qp",  "pd",
					      "mr", "srq", NULL };

static const struct resource_layout {
	enum rdma_restrack_type type;
	size_t entry_offset;
	size_t device_offset;
} layouts[] = {
	RESOURCE(CQ, ib_cq), RESOURCE(QP, ib_qp),   RESOURCE(PD, ib_pd),
	RESOURCE(MR, ib_mr), RESOURCE(SRQ, ib_srq),
};

static struct ib_device *device_of(const struct rdma_restrack_entry *entry,
				   const struct resource_layout *layout)
{
	const char *object = (const char *)entry - layout->entry_offset;

	return *(struct ib_device *const *)(object + layout->device_offset);
}

static int run_lookup_resource(struct op_call *call)
{
	const struct resource_layout *layout = &layouts[op_number(call, 0)];
	struct ib_device *device = client_device(call);
	struct rdma_restrack_entry *entry;
	int count;

	if (!device)
		return OP_SKIPPED;
	entry = rdma_restrack_get_byid(device, layout->type,
				       op_number(call, 1));
	if (IS_ERR(entry))
		return PTR_ERR(entry);

	count = compat_restrack_count(device, layout->type);
	if (device_of(entry, layout) != device)
		check_fail("wrong-result", entry,
			   "a lookup finds an object that is not set up");
	rdma_restrack_put(entry);
	return count;
}
DEFINE_OP(lookup_resource,
	  .help = "rdma_restrack_get_byid(), read the object, and put it",
	  .group = "restrack", .weight = 3,
	  .args = { CHOICE_ARG(type, resource_names, 0),
		    NUMBER_ARG(id, 0, 2, 16, 0) },
	  .run = run_lookup_resource);
