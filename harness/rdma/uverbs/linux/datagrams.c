// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Address handles, multicast groups, and flows with their counters. */
#include "rdma/uverbs/linux/method.h"

#define MULTICAST_LID 0xc001
#define NOT_A_GROUP 2
#define MAX_FLOW_BYTES 384

int run_user_create_ah(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_create_ah request = {
		.pd_handle = user_begin_on_first(&user, call),
		.attr = { .grh.dgid = { 0xfe, 0x80, [15] = 2 },
			  .dlid = 2,
			  .is_global = op_number(call, 1),
			  .port_num = QP_PORT },
	};
	struct ib_uverbs_create_ah_resp response = {};
	int ret = user_command(&user, CREATE_AH, request, response);

	return user_make(&user, ret, response.ah_handle);
}

int run_user_destroy_ah(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_destroy_ah request = {
		.ah_handle = user_begin_on_first(&user, call)
	};

	return user_request(&user, DESTROY_AH, request);
}

int run_user_post_datagram(struct op_call *call)
{
	const struct ib_uverbs_send_wr wr = { .opcode = IB_WR_SEND,
					      .send_flags = IB_SEND_SIGNALED,
					      .wr.ud.ah =
						      user_arg(call, 2).id };

	return user_post(call, IB_USER_VERBS_CMD_POST_SEND, &wr, sizeof(wr), 0);
}

/* The two commands have the same request. */
static int change_group(struct op_call *call, u32 command)
{
	const u8 group = op_number(call, 1);
	struct user_call user;
	struct ib_uverbs_attach_mcast request = {
		.gid = { group == NOT_A_GROUP ? 0 : 0xff, [15] = group },
		.qp_handle = user_begin_on_first(&user, call),
		.mlid = MULTICAST_LID,
	};

	return user_send(&user, &(struct user_command){ command, &request,
							sizeof(request) });
}

int run_user_attach_mcast(struct op_call *call)
{
	return change_group(call, IB_USER_VERBS_CMD_ATTACH_MCAST);
}

int run_user_detach_mcast(struct op_call *call)
{
	return change_group(call, IB_USER_VERBS_CMD_DETACH_MCAST);
}

#define SPEC(kind, name) \
	{ IB_FLOW_SPEC_##kind, sizeof(struct ib_uverbs_flow_spec_##name) }

static const struct flow_spec {
	u32 type;
	u16 size;
} flow_specs[] = {
	SPEC(ETH, eth), SPEC(IPV4, ipv4), SPEC(IPV6, ipv6), SPEC(TCP, tcp_udp),
	SPEC(UDP, tcp_udp), SPEC(VXLAN_TUNNEL, tunnel), SPEC(ESP, esp), SPEC(GRE, gre),
	SPEC(MPLS, mpls), SPEC(ACTION_TAG, action_tag), SPEC(ACTION_DROP, action_drop),
	SPEC(ACTION_HANDLE, action_handle),
}, counting_spec = SPEC(ACTION_COUNT, action_count);

static void *add_spec(struct ib_uverbs_flow_attr *rule,
		      const struct flow_spec *spec)
{
	struct ib_uverbs_flow_spec_hdr *header = (void *)(rule + 1) +
						 rule->size;

	header->type = spec->type;
	header->size = spec->size;
	rule->size += spec->size;
	rule->num_of_specs++;
	return header;
}

int run_user_create_flow(struct op_call *call)
{
	u64 buffer[MAX_FLOW_BYTES / sizeof(u64)] = {};
	struct ib_uverbs_create_flow *request = (void *)buffer;
	struct ib_uverbs_flow_attr *rule = &request->flow_attr;
	struct ib_uverbs_create_flow_resp response = {};
	struct user_call user;
	int ret;

	request->qp_handle = user_begin_on_first(&user, call);
	rule->port = QP_PORT;
	for (int i = 0; i < op_number(call, 3); i++)
		add_spec(rule, &flow_specs[(op_number(call, 2) + i) %
					   ARRAY_SIZE(flow_specs)]);
	if (op_has(call, 1)) {
		struct ib_uverbs_flow_spec_action_count *spec =
			add_spec(rule, &counting_spec);

		spec->handle = user_arg(call, 1).id;
	}
	ret = user_send(&user,
			&(struct user_command){ EXTENDED(CREATE_FLOW), request,
						sizeof(*request) + rule->size,
						&response, sizeof(response) });
	return user_make(&user, ret, response.flow_handle);
}

int run_user_destroy_flow(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_destroy_flow request = {
		.flow_handle = user_begin_on_first(&user, call)
	};

	return user_extended_request(&user, DESTROY_FLOW, request);
}

int run_user_create_counters(struct op_call *call)
{
	struct user_call user;
	u32 handle = 0;
	int ret;

	user_begin_on_first(&user, call);
	ret = user_method(&user, COUNTERS, COUNTERS_CREATE,
			  ATTR_NEW(CREATE_COUNTERS_HANDLE, &handle));
	return user_make(&user, ret, handle);
}

int run_user_read_counters(struct op_call *call)
{
	struct user_call user;
	const u32 counters = user_begin_on_first(&user, call);
	u64 values[2];

	return user_method(&user, COUNTERS, COUNTERS_READ,
			   ATTR_HANDLE(READ_COUNTERS_HANDLE, counters),
			   ATTR_NUMBER(READ_COUNTERS_FLAGS, u32, 0),
			   ATTR_OUT(READ_COUNTERS_BUFF, values));
}

int run_user_destroy_counters(struct op_call *call)
{
	struct user_call user;
	const u32 handle = user_begin_on_first(&user, call);

	return user_method(&user, COUNTERS, COUNTERS_DESTROY,
			   ATTR_HANDLE(DESTROY_COUNTERS_HANDLE, handle));
}
