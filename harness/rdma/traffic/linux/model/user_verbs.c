// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A pair in the hands of a process, which has a uverbs file for it alone. */
#include <linux/fs.h>

#include "kernel/syscall.h"
#include "rdma/traffic/linux/pair.h"
#include "rdma/uverbs/uverbs.h"
#include "sim/sim.h"

/* Each of the first four is that of side 0, and then of side 1. */
enum {
	MAPPED_SEND,
	MAPPED_RECEIVE = 2,
	MAPPED_SRQ = 4,
	MAPPED_CQ,
	NR_MAPPED
};

struct user_pair {
	struct pair pair;
	int file, events;
	u32 handles[NR_PARTS];
	u32 ah_numbers[NR_PARTS];
	/* These are numbers that kernel_sys_mmap() gave, or 0. */
	unsigned int mappings[NR_MAPPED];
};

/* A library keeps off a queue while the kernel copies it to one of another size. */
static unsigned int nr_resizing;

#define to_user(any_pair) container_of(any_pair, struct user_pair, pair)

static struct user_call call_on(struct pair *pair)
{
	return (struct user_call){ .udata_mode = UDATA_USUAL,
				   .spoil = SPOIL_NOTHING,
				   .made.file = to_user(pair)->file };
}

static void unmap_queue(struct pair *pair, unsigned int which)
{
	const unsigned int mapping = to_user(pair)->mappings[which];

	to_user(pair)->mappings[which] = 0;
	if (mapping)
		kernel_sys_munmap(mapping);
}

static int map_queue(struct pair *pair, unsigned int which, u32 command,
		     enum user_queue queue, const struct user_call *user)
{
	const struct driver_mapping place =
		provider()->library->find_queue(command, queue, &user->udata);
	const int mapping = kernel_sys_mmap(user->made.file, place.offset,
					    place.size, true);

	unmap_queue(pair, which);
	to_user(pair)->mappings[which] = max(mapping, 0);
	return min(mapping, 0);
}

static void *queue_at(struct pair *pair, unsigned int which)
{
	if (which >= MAPPED_SRQ && nr_resizing)
		return NULL;
	return kernel_mapped_memory(to_user(pair)->mappings[which]);
}

static int close_pair(struct pair *pair)
{
	struct user_pair *own = to_user(pair);
	const int file = own->file, events = own->events;

	own->file = own->events = NO_DESCRIPTOR;
	/* Each mapping holds a reference to the file. */
	for (unsigned int which = 0; which < NR_MAPPED; which++)
		unmap_queue(pair, which);
	kernel_sys_close(events);
	return kernel_sys_close(file);
}

static int open_pair(struct pair *pair, struct op_call *call)
{
	struct ib_uverbs_get_context_resp response = {};
	struct ib_uverbs_get_context request = {};
	struct user_pair *own = to_user(pair);
	const uint64_t began = sim_now();
	struct user_call user;
	int ret;

	if (!provider()->library)
		return OP_SKIPPED;
	own->file = kernel_sys_open("uverbs0", O_RDWR);
	if (own->file < 0)
		return own->file;
	user = call_on(pair);
	user_audit_expect_strangers();
	user_audit_begin_file(STREAM_ASYNC);
	ret = user_command(&user, GET_CONTEXT, request, response);
	own->events = ret ? NO_DESCRIPTOR : (int)response.async_fd;
	user_audit_end_file(STREAM_ASYNC, began, own->file, own->events);
	if (ret)
		close_pair(pair);
	return ret;
}

static int create_pd(struct pair *pair, u32 *handle)
{
	struct ib_uverbs_alloc_pd_resp response = {};
	struct ib_uverbs_alloc_pd request = {};
	struct user_call user = call_on(pair);
	const int ret = user_command(&user, ALLOC_PD, request, response);

	*handle = response.pd_handle;
	return ret;
}

static int create_cq(struct pair *pair, u32 *handle)
{
	struct ib_uverbs_create_cq request = { .user_handle = UNAUDITED_COOKIE,
					       .cqe = pair->cq_size,
					       .comp_channel = NO_DESCRIPTOR };
	struct ib_uverbs_create_cq_resp response = {};
	struct user_call user = call_on(pair);
	const int ret = user_command(&user, CREATE_CQ, request, response);

	*handle = response.cq_handle;
	return ret   ?:
		       map_queue(pair, MAPPED_CQ, IB_USER_VERBS_CMD_CREATE_CQ,
				 QUEUE_COMPLETION, &user);
}

