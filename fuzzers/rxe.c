// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/vocabulary.h"

static const struct target_weight weights[] = {
	{ "*", 12 },	       { "traffic", 100 },   { "hotplug", 40 },
	{ "netdev", 50 },      { "rdma_link", 25 },  { "devx_create", 0 },
	{ "devx_destroy", 0 }, { "devx_modify", 0 }, { "raise_event", 0 },
	{ NULL, 0 },
};

DEFINE_TARGET(
	rxe,
	.help = "Soft-RoCE with traffic in flight, over a network that fails",
	.weights = weights, .subsystems = "rxe traffic",
	.device = "provider=rxe cpus",
	.faults =
		"kmalloc copy_to_user copy_from_user get_unused_fd sysfs pin_pages "
		"packet_loss packet_delay packet_duplicate");
