// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The requests of the rdma tool. Each is one message, from a socket of its own. */
#include <linux/rtnetlink.h>
#include <net/netlink.h>
#include <rdma/rdma_netlink.h>

#include "kernel/linux/net/namespace.h"
#include "kernel/linux/net/netdev.h"
#include "kernel/linux/net/netlink.h"
#include "kernel/syscall.h"
#include "rdma/device/ops.h"
#include "rdma/provider.h"

struct request {
	struct nlmsghdr header;
	u8 attributes[128];
};

static void put_bytes(struct request *request, u16 type, const void *value,
		      size_t size)
{
	struct nlattr *attribute =
		(struct nlattr *)((u8 *)request + request->header.nlmsg_len);

	attribute->nla_type = type;
	attribute->nla_len = nla_attr_size(size);
	memcpy(nla_data(attribute), value, size);
	request->header.nlmsg_len += nla_total_size(size);
}

static void put_u8(struct request *request, u16 type, u8 value)
{
	put_bytes(request, type, &value, sizeof(value));
}

static void put_u32(struct request *request, u16 type, u32 value)
{
	put_bytes(request, type, &value, sizeof(value));
}

static void put_string(struct request *request, u16 type, const char *text)
{
	put_bytes(request, type, text, strlen(text) + 1);
}

static struct request bare_request(enum rdma_nldev_command command)
{
	return (struct request){ .header = {
					 .nlmsg_len = NLMSG_HDRLEN,
					 .nlmsg_type = RDMA_NL_GET_TYPE(
						 RDMA_NL_NLDEV, command),
					 .nlmsg_flags = NLM_F_REQUEST |
							NLM_F_ACK,
				 } };
}

static struct request device_request(const struct op_call *call,
				     enum rdma_nldev_command command)
{
	struct request request = bare_request(command);

	put_u32(&request, RDMA_NLDEV_ATTR_DEV_INDEX,
		op_number(call, NETLINK_DEV));
	return request;
}

/* Without the argument it is -1, which stands for the first namespace. */
static int netns_descriptor(const struct op_call *call, unsigned int arg)
{
	return op_has(call, arg) ? op_handle(call, arg) : -1;
}

static int send_from(int netns, const struct request *request)
{
	struct net *net = get_net_ns_by_fd(netns), *home;
	int ret;

	if (IS_ERR(net))
		return PTR_ERR(net);
	home = linux_net_enter(net);
	ret = linux_netlink_request(net, NETLINK_RDMA, true, &request->header);
	linux_net_enter(home);
	put_net(net);
	return ret;
}

static int send(const struct op_call *call, const struct request *request)
{
	return send_from(netns_descriptor(call, NETLINK_NETNS), request);
}

