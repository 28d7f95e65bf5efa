// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The provider rxe: a Soft-RoCE device over eth0, as "rdma link add" makes one. */
#include <linux/moduleparam.h>
#include <linux/rtnetlink.h>
#include <net/netlink.h>
#include <rdma/rdma_netlink.h>

#include "check/fault.h"
#include "check/finding.h"
#include "kernel/linux/net/netdev.h"
#include "kernel/linux/net/netlink.h"
#include "rdma/provider.h"
#include "rdma/providers/rxe/linux/library.h"
#include "rdma/providers/rxe/linux/peer.h"
#include "rdma/traffic/roce.h"
#include "run/op.h"

/* This is the least that ib_core allows. Freeing its 512 buffers is half of a run. */
#define MAD_QUEUE_SIZE 64

#define REQUEST_HEADER(command, request)                          \
	{ .nlmsg_len = sizeof(request),                           \
	  .nlmsg_type = RDMA_NL_GET_TYPE(RDMA_NL_NLDEV, command), \
	  .nlmsg_flags = NLM_F_REQUEST | NLM_F_ACK }

struct name_attribute {
	struct nlattr header;
	char text[8];
};

#define NAME_ATTRIBUTE(type, text) \
	{ { sizeof(struct name_attribute), type }, text }

static int add_link(void)
{
	static const struct {
		struct nlmsghdr header;
		struct name_attribute names[3];
	} request = {
		REQUEST_HEADER(RDMA_NLDEV_CMD_NEWLINK, request),
		{ NAME_ATTRIBUTE(RDMA_NLDEV_ATTR_DEV_NAME, "rxe0"),
		  NAME_ATTRIBUTE(RDMA_NLDEV_ATTR_LINK_TYPE, "rxe"),
		  NAME_ATTRIBUTE(RDMA_NLDEV_ATTR_NDEV_NAME, "eth0") },
	};

	return linux_netlink_request(&init_net, NETLINK_RDMA, true,
				     &request.header);
}

/* Returns the index of the device over eth0, or -1. */
static int find_device(void)
{
	struct ib_device *device = NULL;
	int index;

	rtnl_lock();
	if (linux_netdev(0))
		device = ib_device_get_by_netdev(linux_netdev(0),
						 RDMA_DRIVER_RXE);
	rtnl_unlock();
	if (!device)
		return -1;
	index = device->index;
	ib_device_put(device);
	return index;
}

static int delete_link(void)
{
	const struct {
		struct nlmsghdr header;
		struct nlattr attribute;
		s32 index;
	} request = {
		REQUEST_HEADER(RDMA_NLDEV_CMD_DELLINK, request),
		{ nla_attr_size(sizeof(u32)), RDMA_NLDEV_ATTR_DEV_INDEX },
		find_device(),
	};

	if (request.index < 0)
		return OP_SKIPPED;
	return linux_netlink_request(&init_net, NETLINK_RDMA, true,
				     &request.header);
}

static void rxe_probe(void)
{
	int ret;

	linux_set_parameter("recv_queue_size", MAD_QUEUE_SIZE);
	linux_set_parameter("send_queue_size", MAD_QUEUE_SIZE);
	roce_bring_up_netdev();
	fault_set_window(FAULTS_IN_INIT);
	ret = add_link();
	if (fault_set_window(FAULTS_NOWHERE)) {
		/* It may have registered, but some client had to do without it. */
		delete_link();
		ret = add_link();
	}
	if (ret)
		check_fail("probe-failed", NULL,
			   "with no fault, adding the link fails with %d", ret);
}

/* Traffic raises rxe's events, and there is no adapter that could make one up. */
static bool raise_no_event(enum user_event type, unsigned int nth)
{
	return false;
}

/* The nearest thing to an adapter that breaks is a link that goes down. */
static void take_link_down(void)
{
	linux_netdev_change(0, NETDEV_DO_DOWN, 0);
}

static void do_nothing(void)
{
}

static int refuse_devx(struct file *filp, const struct devx_request *request)
{
	return -EPROTONOSUPPORT;
}

DEFINE_PROVIDER(rxe, .driver_id = RDMA_DRIVER_RXE, .probe = rxe_probe,
		.remove = delete_link, .connect = peer_connect,
		.peer_sends = peer_sends, .peer_receives = peer_receives,
		.wait_idle = peer_wait_idle,
		.destroy_connected = peer_destroy_connected,
		.raise_event = raise_no_event, .fatal_error = take_link_down,
		.call_returned = do_nothing, .devx_command = refuse_devx,
		.library = &rxe_library, .prepare_udata = library_prepare_udata,
		.find_mapping = library_find_mapping);
