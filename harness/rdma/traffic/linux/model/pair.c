// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Making a pair, changing its objects and destroying them. */
#include "rdma/traffic/linux/pair.h"

#include "kernel/linux/address_space.h"
#include "rdma/verbs/client.h"
#include "sim/sim.h"

#define AMPLE_CQ_SIZE (4 * PAIR_DEPTH)

/* A software driver keeps the struct page of each buffer that is registered. */
static int start_traffic(void)
{
	kernel_fix_pages();
	return 0;
}
pure_initcall(start_traffic);

/* Only the verbs of what this returns may be read without a claim. */
static struct pair *any_pair(const struct op_call *call)
{
	return (struct pair *)op_handle(call, ON_PAIR);
}

struct pair *pair_claim(struct op_call *call, bool alone)
{
	struct pair *pair = any_pair(call);

	if (pair->verbs == &user_verbs)
		return pair;
	return alone ? op_own(call, ON_PAIR) : op_share(call, ON_PAIR);
}

int pair_need(struct pair *pair, enum pair_part part)
{
	int ret;

	if (pair->made & BIT(part))
		return 0;
	ret = pair->verbs->create(pair, part);
	if (!ret)
		pair->made |= BIT(part);
	return ret;
}

void pair_address(const struct pair *pair, enum pair_part part,
		  struct rdma_ah_attr *address)
{
	*address = pair->settings.address;
	if (part == PART_GROUP_AH)
		address->grh.dgid = roce_group(pair->path, 0);
}

static int step_to(struct pair *pair, unsigned int side, enum ib_qp_state state)
{
	const enum ib_qp_state from = pair->sides[side].state;
	struct ib_qp_attr attr;
	int mask = roce_transition(&attr, &pair->settings, state,
				   pair->sides[!side].number);
	int ret;

	if (state == IB_QPS_RTS && from >= IB_QPS_RTS)
		mask = IB_QP_STATE;
	/* The connection manager gives an iWARP QP all else. */
	if (provider()->join_qps)
		mask &= IB_QP_STATE | IB_QP_ACCESS_FLAGS;
	else if (state == IB_QPS_SQD && from == IB_QPS_RTS)
		mask |= IB_QP_EN_SQD_ASYNC_NOTIFY;
	ret = pair->verbs->modify_qp(pair, side, &attr, mask);
	if (!ret)
		pair->sides[side].state = state;
	return ret;
}

static int move(struct pair *pair, unsigned int side, enum traffic_move to)
{
	static const enum ib_qp_state states[] = { IB_QPS_RESET, IB_QPS_INIT,
						   IB_QPS_RTR,	 IB_QPS_RTS,
						   IB_QPS_SQD,	 IB_QPS_ERR,
						   IB_QPS_RTS };
	const enum ib_qp_state goal = states[to],
			       *now = &pair->sides[side].state;
	int ret = 0;

	if (goal == IB_QPS_RESET || goal == IB_QPS_ERR)
		return step_to(pair, side, goal);
	if (to == MOVE_RECONNECT || *now == IB_QPS_ERR ||
	    (goal < IB_QPS_RTS && *now >= goal))
		ret = step_to(pair, side, IB_QPS_RESET);
	for (enum ib_qp_state next = *now + 1; next < goal && !ret; next++)
		ret = step_to(pair, side, next);
	return ret ?: step_to(pair, side, goal);
}

static void configure(struct pair *pair, const struct op_call *call)
{
	static const enum ib_qp_type types[] = { IB_QPT_RC, IB_QPT_UC,
						 IB_QPT_UD };
	/* No QP retries for ever, so all traffic ends. A timeout of 0 never runs out. */
	static const struct roce_settings patiences[] = {
		[PATIENCE_USUAL] = { .timeout = 14,
				     .retries = 2,
				     .rnr_timer = IB_RNR_TIMER_005_12 },
		[PATIENCE_SHORT] = { .timeout = 8,
				     .retries = 6,
				     .rnr_timer = IB_RNR_TIMER_000_01 },
		[PATIENCE_LONG] = { .timeout = 0,
				    .retries = 6,
				    .rnr_timer = IB_RNR_TIMER_655_36 },
		[PATIENCE_NONE] = { .timeout = 8,
				    .retries = 0,
				    .rnr_timer = IB_RNR_TIMER_000_01 },
	};

	pair->settings = patiences[op_number(call, PAIR_PATIENCE)];
	pair->settings.type = types[op_number(call, PAIR_TYPE)];
	pair->settings.mtu = IB_MTU_256 + op_number(call, PAIR_MTU);
	pair->path = op_number(call, PAIR_PATH);
	pair->has_srq = op_number(call, PAIR_SRQ);
	pair->cq_size = op_number(call, PAIR_CQ_SIZE) ? 1 : AMPLE_CQ_SIZE;
}

