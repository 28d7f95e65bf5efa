// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/vocabulary.h"

static const struct target_weight weights[] = {
	{ "rtrs", 100 },
	{ "unplug", 100 },
	{ "netdev", 30 },
	{ NULL, 0 },
};

DEFINE_TARGET(
	rtrs, .help = "the rtrs client and server, over Soft-RoCE",
	.weights = weights, .subsystems = "rtrs cm rxe traffic",
	.device = "provider=rxe cpus",
	.faults = "kmalloc sysfs packet_loss packet_delay packet_duplicate");
