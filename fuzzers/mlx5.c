// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/vocabulary.h"

/* User space drives mlx5's queues through memory, so the commands for that are left out. */
static const struct target_weight weights[] = {
	{ "cq", 40 },
	{ "qp", 40 },
	{ "srq", 200 },
	{ "pool", 20 },
	{ "memory", 60 },
	{ "control", 15 },
	{ "uverbs", 60 },
	{ "events", 60 },
	{ "devx", 100 },
	{ "hotplug", 60 },
	{ "user_queues", 20 },
	{ "user_queries", 15 },
	{ "user_memory", 10 },
	{ "user_xrc", 20 },
	{ "user_datagrams", 10 },
	{ "user_mmap", 10 },
	{ "user_poll", 10 },
	{ "restrack", 20 },
	{ "user_post_send", 0 },
	{ "user_post_recv", 0 },
	{ "user_post_rdma", 0 },
	{ "user_post_srq_recv", 0 },
	{ "user_post_datagram", 0 },
	{ "user_poll_cq", 0 },
	{ "user_arm_cq", 0 },
	{ "user_bind_mw", 0 },
	{ NULL, 0 },
};

DEFINE_TARGET(
	mlx5, .help = "mlx5_core and mlx5_ib, over a model of the firmware",
	.weights = weights, .subsystems = "mlx5",
	.device = "provider=mlx5 cpus",
	.faults =
		"kmalloc copy_to_user copy_from_user get_unused_fd pin_pages "
		"create_cq modify_cq destroy_cq create_qp modify_qp destroy_qp "
		"create_srq destroy_srq alloc_pd dealloc_pd alloc_mr dereg_mr "
		"devx_create devx_destroy create_object query_object destroy_object "
		"firmware_timeout late_event repeated_event spurious_interrupt cq_overrun");
