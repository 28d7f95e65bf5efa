// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The work requests of a pair, and their completions. */
#include "check/finding.h"
#include "rdma/traffic/linux/pair.h"
#include "rdma/traffic/soft_link.h"
#include "sim/sim.h"

#define ATOMIC_SIZE sizeof(u64)
/* This changes the part of a key that is no index, so the object is still found. */
#define WRONG_KEY(key) ((key) ^ 1)
#define UNKNOWN_ACCESS (1 << 15)

/* A tree that lacks these two refuses their numbers. */
#define WR_FLUSH 14
#define WR_ATOMIC_WRITE 15

/* Requests past this many get the id 0, and their completions are not checked. */
#define MAX_REQUEST_ID 511

static u64 last_id;
static bool completed[MAX_REQUEST_ID + 1];

bool pair_has_completed(u64 id)
{
	return id && completed[id];
}

static u64 new_id(void)
{
	return last_id < MAX_REQUEST_ID ? ++last_id : 0;
}

/* A message of some length has two segments, so that the driver crosses a border. */
static void set_buffer(struct work_request *request, u64 address, u32 length,
		       u32 lkey)
{
	const u32 first = length > MAX_INLINE ? length / 3 : length;

	request->length = length;
	request->segments[0] = (struct ib_sge){ address, first, lkey };
	request->segments[1] = (struct ib_sge){ address + first, length - first,
						lkey };
	request->nr_segments = !!length + (length > first);
}

int pair_post_receives(struct pair *pair, unsigned int side, unsigned int count,
		       enum traffic_room room)
{
	const struct region *region = &pair->region;
	struct work_request request = {};
	int ret = 0;

	set_buffer(&request, region->address + MESSAGE_ROOM,
		   room == ROOM_TIGHT ? MAX_INLINE : MESSAGE_ROOM,
		   room == ROOM_BAD_KEY ? WRONG_KEY(region->lkey) :
					  region->lkey);
	while (count-- && !ret) {
		request.id = new_id();
		ret = pair->verbs->post_receive(pair, side, &request);
	}
	return ret;
}

int run_post_buffers(struct op_call *call)
{
	struct pair *pair = pair_claim(call, false);

	if (!pair)
		return OP_SKIPPED;
	return pair_post_receives(pair, op_number(call, ON_SIDE),
				  op_number(call, FIRST_OWN),
				  op_number(call, FIRST_OWN + 1));
}

/* An opcode that the QP lacks becomes one that it has, unless that is the flaw. */
static enum traffic_opcode fit_opcode(enum traffic_opcode opcode,
				      enum ib_qp_type type)
{
	if (type == IB_QPT_UD)
		return opcode % (DO_SEND_IMM + 1);
	return type == IB_QPT_UC ? opcode % (DO_INVALIDATE + 1) : opcode;
}

static void spoil(struct work_request *request, enum traffic_flaw flaw)
{
	if (flaw == FLAW_LOCAL_KEY)
		request->segments[0].lkey =
			WRONG_KEY(request->segments[0].lkey);
	if (flaw == FLAW_REMOTE_KEY) {
		request->rkey = WRONG_KEY(request->rkey);
		request->qkey = WRONG_KEY(request->qkey);
	}
	if (flaw == FLAW_RANGE)
		request->remote_address += MESSAGE_ROOM;
	if (flaw == FLAW_ALIGNMENT)
		request->remote_address -= 1;
}

static int aim_datagram(struct pair *pair, unsigned int side,
			enum traffic_via via, struct work_request *request)
{
	request->ah = via == VIA_INDIRECT ? PART_GROUP_AH : PART_AH;
	request->remote_qp = via == VIA_INDIRECT ? IB_MULTICAST_QPN :
						   pair->sides[!side].number;
	request->qkey = ROCE_QKEY;
	return pair_need(pair, request->ah);
}

static void aim_at_memory(const struct pair *pair, bool at_window,
			  struct work_request *request)
{
	if (at_window && pair->made & BIT(PART_WINDOW)) {
		request->remote_address = pair->window_address;
		request->rkey = pair->window_key;
	} else {
		request->remote_address = pair->region.address + MESSAGE_ROOM;
		request->rkey = pair->region.rkey;
	}
}

