// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/traffic/soft_link.h"

#include <linux/rtnetlink.h>
#include <net/netlink.h>
#include <rdma/rdma_netlink.h>

#include "check/fault.h"
#include "check/finding.h"
#include "kernel/linux/net/netdev.h"
#include "kernel/linux/net/netlink.h"
#include "rdma/traffic/roce.h"
#include "run/op.h"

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
	struct {
		struct nlmsghdr header;
		struct name_attribute names[3];
	} request = {
		REQUEST_HEADER(RDMA_NLDEV_CMD_NEWLINK, request),
		{ NAME_ATTRIBUTE(RDMA_NLDEV_ATTR_DEV_NAME, ""),
		  NAME_ATTRIBUTE(RDMA_NLDEV_ATTR_LINK_TYPE, ""),
		  NAME_ATTRIBUTE(RDMA_NLDEV_ATTR_NDEV_NAME, "eth0") },
	};

	snprintf(request.names[0].text, sizeof(request.names[0].text), "%s0",
		 provider()->name);
	snprintf(request.names[1].text, sizeof(request.names[1].text), "%s",
		 provider()->name);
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
						 provider()->driver_id);
	rtnl_unlock();
	if (!device)
		return -1;
	index = device->index;
	ib_device_put(device);
	return index;
}

int soft_link_remove(void)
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

void soft_link_probe(void)
{
	int ret;

	roce_bring_up_netdev();
	fault_set_window(FAULTS_IN_INIT);
	ret = add_link();
	if (fault_set_window(FAULTS_NOWHERE)) {
		/* It may have registered, but some client had to do without it. */
		soft_link_remove();
		ret = add_link();
	}
	if (ret)
		check_fail("probe-failed", NULL,
			   "with no fault, adding the link fails with %d", ret);
}

/* Traffic raises these drivers' events, and there is no adapter that could make one up. */
bool soft_link_raise_event(enum user_event type, unsigned int nth)
{
	return false;
}

/* The nearest thing to an adapter that breaks is a link that goes down. */
void soft_link_fatal_error(void)
{
	linux_netdev_change(0, NETDEV_DO_DOWN, 0);
}

void soft_link_call_returned(void)
{
}

int soft_link_devx_command(struct file *filp,
			   const struct devx_request *request)
{
	return -EPROTONOSUPPORT;
}