static const struct {
	enum rdma_nldev_command command;
	/* The attribute that picks one of them, if there is one. */
	enum rdma_nldev_attr id;
	/* The kind of resource that statistics are wanted of. */
	enum rdma_nldev_attr statistics;
} queries[] = {
	[SUBJECT_QP] = { RDMA_NLDEV_CMD_RES_QP_GET, RDMA_NLDEV_ATTR_RES_LQPN },
	[SUBJECT_CQ] = { RDMA_NLDEV_CMD_RES_CQ_GET, RDMA_NLDEV_ATTR_RES_CQN },
	[SUBJECT_PD] = { RDMA_NLDEV_CMD_RES_PD_GET, RDMA_NLDEV_ATTR_RES_PDN },
	[SUBJECT_MR] = { RDMA_NLDEV_CMD_RES_MR_GET, RDMA_NLDEV_ATTR_RES_MRN },
	[SUBJECT_SRQ] = { RDMA_NLDEV_CMD_RES_SRQ_GET,
			  RDMA_NLDEV_ATTR_RES_SRQN },
	[SUBJECT_CONTEXT] = { RDMA_NLDEV_CMD_RES_CTX_GET,
			      RDMA_NLDEV_ATTR_RES_CTXN },
	[SUBJECT_CM_ID] = { RDMA_NLDEV_CMD_RES_CM_ID_GET,
			    RDMA_NLDEV_ATTR_RES_CM_IDN },
	[SUBJECT_COUNTER] = { RDMA_NLDEV_CMD_STAT_GET,
			      RDMA_NLDEV_ATTR_STAT_COUNTER_ID,
			      RDMA_NLDEV_ATTR_RES_QP },
	[SUBJECT_MR_STATS] = { RDMA_NLDEV_CMD_STAT_GET, RDMA_NLDEV_ATTR_RES_MRN,
			       RDMA_NLDEV_ATTR_RES_MR },
	[SUBJECT_RAW_QP] = { RDMA_NLDEV_CMD_RES_QP_GET_RAW,
			     RDMA_NLDEV_ATTR_RES_LQPN },
	[SUBJECT_RAW_CQ] = { RDMA_NLDEV_CMD_RES_CQ_GET_RAW,
			     RDMA_NLDEV_ATTR_RES_CQN },
	[SUBJECT_RAW_MR] = { RDMA_NLDEV_CMD_RES_MR_GET_RAW,
			     RDMA_NLDEV_ATTR_RES_MRN },
	[SUBJECT_SUMMARY] = { RDMA_NLDEV_CMD_RES_GET },
	[SUBJECT_DEVICE] = { RDMA_NLDEV_CMD_GET },
	[SUBJECT_PORT] = { RDMA_NLDEV_CMD_PORT_GET },
	[SUBJECT_PORT_STATS] = { RDMA_NLDEV_CMD_STAT_GET },
	[SUBJECT_STATS_STATUS] = { RDMA_NLDEV_CMD_STAT_GET_STATUS },
	[SUBJECT_CHARDEV] = { RDMA_NLDEV_CMD_GET_CHARDEV },
	[SUBJECT_SYSTEM] = { RDMA_NLDEV_CMD_SYS_GET },
};

static int show(const struct op_call *call, enum netlink_subject subject,
		int id, int port)
{
	struct request request;

	/* Some character devices belong to no RDMA device. */
	if (subject == SUBJECT_CHARDEV && id > 1)
		request = bare_request(queries[subject].command);
	else
		request = device_request(call, queries[subject].command);
	if (id == NETLINK_ALL)
		request.header.nlmsg_flags |= NLM_F_DUMP;
	else if (queries[subject].id)
		put_u32(&request, queries[subject].id, id);
	if (port != NETLINK_ALL)
		put_u32(&request, RDMA_NLDEV_ATTR_PORT_INDEX, port);
	if (queries[subject].statistics)
		put_u32(&request, RDMA_NLDEV_ATTR_STAT_RES,
			queries[subject].statistics);
	if (subject == SUBJECT_CHARDEV)
		put_string(&request, RDMA_NLDEV_ATTR_CHARDEV_TYPE,
			   id % 2 ? "rdma_cm" : "uverbs");
	return send(call, &request);
}

int run_rdma_show(struct op_call *call)
{
	return show(call, op_number(call, NETLINK_FIRST_OWN),
		    op_number(call, NETLINK_FIRST_OWN + 1),
		    op_number(call, NETLINK_FIRST_OWN + 2));
}

int run_rdma_resources(struct op_call *call)
{
	int ret = 0;

	for (enum netlink_subject subject = SUBJECT_QP;
	     subject <= SUBJECT_COUNTER && ret >= 0; subject++)
		ret = show(call, subject, NETLINK_ALL, NETLINK_ALL);
	return min(ret, 0);
}

int run_rdma_rename(struct op_call *call)
{
	static const char *const names[] = { "east", "west", "simdev0", "" };
	struct request request = device_request(call, RDMA_NLDEV_CMD_SET);

	put_string(&request, RDMA_NLDEV_ATTR_DEV_NAME,
		   names[op_number(call, NETLINK_FIRST_OWN)]);
	return send(call, &request);
}