static int create_srq(struct pair *pair, u32 *handle)
{
	struct ib_uverbs_create_srq request = {
		.user_handle = UNAUDITED_COOKIE,
		.pd_handle = to_user(pair)->handles[PART_PD],
		.max_wr = PAIR_DEPTH,
		.max_sge = MAX_SEGMENTS
	};
	struct ib_uverbs_create_srq_resp response = {};
	struct user_call user = call_on(pair);
	const int ret = user_command(&user, CREATE_SRQ, request, response);

	*handle = response.srq_handle;
	return ret   ?:
		       map_queue(pair, MAPPED_SRQ, IB_USER_VERBS_CMD_CREATE_SRQ,
				 QUEUE_RECEIVE, &user);
}

static int create_qp(struct pair *pair, unsigned int side, u32 *handle)
{
	const u32 *handles = to_user(pair)->handles;
	struct ib_uverbs_create_qp request = {
		.user_handle = UNAUDITED_COOKIE,
		.pd_handle = handles[PART_PD],
		.send_cq_handle = handles[PART_CQ],
		.recv_cq_handle = handles[PART_CQ],
		.srq_handle = handles[PART_SRQ],
		.is_srq = pair->has_srq,
		.max_send_wr = PAIR_DEPTH,
		.max_recv_wr = PAIR_DEPTH,
		.max_send_sge = MAX_SEGMENTS,
		.max_recv_sge = MAX_SEGMENTS,
		.max_inline_data = MAX_INLINE,
		.qp_type = pair->settings.type,
	};
	struct ib_uverbs_create_qp_resp response = {};
	struct user_call user = call_on(pair);
	int ret = user_command(&user, CREATE_QP, request, response);

	*handle = response.qp_handle;
	pair->sides[side].number = response.qpn;
	if (!ret && !pair->has_srq)
		ret = map_queue(pair, MAPPED_RECEIVE + side,
				IB_USER_VERBS_CMD_CREATE_QP, QUEUE_RECEIVE,
				&user);
	return ret   ?:
		       map_queue(pair, MAPPED_SEND + side,
				 IB_USER_VERBS_CMD_CREATE_QP, QUEUE_SEND,
				 &user);
}

static int create_region(struct pair *pair, struct region *region, u64 address,
			 u64 size, u32 *handle)
{
	struct ib_uverbs_reg_mr request = {
		.start = address,
		.hca_va = address,
		.length = size,
		.pd_handle = to_user(pair)->handles[PART_PD],
		.access_flags = REGION_ACCESS | IB_ACCESS_MW_BIND
	};
	struct ib_uverbs_reg_mr_resp response = {};
	struct user_call user = call_on(pair);
	const int ret = user_command(&user, REG_MR, request, response);

	*handle = response.mr_handle;
	*region = (struct region){ address, response.lkey, response.rkey };
	return ret;
}

static int create_window(struct pair *pair, u32 *handle)
{
	struct ib_uverbs_alloc_mw request = {
		.pd_handle = to_user(pair)->handles[PART_PD],
		.mw_type = pair->window_type
	};
	struct ib_uverbs_alloc_mw_resp response = {};
	struct user_call user = call_on(pair);
	const int ret = user_command(&user, ALLOC_MW, request, response);

	*handle = response.mw_handle;
	pair->window_key = response.rkey;
	return ret;
}

static int create_ah(struct pair *pair, enum pair_part part, u32 *handle)
{
	struct ib_uverbs_create_ah request = {
		.pd_handle = to_user(pair)->handles[PART_PD],
		.attr = { .is_global = true, .port_num = ROCE_PORT }
	};
	struct ib_uverbs_create_ah_resp response = {};
	struct user_call user = call_on(pair);
	struct rdma_ah_attr address;
	int ret;

	pair_address(pair, part, &address);
	memcpy(request.attr.grh.dgid, &address.grh.dgid,
	       sizeof(address.grh.dgid));
	request.attr.grh.sgid_index = address.grh.sgid_index;
	request.attr.grh.hop_limit = address.grh.hop_limit;
	ret = user_command(&user, CREATE_AH, request, response);
	*handle = response.ah_handle;
	to_user(pair)->ah_numbers[part] =
		provider()->library->find_ah_number(&user.udata);
	return ret;
}

