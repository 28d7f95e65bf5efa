// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* User space asks about the device, its port and its own objects. */
#include "rdma/uverbs/linux/method.h"

#define MAX_LISTED 16

int run_user_query_device(struct op_call *call)
{
	struct ib_uverbs_ex_query_device_resp response;
	struct ib_uverbs_ex_query_device extended = {};
	struct ib_uverbs_query_device request = {};
	struct user_call user;

	user_begin_on_first(&user, call);
	if (op_number(call, 1))
		return user_extended(&user, QUERY_DEVICE, extended, response);
	return user_command(&user, QUERY_DEVICE, request, response.base);
}

int run_user_query_port(struct op_call *call)
{
	struct ib_uverbs_query_port request = { .port_num = op_number(call,
								      1) };
	struct ib_uverbs_query_port_resp response;
	struct user_call user;

	user_begin_on_first(&user, call);
	return user_command(&user, QUERY_PORT, request, response);
}

/* An old or a new library may have smaller or larger entries than the kernel. */
static int query_gid_table(struct user_call *user, unsigned int index)
{
	const size_t size = sizeof(struct ib_uverbs_gid_entry) +
			    ((int)index % 3 - 1) * 8L;
	u64 entries[MAX_LISTED * sizeof(struct ib_uverbs_gid_entry) /
		    sizeof(u64)];
	u64 count;

	return user_method(user, DEVICE, QUERY_GID_TABLE,
			   ATTR_NUMBER(QUERY_GID_TABLE_ENTRY_SIZE, u64, size),
			   ATTR_NUMBER(QUERY_GID_TABLE_FLAGS, u32, 0),
			   METHOD_ATTR(QUERY_GID_TABLE_RESP_ENTRIES, OUTPUT,
				       .size = size * (MAX_LISTED / 2),
				       .data = entries),
			   ATTR_OUT(QUERY_GID_TABLE_RESP_NUM_ENTRIES, count));
}

int run_user_query(struct op_call *call)
{
	const unsigned int index = op_number(call, 2);
	u32 handles[MAX_LISTED], word, other_word;
	struct ib_uverbs_gid_entry entry;
	struct user_call user;
	u64 wide;

	user_begin_on_first(&user, call);
	switch (op_number(call, 1)) {
	case QUERY_CONTEXT:
		return user_method(&user, DEVICE, QUERY_CONTEXT,
				   ATTR_OUT(QUERY_CONTEXT_NUM_COMP_VECTORS,
					    word),
				   ATTR_OUT(QUERY_CONTEXT_CORE_SUPPORT, wide));
	case QUERY_HANDLES:
		return user_method(&user, DEVICE, INFO_HANDLES,
				   ATTR_NUMBER(INFO_OBJECT_ID, u64, index),
				   ATTR_OUT(INFO_TOTAL_HANDLES, other_word),
				   ATTR_OUT(INFO_HANDLES_LIST, handles));
	case QUERY_GID_ENTRY:
		return user_method(
			&user, DEVICE, QUERY_GID_ENTRY,
			ATTR_NUMBER(QUERY_GID_ENTRY_PORT, u64, QP_PORT),
			ATTR_NUMBER(QUERY_GID_ENTRY_GID_INDEX, u64, index),
			ATTR_NUMBER(QUERY_GID_ENTRY_FLAGS, u32, 0),
			ATTR_OUT(QUERY_GID_ENTRY_RESP_ENTRY, entry));
	case QUERY_GID_TABLE:
		return query_gid_table(&user, index);
#ifdef CQFUZZ_HAVE_PORT_SPEED
	case QUERY_PORT_SPEED:
		return user_method(&user, DEVICE, QUERY_PORT_SPEED,
				   ATTR_NUMBER(QUERY_PORT_SPEED_PORT_NUM, u64,
					       index),
				   ATTR_OUT(QUERY_PORT_SPEED_RESP, wide));
#endif
#ifdef CQFUZZ_HAVE_COMP_CNTR
	case QUERY_COUNTER_LIMITS:
		return user_method(
			&user, DEVICE, QUERY_COMP_CNTR_CAPS,
			ATTR_OUT(QUERY_COMP_CNTR_CAPS_MAX_COUNTERS, word),
			ATTR_OUT(QUERY_COMP_CNTR_CAPS_MAX_VALUE, wide),
			ATTR_OUT(QUERY_COMP_CNTR_CAPS_SUPPORTED_QP_ATTACH_OPS,
				 other_word));
#endif
	default:
		return OP_SKIPPED;
	}
}

int run_user_query_qp(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_query_qp request = { .qp_handle = user_begin_on_first(
						      &user, call) };
	struct ib_uverbs_query_qp_resp response;

	return user_command(&user, QUERY_QP, request, response);
}

int run_user_query_srq(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_query_srq request = {
		.srq_handle = user_begin_on_first(&user, call)
	};
	struct ib_uverbs_query_srq_resp response;

	return user_command(&user, QUERY_SRQ, request, response);
}

int run_user_query_mr(struct op_call *call)
{
	struct user_call user;
	const u32 mr = user_begin_on_first(&user, call);
	u64 length, iova;
	u32 lkey, rkey;

	return user_method(&user, MR, QUERY_MR,
			   ATTR_HANDLE(QUERY_MR_HANDLE, mr),
			   ATTR_OUT(QUERY_MR_RESP_LKEY, lkey),
			   ATTR_OUT(QUERY_MR_RESP_RKEY, rkey),
			   ATTR_OUT(QUERY_MR_RESP_LENGTH, length),
			   ATTR_OUT(QUERY_MR_RESP_IOVA, iova));
}