int run_rdma_set_dim(struct op_call *call)
{
	struct request request = device_request(call, RDMA_NLDEV_CMD_SET);

	put_u8(&request, RDMA_NLDEV_ATTR_DEV_DIM,
	       op_number(call, NETLINK_FIRST_OWN));
	return send(call, &request);
}

int run_rdma_move(struct op_call *call)
{
	struct request request = device_request(call, RDMA_NLDEV_CMD_SET);

	put_u32(&request, RDMA_NLDEV_NET_NS_FD,
		netns_descriptor(call, NETLINK_FIRST_OWN));
	return send(call, &request);
}

int run_rdma_counter(struct op_call *call)
{
	const enum counter_command command = op_number(call, NETLINK_FIRST_OWN);
	struct request request = device_request(
		call, command == COUNTER_UNBIND ? RDMA_NLDEV_CMD_STAT_DEL :
						  RDMA_NLDEV_CMD_STAT_SET);

	put_u32(&request, RDMA_NLDEV_ATTR_PORT_INDEX, 1);
	put_u32(&request, RDMA_NLDEV_ATTR_STAT_RES, RDMA_NLDEV_ATTR_RES_QP);
	if (command >= COUNTER_AUTO_ON) {
		put_u32(&request, RDMA_NLDEV_ATTR_STAT_MODE,
			RDMA_COUNTER_MODE_AUTO);
		put_u32(&request, RDMA_NLDEV_ATTR_STAT_AUTO_MODE_MASK,
			command == COUNTER_AUTO_ON ? RDMA_COUNTER_MASK_QP_TYPE :
						     0);
		return send(call, &request);
	}
	put_u32(&request, RDMA_NLDEV_ATTR_STAT_MODE, RDMA_COUNTER_MODE_MANUAL);
	put_u32(&request, RDMA_NLDEV_ATTR_RES_LQPN,
		op_number(call, NETLINK_FIRST_OWN + 1));
	if (command != COUNTER_BIND_NEW)
		put_u32(&request, RDMA_NLDEV_ATTR_STAT_COUNTER_ID,
			op_number(call, NETLINK_FIRST_OWN + 2));
	return send(call, &request);
}

static int add_link(struct op_call *call)
{
	struct request request = bare_request(RDMA_NLDEV_CMD_NEWLINK);

	/* As an administrator would, make the netdev first if it is not there. */
	if (!linux_netdev_change(1, NETDEV_DO_REGISTER, 0))
		linux_netdev_change(1, NETDEV_DO_UP, 0);
	put_string(&request, RDMA_NLDEV_ATTR_DEV_NAME, "soft0");
	put_string(&request, RDMA_NLDEV_ATTR_LINK_TYPE, provider()->name);
	put_string(&request, RDMA_NLDEV_ATTR_NDEV_NAME, "eth1");
	return send(call, &request);
}

int run_rdma_link(struct op_call *call)
{
	const struct request request = device_request(call,
						      RDMA_NLDEV_CMD_DELLINK);

	return op_number(call, NETLINK_FIRST_OWN) == LINK_ADD ?
		       add_link(call) :
		       send(call, &request);
}

static int set_netns_mode(int netns, bool shared)
{
	struct request request = bare_request(RDMA_NLDEV_CMD_SYS_SET);

	put_u8(&request, RDMA_NLDEV_SYS_ATTR_NETNS_MODE, shared);
	return send_from(netns, &request);
}

int run_rdma_netns_mode(struct op_call *call)
{
	return set_netns_mode(netns_descriptor(call, NETLINK_NETNS),
			      op_number(call, NETLINK_FIRST_OWN));
}

int run_create_netns(struct op_call *call)
{
	int fd;

	/* Linux refuses a change once there is a second namespace. */
	set_netns_mode(-1, op_number(call, 0));
	fd = linux_net_create();
	if (fd < 0)
		return fd;
	op_make_handle(call, fd);
	return 0;
}

int run_close_netns(struct op_call *call)
{
	return kernel_sys_close(op_handle(call, 0));
}
