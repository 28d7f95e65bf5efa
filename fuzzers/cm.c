// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/vocabulary.h"

static const struct target_weight weights[] = {
	{ "cm", 100 },	    { "cm_connect", 100 }, { "cm_multicast", 100 },
	{ "cm_file", 100 }, { "neighbour", 100 },  { "unplug", 500 },
	{ "netdev", 200 },  { "rdma_link", 100 },  { "exit", 200 },
	{ NULL, 0 },
};

DEFINE_TARGET(
	cm,
	.help = "the connection managers, from the kernel and from user space",
	.weights = weights, .subsystems = "cm rxe siw traffic",
	.device = "provider=rxe provider=siw cpus",
	.faults = "kmalloc copy_to_user copy_from_user get_unused_fd "
		  "packet_loss packet_delay packet_duplicate "
		  "tcp_reset tcp_short_write");
