// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/vocabulary.h"

static const struct target_weight weights[] = {
	{ "*", 15 },	      { "traffic", 100 },   { "qp", 50 },
	{ "memory", 50 },     { "cm", 25 },	    { "cm_connect", 60 },
	{ "hotplug", 50 },    { "netdev", 50 },	    { "cm_multicast", 0 },
	{ "neighbour", 0 },   { "devx_create", 0 }, { "devx_destroy", 0 },
	{ "devx_modify", 0 }, { "raise_event", 0 }, { NULL, 0 },
};

DEFINE_TARGET(
	siw, .help = "Soft-iWARP with traffic in flight, over TCP that fails",
	.weights = weights, .subsystems = "siw cm traffic",
	.device = "provider=siw cpus",
	.faults = "kmalloc copy_to_user copy_from_user get_unused_fd sysfs "
		  "pin_pages packet_delay tcp_reset tcp_short_write");
