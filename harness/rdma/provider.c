// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Picks a run's provider, and has the operations that act on the whole device. */
#include "rdma/provider.h"

#include <linux/string.h>

#include "rdma/user_audit.h"
#include "check/finding.h"
#include "run/op.h"
#include "run/world.h"
#include "sim/sim.h"

extern const struct provider *const __start_cqfuzz_providers[];
extern const struct provider *const __stop_cqfuzz_providers[];

/* The first is the default, so that programs which name none keep their meaning. */
static const char *const provider_names[] = { "simdev", "rxe", "siw", "mlx5",
					      NULL };
static const char *const provider_subsystems[] = { "", "rxe traffic",
						   "siw cm traffic", "mlx5" };

DEFINE_DEVICE_OPTION(provider, "the driver, and what lies under it",
		     .kind = ARG_CHOICE, .choices = provider_names,
		     .subsystems = provider_subsystems);

static const struct provider *chosen;

const struct provider *provider(void)
{
	return chosen;
}

static void probe_device(void)
{
	const char *name = provider_names[world_option(&provider_option)];

	for (const struct provider *const *each = __start_cqfuzz_providers;
	     each != __stop_cqfuzz_providers; each++)
		if (!strcmp((*each)->name, name))
			chosen = *each;
	if (!chosen)
		check_fail(FINDING_HARNESS_GAP, NULL,
			   "this build lacks the provider %s", name);
	chosen->probe();
}
DEFINE_WORLD_HOOK(STAGE_PROBE, probe_device);

static void end_call(void)
{
	chosen->call_returned();
}
DEFINE_WORLD_HOOK(STAGE_OP_END, end_call);

static void remove_device(void)
{
	chosen->remove();
}
DEFINE_WORLD_HOOK(STAGE_REMOVE, remove_device);

static int run_unplug(struct op_call *call)
{
	const uint64_t began = sim_now();
	int ret = chosen->remove();

	if (!ret)
		user_audit_device_removed(began);
	return ret;
}
DEFINE_OP(unplug, .help = "remove the device under its users",
	  .group = "hotplug", .weight = 2, .tears_down = true,
	  .faults = "dealloc_pd destroy_cq destroy_qp destroy_srq dereg_mr "
		    "dealloc_mw devx_destroy destroy_object",
	  .run = run_unplug);

static int run_fatal_error(struct op_call *call)
{
	chosen->fatal_error();
	return 0;
}
DEFINE_OP(fatal_error,
	  .help = "the adapter breaks: its QPs flush, and it creates no more",
	  .group = "hotplug", .weight = 1, .run = run_fatal_error);