static int create_part(struct pair *pair, enum pair_part part)
{
	u32 *handle = &to_user(pair)->handles[part];

	switch (part) {
	case PART_PD:
		return create_pd(pair, handle);
	case PART_CQ:
		return create_cq(pair, handle);
	case PART_SRQ:
		return create_srq(pair, handle);
	case PART_QP_A:
	case PART_QP_B:
		return create_qp(pair, part - PART_QP_A, handle);
	case PART_AH:
	case PART_GROUP_AH:
		return create_ah(pair, part, handle);
	case PART_WINDOW:
		return create_window(pair, handle);
	case PART_REGION:
		return create_region(pair, &pair->region, USER_BUFFER,
				     2 * MESSAGE_ROOM, handle);
	default:
		kernel_allow_large_buffer();
		return create_region(pair, &pair->large_region,
				     USER_LARGE_BUFFER, LARGE_REGION_SIZE,
				     handle);
	}
}

/* Each of these commands has a handle, after the address of its response if any. */
static int destroy_part(struct pair *pair, enum pair_part part)
{
	static const struct {
		u32 number;
		size_t request_size, response_size;
	} commands[] = {
#define PLAIN(name, type) \
	{ IB_USER_VERBS_CMD_##name, sizeof(struct ib_uverbs_##type) }
#define ANSWERED(name, type)                                         \
	{ IB_USER_VERBS_CMD_##name, sizeof(struct ib_uverbs_##type), \
	  sizeof(struct ib_uverbs_##type##_resp) }
		[PART_WINDOW] = PLAIN(DEALLOC_MW, dealloc_mw),
		[PART_QP_A] = ANSWERED(DESTROY_QP, destroy_qp),
		[PART_QP_B] = ANSWERED(DESTROY_QP, destroy_qp),
		[PART_AH] = PLAIN(DESTROY_AH, destroy_ah),
		[PART_REGION] = PLAIN(DEREG_MR, dereg_mr),
		[PART_SRQ] = ANSWERED(DESTROY_SRQ, destroy_srq),
		[PART_CQ] = ANSWERED(DESTROY_CQ, destroy_cq),
		[PART_PD] = PLAIN(DEALLOC_PD, dealloc_pd),
	};
	const size_t response_size = commands[part].response_size;
	struct user_call user = call_on(pair);
	u64 request[2] = {}, response;

	request[!!response_size] = to_user(pair)->handles[part];
	return user_send(
		&user, &(struct user_command){ commands[part].number, request,
					       commands[part].request_size,
					       response_size ? &response : NULL,
					       response_size });
}

static int modify_qp(struct pair *pair, unsigned int side,
		     struct ib_qp_attr *attr, int mask)
{
	const struct ib_global_route *route = &attr->ah_attr.grh;
	struct ib_uverbs_modify_qp request = {
		.qp_handle = to_user(pair)->handles[qp_part(side)],
		.attr_mask = mask,
		.dest = { .sgid_index = route->sgid_index,
			  .hop_limit = route->hop_limit,
			  .is_global = true,
			  .port_num = ROCE_PORT },
		.qkey = attr->qkey,
		.rq_psn = attr->rq_psn,
		.sq_psn = attr->sq_psn,
		.dest_qp_num = attr->dest_qp_num,
		.qp_access_flags = attr->qp_access_flags,
		.qp_state = attr->qp_state,
		.path_mtu = attr->path_mtu,
		.en_sqd_async_notify = attr->en_sqd_async_notify,
		.max_rd_atomic = attr->max_rd_atomic,
		.max_dest_rd_atomic = attr->max_dest_rd_atomic,
		.min_rnr_timer = attr->min_rnr_timer,
		.port_num = attr->port_num,
		.timeout = attr->timeout,
		.retry_cnt = attr->retry_cnt,
		.rnr_retry = attr->rnr_retry,
	};
	struct user_call user = call_on(pair);

	memcpy(request.dest.dgid, &route->dgid, sizeof(route->dgid));
	return user_request(&user, MODIFY_QP, request);
}

static int query(struct pair *pair, unsigned int side)
{
	const u32 *handles = to_user(pair)->handles;
	struct ib_uverbs_query_qp request = {
		.qp_handle = handles[qp_part(side)], .attr_mask = IB_QP_STATE
	};
	struct ib_uverbs_query_srq srq_request = { .srq_handle =
							   handles[PART_SRQ] };
	struct ib_uverbs_query_srq_resp srq_response;
	struct ib_uverbs_query_qp_resp response;
	struct user_call user = call_on(pair);

	if (pair->has_srq)
		user_command(&user, QUERY_SRQ, srq_request, srq_response);
	return user_command(&user, QUERY_QP, request, response) ?:
		       response.qp_state;
}

static int resize_cq(struct pair *pair, unsigned int size)
{
	struct ib_uverbs_resize_cq request = {
		.cq_handle = to_user(pair)->handles[PART_CQ], .cqe = size
	};
	struct ib_uverbs_resize_cq_resp response;
	struct user_call user = call_on(pair);
	int ret;

	nr_resizing++;
	ret = user_command(&user, RESIZE_CQ, request, response) ?:
		      map_queue(pair, MAPPED_CQ, IB_USER_VERBS_CMD_RESIZE_CQ,
				QUEUE_COMPLETION, &user);
	nr_resizing--;
	return ret;
}

static int modify_srq(struct pair *pair, struct ib_srq_attr *attr, int mask)
{
	struct ib_uverbs_modify_srq request = {
		.srq_handle = to_user(pair)->handles[PART_SRQ],
		.attr_mask = mask,
		.max_wr = attr->max_wr,
		.srq_limit = attr->srq_limit
	};
	struct user_call user = call_on(pair);
	int ret;

	nr_resizing++;
	ret = user_request(&user, MODIFY_SRQ, request);
	if (!ret && mask & IB_SRQ_MAX_WR)
		ret = map_queue(pair, MAPPED_SRQ, IB_USER_VERBS_CMD_MODIFY_SRQ,
				QUEUE_RECEIVE, &user);
	nr_resizing--;
	return ret;
}

static int set_member(struct pair *pair, unsigned int side, unsigned int group,
		      bool joins)
{
	/* Both commands are laid out alike. */
	struct ib_uverbs_attach_mcast request = {
		.qp_handle = to_user(pair)->handles[qp_part(side)]
	};
	const union ib_gid gid = roce_group(pair->path, group);
	struct user_call user = call_on(pair);

	memcpy(request.gid, &gid, sizeof(gid));
	return joins ? user_request(&user, ATTACH_MCAST, request) :
		       user_request(&user, DETACH_MCAST, request);
}

/* A POST_SEND command with no request in it is the doorbell. */
static int post_send(struct pair *pair, unsigned int side,
		     const struct work_request *request)
{
	struct ib_uverbs_post_send doorbell = {
		.qp_handle = to_user(pair)->handles[qp_part(side)],
		.wqe_size = sizeof(struct ib_uverbs_send_wr)
	};
	void *queue = queue_at(pair, MAPPED_SEND + side);
	struct work_request complete = *request;
	struct ib_uverbs_post_send_resp response;
	struct user_call user = call_on(pair);

	if (!queue)
		return OP_SKIPPED;
	complete.ah_number = to_user(pair)->ah_numbers[request->ah];
	if (!provider()->library->push_send(queue, &complete))
		return -ENOMEM;
	return user_command(&user, POST_SEND, doorbell, response);
}

static int post_receive(struct pair *pair, unsigned int side,
			const struct work_request *request)
{
	void *queue = queue_at(pair, pair->has_srq ? MAPPED_SRQ :
						     MAPPED_RECEIVE + side);

	if (!queue)
		return OP_SKIPPED;
	return provider()->library->push_receive(queue, request) ? 0 : -ENOMEM;
}

static int poll(struct pair *pair, u64 *id)
{
	struct ib_uverbs_req_notify_cq request = {
		.cq_handle = to_user(pair)->handles[PART_CQ]
	};
	void *queue = queue_at(pair, MAPPED_CQ);
	struct user_call user = call_on(pair);

	if (!queue)
		return OP_SKIPPED;
	if (provider()->library->pop_completion(queue, id))
		return 1;
	return user_request(&user, REQ_NOTIFY_CQ, request);
}

const struct pair_verbs user_verbs = {
	.size = sizeof(struct user_pair),
	.open = open_pair,
	.close = close_pair,
	.create = create_part,
	.destroy = destroy_part,
	.modify_qp = modify_qp,
	.query = query,
	.resize_cq = resize_cq,
	.modify_srq = modify_srq,
	.set_member = set_member,
	.post_send = post_send,
	.post_receive = post_receive,
	.poll = poll,
};

int pair_make_handle(struct pair *pair, enum pair_part part,
		     struct op_call *call)
{
	if (pair->verbs != &user_verbs || !(pair->made & BIT(part)))
		return OP_SKIPPED;
	return user_make_plain(call, 0, to_user(pair)->file,
			       to_user(pair)->handles[part]);
}
