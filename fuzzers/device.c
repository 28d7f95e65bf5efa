// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/vocabulary.h"

static const struct target_weight weights[] = {
	{ "*", 30 },	    { "uverbs", 40 },	{ "device", 200 },
	{ "netlink", 200 }, { "hotplug", 200 }, { NULL, 0 },
};

DEFINE_TARGET(
	device,
	.help = "registering, renaming, moving and querying devices that are in use",
	.weights = weights);