int run_post_work(struct op_call *call)
{
	static const enum ib_wr_opcode opcodes[] = { IB_WR_SEND,
						     IB_WR_SEND_WITH_IMM,
						     IB_WR_RDMA_WRITE,
						     IB_WR_RDMA_WRITE_WITH_IMM,
						     IB_WR_LOCAL_INV,
						     IB_WR_SEND_WITH_INV,
						     IB_WR_RDMA_READ,
						     IB_WR_ATOMIC_CMP_AND_SWP,
						     IB_WR_ATOMIC_FETCH_AND_ADD,
						     WR_ATOMIC_WRITE,
						     WR_FLUSH };
	static const int flags[] = { IB_SEND_SIGNALED, 0,
				     IB_SEND_SIGNALED | IB_SEND_INLINE,
				     IB_SEND_SIGNALED | IB_SEND_FENCE,
				     IB_SEND_SIGNALED | IB_SEND_SOLICITED };
	const enum traffic_flaw flaw = op_number(call, POST_FLAW);
	const enum traffic_via via = op_number(call, POST_VIA);
	const unsigned int side = op_number(call, ON_SIDE);
	struct work_request request = {
		.flags = flags[op_number(call, POST_FLAG)]
	};
	enum traffic_opcode opcode = op_number(call, POST_OPCODE);
	/* The first datagram to a group makes its address handle. */
	struct pair *pair = pair_claim(call, via == VIA_INDIRECT);
	u32 size = op_number(call, POST_SIZE);
	int ret = 0;

	if (!pair)
		return OP_SKIPPED;
	if (flaw != FLAW_OPCODE)
		opcode = fit_opcode(opcode, pair->settings.type);
	if (opcode >= DO_COMPARE_SWAP && opcode <= DO_ATOMIC_WRITE)
		size = ATOMIC_SIZE;
	if (request.flags & IB_SEND_INLINE)
		size = min(size, (u32)MAX_INLINE);
	request.opcode = opcodes[opcode];
	set_buffer(&request, pair->region.address, size, pair->region.lkey);
	aim_at_memory(pair,
		      via == VIA_INDIRECT || opcode == DO_INVALIDATE ||
			      opcode == DO_SEND_INV,
		      &request);
	if (pair->settings.type == IB_QPT_UD)
		ret = aim_datagram(pair, side, via, &request);
	spoil(&request, flaw);

	for (int left = op_number(call, POST_COUNT); left && !ret; left--) {
		request.id = new_id();
		ret = pair->verbs->post_send(pair, side, &request);
	}
	return ret;
}

/* A late response to a read starts its retry count anew, and the rest is sent again. */
#define READ_REPLAYS 10

int run_post_long(struct op_call *call)
{
	struct work_request request = { .flags = IB_SEND_SIGNALED,
					.opcode = op_number(call, FIRST_OWN) ?
							  IB_WR_RDMA_WRITE :
							  IB_WR_RDMA_READ };
	struct pair *pair = pair_claim(call, true);
	const struct region *region;
	int ret;

	if (!pair || pair->settings.type == IB_QPT_UD)
		return OP_SKIPPED;
	ret = pair_need(pair, PART_LARGE_REGION);
	if (ret)
		return ret;
	region = &pair->large_region;
	set_buffer(&request, region->address,
		   op_number(call, FIRST_OWN + 1) * 1024, region->lkey);
	request.remote_address = region->address;
	request.rkey = region->rkey;
	request.id = new_id();
	sim_allow_steps(request.length / ib_mtu_enum_to_int(IB_MTU_256) *
			(pair->settings.retries + 1) * STEPS_PER_PACKET *
			(request.opcode == IB_WR_RDMA_READ ? READ_REPLAYS : 1));
	return pair->verbs->post_send(pair, op_number(call, ON_SIDE), &request);
}

int run_post_bind(struct op_call *call)
{
	static const int accesses[] = { REMOTE_ACCESS,
					REMOTE_ACCESS | IB_ZERO_BASED, 0,
					UNKNOWN_ACCESS };
	const enum traffic_access access = op_number(call, FIRST_OWN + 1);
	const unsigned int side = op_number(call, ON_SIDE);
	struct work_request request = { .opcode = IB_WR_BIND_MW,
					.flags = IB_SEND_SIGNALED,
					.access = accesses[access] };
	struct pair *pair = pair_claim(call, true);
	int ret;

	if (!pair || pair->settings.type == IB_QPT_UD)
		return OP_SKIPPED;
	pair->window_type = op_number(call, FIRST_OWN);
	ret = pair_need(pair, PART_WINDOW);
	if (ret)
		return ret;
	request.id = new_id();
	request.segments[0].lkey = pair->region.lkey;
	request.remote_address = pair->region.address + MESSAGE_ROOM;
	request.length = op_number(call, FIRST_OWN + 2) ? 0 : MESSAGE_ROOM;
	request.rkey = pair->window_key;
	request.new_key = pair->window_key = ib_inc_rkey(pair->window_key);
	pair->window_address = access == BIND_ZERO_BASED ?
				       0 :
				       request.remote_address;
	spoil(&request, op_number(call, FIRST_OWN + 3));
	return pair->verbs->post_send(pair, side, &request);
}

static void check_completion(u64 id)
{
	if (id > last_id)
		check_fail("wrong-result", NULL,
			   "a request completes that was never posted");
	if (pair_has_completed(id))
		check_fail("double-completion", NULL,
			   "request %llu has a completion too many", id);
	completed[id] = true;
}

int run_poll_pair(struct op_call *call)
{
	struct pair *pair;
	int count = 0;
	u64 id;

	/* Nobody wakes this, and time passes only when all traffic stands still. */
	if (op_number(call, 1))
		sim_wait_timeout(call, "the traffic",
				 op_number(call, 1) * SIM_MSEC);
	pair = pair_claim(call, false);
	if (!pair)
		return OP_SKIPPED;
	for (; pair->verbs->poll(pair, &id) == 1; count++)
		check_completion(id);
	return count;
}
