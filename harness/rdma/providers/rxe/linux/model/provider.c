// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The provider rxe: a Soft-RoCE device over eth0, as "rdma link add" makes one. */
#include <linux/moduleparam.h>

#include "rdma/providers/rxe/linux/library.h"
#include "rdma/providers/rxe/linux/peer.h"
#include "rdma/traffic/soft_link.h"

/* This is the least that ib_core allows. Freeing its 512 buffers is half of a run. */
#define MAD_QUEUE_SIZE 64

static void rxe_probe(void)
{
	linux_set_parameter("recv_queue_size", MAD_QUEUE_SIZE);
	linux_set_parameter("send_queue_size", MAD_QUEUE_SIZE);
	soft_link_probe();
}

DEFINE_PROVIDER(rxe, .driver_id = RDMA_DRIVER_RXE, .probe = rxe_probe,
		SOFT_LINK_MEMBERS, .connect = peer_connect,
		.peer_sends = peer_sends, .peer_receives = peer_receives,
		.wait_idle = peer_wait_idle,
		.destroy_connected = peer_destroy_connected,
		.library = &rxe_library, .prepare_udata = library_prepare_udata,
		.find_mapping = library_find_mapping);