static int join(struct pair *pair, struct op_call *call)
{
	void *connection = provider()->join_qps(client_device(call),
						pair->sides[0].number,
						pair->sides[1].number,
						pair->path == PATH_IPV6);

	if (IS_ERR(connection))
		return PTR_ERR(connection);
	pair->connection = connection;
	pair->sides[0].state = pair->sides[1].state = IB_QPS_RTS;
	return 0;
}

static int build(struct pair *pair, struct op_call *call)
{
	const bool joins = provider()->join_qps &&
			   op_number(call, PAIR_STATE) == MOVE_RTS;
	const enum traffic_move state = joins ? MOVE_INIT :
						op_number(call, PAIR_STATE);
	int ret = 0;

	for (enum pair_part part = PART_PD; part > PART_WINDOW && !ret; part--)
		if ((part != PART_SRQ || pair->has_srq) &&
		    (part != PART_AH || pair->settings.type == IB_QPT_UD))
			ret = pair_need(pair, part);
	for (unsigned int side = 0; side < 2 && !ret && state != MOVE_RESET;
	     side++) {
		ret = move(pair, side, state);
		/* Asking for more receives than fit is no reason to give up. */
		if (!ret)
			pair_post_receives(pair, side,
					   op_number(call, PAIR_RECEIVES),
					   ROOM_AMPLE);
	}
	return !ret && joins ? join(pair, call) : ret;
}

static int close_pair(void *object)
{
	struct pair *pair = object;
	void *connection = pair->connection;

	pair->connection = NULL;
	if (connection)
		provider()->part_qps(connection);
	return pair->verbs->close(pair);
}

int run_create_pair(struct op_call *call)
{
	const struct pair_verbs *verbs =
		op_number(call, PAIR_SPACE) == SPACE_USER ? &user_verbs :
							    &kernel_verbs;
	struct pair *pair = sim_scratch(verbs->size);
	int ret;

	pair->verbs = verbs;
	configure(pair, call);
	ret = provider()->join_qps ?
		      0 :
		      roce_address(&pair->settings.address, pair->path);
	if (!ret)
		ret = verbs->open(pair, call);
	if (ret)
		return ret;
	ret = build(pair, call);
	if (ret)
		close_pair(pair);
	else if (verbs == &user_verbs)
		op_make_handle(call, (long)pair);
	else
		op_make(call, pair, close_pair);
	return ret;
}

int run_destroy_pair(struct op_call *call)
{
	struct pair *pair = any_pair(call);

	return pair->verbs == &user_verbs ? close_pair(pair) : op_destroy(call);
}

int run_destroy_part(struct op_call *call)
{
	const enum pair_part part = op_number(call, 1);
	struct pair *pair = pair_claim(call, true);

	return pair && pair->made & BIT(part) ?
		       pair->verbs->destroy(pair, part) :
		       OP_SKIPPED;
}

int run_pair_qp(struct op_call *call)
{
	return pair_make_handle(any_pair(call),
				qp_part(op_number(call, ON_SIDE)), call);
}

int run_pair_region(struct op_call *call)
{
	return pair_make_handle(any_pair(call), PART_REGION, call);
}

int run_pair_cq(struct op_call *call)
{
	return pair_make_handle(any_pair(call), PART_CQ, call);
}

int run_pair_pd(struct op_call *call)
{
	return pair_make_handle(any_pair(call), PART_PD, call);
}

