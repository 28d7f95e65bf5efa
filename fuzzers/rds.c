// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/vocabulary.h"

static const struct target_weight weights[] = {
	{ "rds", 100 },
	{ "unplug", 100 },
	{ "netdev", 30 },
	{ NULL, 0 },
};

DEFINE_TARGET(rds, .help = "RDS sockets and their IB transport, over Soft-RoCE",
	      .weights = weights, .subsystems = "rds cm rxe traffic",
	      .device = "provider=rxe cpus",
	      .faults = "kmalloc copy_to_user copy_from_user pin_pages "
			"packet_loss packet_delay packet_duplicate");