int run_move_qp(struct op_call *call)
{
	struct pair *pair = pair_claim(call, true);

	return pair ? move(pair, op_number(call, ON_SIDE),
			   op_number(call, FIRST_OWN)) :
		      OP_SKIPPED;
}

/* Each value is one that the attribute may have. Returns its mask, or an errno. */
static int set_attribute(struct ib_qp_attr *attr, enum traffic_attribute which,
			 unsigned int value)
{
	switch (which) {
	case SET_DEST_RD_ATOMIC:
		attr->max_dest_rd_atomic = value;
		return IB_QP_MAX_DEST_RD_ATOMIC;
	case SET_RD_ATOMIC:
		attr->max_rd_atomic = value;
		return IB_QP_MAX_QP_RD_ATOMIC;
	case SET_ACCESS:
		attr->qp_access_flags = value * IB_ACCESS_REMOTE_WRITE;
		return IB_QP_ACCESS_FLAGS;
	case SET_MTU:
		attr->path_mtu = IB_MTU_256 + value % IB_MTU_4096;
		return IB_QP_PATH_MTU;
	case SET_TIMEOUT:
		attr->timeout = 2 * value;
		return IB_QP_TIMEOUT;
	case SET_RETRIES:
		attr->retry_cnt = attr->rnr_retry = value;
		return IB_QP_RETRY_CNT | IB_QP_RNR_RETRY;
	case SET_RNR_TIMER:
		attr->min_rnr_timer = value;
		return IB_QP_MIN_RNR_TIMER;
	case SET_SEND_PSN:
		attr->sq_psn = value;
		return IB_QP_SQ_PSN;
	case SET_RECEIVE_PSN:
		attr->rq_psn = value;
		return IB_QP_RQ_PSN;
	case SET_PATH:
		return roce_address(&attr->ah_attr, value % NR_PATHS) ?:
									IB_QP_AV;
	case SET_QKEY:
		attr->qkey += value;
		return IB_QP_QKEY;
	}
	return -EINVAL;
}

int run_tune_qp(struct op_call *call)
{
	const unsigned int side = op_number(call, ON_SIDE);
	struct pair *pair = pair_claim(call, true);
	struct ib_qp_attr attr;
	int mask;

	if (!pair)
		return OP_SKIPPED;
	roce_transition(&attr, &pair->settings, pair->sides[side].state, 0);
	mask = set_attribute(&attr, op_number(call, FIRST_OWN),
			     op_number(call, FIRST_OWN + 1));
	if (mask < 0)
		return mask;
	/* A kernel consumer names the state, so that the driver checks the change. */
	if (pair->verbs == &kernel_verbs)
		mask |= IB_QP_STATE;
	return pair->verbs->modify_qp(pair, side, &attr, mask);
}

int run_query_pair(struct op_call *call)
{
	struct pair *pair = pair_claim(call, false);

	return pair ? pair->verbs->query(pair, op_number(call, ON_SIDE)) :
		      OP_SKIPPED;
}

int run_resize_pair_cq(struct op_call *call)
{
	struct pair *pair = pair_claim(call, true);

	if (!pair || !pair->verbs->resize_cq)
		return OP_SKIPPED;
	return pair->verbs->resize_cq(pair, op_number(call, 1));
}

int run_modify_pair_srq(struct op_call *call)
{
	struct ib_srq_attr attr = { .max_wr = op_number(call, 1),
				    .srq_limit = op_number(call, 2) };
	struct pair *pair = pair_claim(call, true);

	if (!pair || !pair->has_srq)
		return OP_SKIPPED;
	return pair->verbs->modify_srq(pair, &attr,
				       (attr.max_wr ? IB_SRQ_MAX_WR : 0) |
					       (attr.srq_limit ? IB_SRQ_LIMIT :
								 0));
}

static int set_member(struct op_call *call, bool joins)
{
	struct pair *pair = pair_claim(call, true);

	if (!pair)
		return OP_SKIPPED;
	return pair->verbs->set_member(pair, op_number(call, ON_SIDE),
				       op_number(call, FIRST_OWN), joins);
}

int run_join_group(struct op_call *call)
{
	return set_member(call, true);
}

int run_leave_group(struct op_call *call)
{
	return set_member(call, false);
}
