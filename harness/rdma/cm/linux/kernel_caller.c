// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A kernel consumer of rdma_cm. It makes one call at a time on an ID, starts no
 * step while another is under way, destroys the QP before the ID, and destroys
 * the ID when its device goes.
 */
#include <linux/cleanup.h>
#include <linux/slab.h>
#include <rdma/ib_cm.h>

#include "rdma/cm/linux/end.h"
#include "run/world.h"
#include "sim/trace.h"

#define QUEUE_DEPTH 8
/* This is fewer than the peer may send, so that it can run out. */
#define NR_RECEIVES 4

/* It is freed with its ID, so that an event which comes later is a finding. */
struct handler_context {
	struct kernel_end *owner;
};

struct kernel_end {
	struct cm_end end;
	/* It serialises the calls, and protects all that follows. */
	struct mutex lock;
	/* It is NULL once the ID is destroyed. */
	struct rdma_cm_id *id;
	struct handler_context *context;
	struct ib_pd *pd;
	struct ib_cq *cq;
	unsigned int nr_sent;
	/* Until the handler has had one of these events, a step is under way. */
	unsigned long awaited;
	/* It has connected or accepted, and has accepted or rejected. */
	bool is_connecting, has_answered;
	struct work_struct removal;
};

static const u8 private_data[U8_MAX];

static struct kernel_end *kernel_end(struct cm_end *end)
{
	return container_of(end, struct kernel_end, end);
}

/* Returns the end with its lock held, and unlocks it when the scope is left. */
#define LOCKED_END(name, of)                      \
	struct kernel_end *name = kernel_end(of); \
	guard(mutex)(&name->lock)

static bool has_had(struct kernel_end *self, unsigned long events)
{
	sim_acquire(&self->end);
	return self->end.events & events;
}

static bool can_step(struct kernel_end *self)
{
	return self->id && !has_had(self, CM_FINAL_EVENTS) &&
	       (!self->awaited || has_had(self, self->awaited));
}

static bool has_device(struct kernel_end *self)
{
	return self->id &&
	       (self->end.is_server || has_had(self, CM_EVENT(ADDR_RESOLVED)));
}

static void post_receives(struct ib_qp *qp)
{
	const struct ib_recv_wr wr = {};

	for (unsigned int i = 0; i < NR_RECEIVES; i++)
		ib_post_recv(qp, &wr, NULL);
}

/* Nobody polls the CQ, which has room for all that the QP will ever post. */
static int open_qp(struct kernel_end *self)
{
	struct ib_qp_init_attr attr = {
		.cap = { .max_send_wr = QUEUE_DEPTH,
			 .max_recv_wr = QUEUE_DEPTH,
			 .max_send_sge = 1,
			 .max_recv_sge = 1 },
		.sq_sig_type = IB_SIGNAL_ALL_WR,
		.qp_type = self->id->qp_type,
	};
	int ret;

	if (self->id->qp)
		return 0;
	self->pd = ib_alloc_pd(self->id->device, 0);
	if (IS_ERR(self->pd))
		return PTR_ERR(self->pd);
	self->cq = ib_alloc_cq(self->id->device, NULL, 2 * QUEUE_DEPTH, 0,
			       IB_POLL_DIRECT);
	ret = PTR_ERR_OR_ZERO(self->cq);
	if (ret)
		goto err_pd;
	attr.send_cq = self->cq;
	attr.recv_cq = self->cq;
	ret = rdma_create_qp(self->id, self->pd, &attr);
	if (ret)
		goto err_cq;
	post_receives(self->id->qp);
	return 0;

err_cq:
	ib_free_cq(self->cq);
err_pd:
	ib_dealloc_pd(self->pd);
	return ret;
}

static void close_qp(struct kernel_end *self)
{
	rdma_destroy_qp(self->id);
	ib_free_cq(self->cq);
	ib_dealloc_pd(self->pd);
}

static void forget_id(struct kernel_end *self)
{
	self->id = NULL;
	kfree(self->context);
}

static int destroy(struct cm_end *end)
{
	LOCKED_END(self, end);

	if (!self->id)
		return OP_SKIPPED;
	if (self->id->qp)
		close_qp(self);
	rdma_destroy_id(self->id);
	forget_id(self);
	return 0;
}

static void destroy_after_removal(struct work_struct *work)
{
	destroy(&container_of(work, struct kernel_end, removal)->end);
}

static int prepare(struct kernel_end *self)
{
	mutex_init(&self->lock);
	INIT_WORK(&self->removal, destroy_after_removal);
	self->context = kmalloc(sizeof(*self->context), GFP_KERNEL);
	if (!self->context)
		return -ENOMEM;
	self->context->owner = self;
	return 0;
}

static struct rdma_conn_param conn_param(const struct cm_offer *offer)
{
	return (struct rdma_conn_param){
		.private_data = private_data,
		.private_data_len = offer->data_length,
		.responder_resources = offer->depth,
		.initiator_depth = offer->depth,
		.retry_count = CM_RETRIES,
		.rnr_retry_count = CM_RETRIES,
	};
}

/* The caller holds the ID's handler lock. */
static int accept_locked(struct kernel_end *self, const struct cm_offer *offer)
{
	struct rdma_conn_param param = conn_param(offer);
	const int ret = rdma_accept(self->id, &param);

	self->has_answered = true;
	self->is_connecting = !ret;
	return ret;
}

static int reject_request(struct kernel_end *self, u8 data_length)
{
	self->has_answered = true;
	return rdma_reject(self->id, private_data, data_length,
			   IB_CM_REJ_CONSUMER_DEFINED);
}

/*
 * No operation can name the new end before cm_note_request(), so its lock is free.
 * Waiting for it would invert the order of that lock and the handler's.
 */
static int handle_request(struct kernel_end *listener, struct rdma_cm_id *id)
{
	const enum cm_on_request policy = listener->end.on_request;
	struct kernel_end *self;

	if (policy == ON_REQUEST_REFUSE)
		return -ECONNREFUSED;
	self = kernel_end(cm_end_new_server(&listener->end));
	if (prepare(self))
		return -ENOMEM;
	WARN_ON(!mutex_trylock(&self->lock));
	self->id = id;
	id->context = self->context;
	if (policy == ON_REQUEST_ACCEPT && !open_qp(self))
		accept_locked(self, &(struct cm_offer){ .depth = 1 });
	else if (policy != ON_REQUEST_DEFER)
		reject_request(self, 0);
	mutex_unlock(&self->lock);
	cm_note_request(&self->end, &listener->end);
	return 0;
}

/* A handler may have its ID destroyed only if no call is using that. */
static bool give_up_id(struct kernel_end *self)
{
	bool can;

	if (!mutex_trylock(&self->lock))
		return false;
	can = !self->id->qp;
	if (can)
		forget_id(self);
	mutex_unlock(&self->lock);
	return can;
}

static int handle_event(struct rdma_cm_id *id, struct rdma_cm_event *event)
{
	const struct handler_context *context = id->context;
	struct kernel_end *self = context->owner;
	u8 length;

	trace_note(id, "the consumer hears of: %s",
		   rdma_event_msg(event->event));
	if (event->event == RDMA_CM_EVENT_CONNECT_REQUEST)
		return handle_request(self, id);
	if (event->event == RDMA_CM_EVENT_REJECTED) {
		trace_note(id, "the reason is: %s",
			   rdma_reject_msg(id, event->status));
		rdma_consumer_reject_data(id, event, &length);
	}
	cm_note_event(&self->end, event->event);
	if (BIT(event->event) & CM_FINAL_EVENTS && self->end.destroy_on_end &&
	    give_up_id(self))
		return -ECONNABORTED;
	if (event->event == RDMA_CM_EVENT_DEVICE_REMOVAL)
		queue_work(system_long_wq, &self->removal);
	return 0;
}

static int create(struct cm_end *end)
{
	struct kernel_end *self = kernel_end(end);
	const int ret = prepare(self);
	struct rdma_cm_id *id;

	if (ret)
		return ret;
	guard(mutex)(&self->lock);
	id = rdma_create_id(&init_net, handle_event, self->context,
			    cm_port_space(end), cm_qp_type(end));
	if (IS_ERR(id)) {
		forget_id(self);
		return PTR_ERR(id);
	}
	self->id = id;
	return 0;
}

static int bind(struct cm_end *end, union cm_address *address)
{
	LOCKED_END(self, end);

	if (!can_step(self))
		return OP_SKIPPED;
	return rdma_bind_addr(self->id, &address->any);
}

static int listen(struct cm_end *end, int backlog)
{
	LOCKED_END(self, end);

	return can_step(self) ? rdma_listen(self->id, backlog) : OP_SKIPPED;
}

static int await_unless_failed(struct kernel_end *self, int ret,
			       unsigned long events)
{
	if (!ret)
		self->awaited = events;
	return ret;
}

static int resolve_addr(struct cm_end *end, union cm_address *source,
			union cm_address *destination)
{
	LOCKED_END(self, end);

	if (!can_step(self))
		return OP_SKIPPED;
	return await_unless_failed(
		self,
		rdma_resolve_addr(self->id, source ? &source->any : NULL,
				  &destination->any, CM_RESOLVE_TIMEOUT_MS),
		CM_EVENT(ADDR_RESOLVED));
}

static int resolve_route(struct cm_end *end)
{
	LOCKED_END(self, end);

	if (!can_step(self) || !has_device(self))
		return OP_SKIPPED;
	return await_unless_failed(
		self, rdma_resolve_route(self->id, CM_RESOLVE_TIMEOUT_MS),
		CM_EVENT(ROUTE_RESOLVED));
}

static int set_option(struct cm_end *end, enum cm_option option, int value)
{
	LOCKED_END(self, end);

	if (!can_step(self))
		return OP_SKIPPED;
	switch (option) {
	case OPTION_TOS:
		rdma_set_service_type(self->id, value);
		return 0;
	case OPTION_REUSEADDR:
		return rdma_set_reuseaddr(self->id, !!value);
	case OPTION_AFONLY:
		return rdma_set_afonly(self->id, !!value);
	case OPTION_ACK_TIMEOUT:
		return rdma_set_ack_timeout(self->id, value);
	case OPTION_MIN_RNR_TIMER:
		if (self->id->qp_type == IB_QPT_RC)
			return rdma_set_min_rnr_timer(self->id, value);
		return OP_SKIPPED;
	default:
		return OP_SKIPPED;
	}
}

static int create_qp(struct cm_end *end)
{
	LOCKED_END(self, end);

	if (!can_step(self) || !has_device(self) || self->is_connecting ||
	    self->has_answered)
		return OP_SKIPPED;
	return open_qp(self);
}

static int destroy_qp(struct cm_end *end)
{
	LOCKED_END(self, end);

	if (!self->id || !self->id->qp)
		return OP_SKIPPED;
	close_qp(self);
	return 0;
}

static int init_qp_attr(struct cm_end *end, enum ib_qp_state state)
{
	LOCKED_END(self, end);
	struct ib_qp_attr attr = { .qp_state = state };
	int mask;

	if (!can_step(self) || !has_device(self))
		return OP_SKIPPED;
	return rdma_init_qp_attr(self->id, &attr, &mask);
}

static int connect(struct cm_end *end, const struct cm_offer *offer)
{
	LOCKED_END(self, end);
	struct rdma_conn_param param = conn_param(offer);
	int ret;

	if (!can_step(self) || !has_had(self, CM_EVENT(ROUTE_RESOLVED)) ||
	    self->is_connecting)
		return OP_SKIPPED;
	ret = open_qp(self) ?: rdma_connect(self->id, &param);
	self->is_connecting = !ret;
	return await_unless_failed(self, ret, CM_EVENT(ESTABLISHED));
}

static bool can_answer(struct kernel_end *self)
{
	return can_step(self) && self->end.is_server && !self->has_answered;
}

static int accept(struct cm_end *end, const struct cm_offer *offer)
{
	LOCKED_END(self, end);
	int ret;

	if (!can_answer(self))
		return OP_SKIPPED;
	ret = open_qp(self);
	if (ret)
		return ret;
	rdma_lock_handler(self->id);
	ret = accept_locked(self, offer);
	rdma_unlock_handler(self->id);
	return ret;
}

static int reject(struct cm_end *end, u8 data_length)
{
	LOCKED_END(self, end);

	return can_answer(self) ? reject_request(self, data_length) :
				  OP_SKIPPED;
}

static bool has_connection(const struct kernel_end *self)
{
	return self->id && self->is_connecting &&
	       self->id->qp_type == IB_QPT_RC;
}

static int notify(struct cm_end *end, enum ib_event_type event)
{
	LOCKED_END(self, end);

	/* No QP has an alternate path, so none can report that it has migrated. */
	if (!has_connection(self) || event == IB_EVENT_PATH_MIG)
		return OP_SKIPPED;
	return rdma_notify(self->id, event);
}

static int disconnect(struct cm_end *end)
{
	LOCKED_END(self, end);

	return has_connection(self) ? rdma_disconnect(self->id) : OP_SKIPPED;
}

static int join(struct cm_membership *membership)
{
	LOCKED_END(self, membership->end);

	/* rdma_cm does not attach a QP to a group, and so refuses to have one. */
	if (!can_step(self) || self->id->qp)
		return OP_SKIPPED;
	return rdma_join_multicast(self->id, &membership->group.any,
				   BIT(membership->send_only ?
					       SENDONLY_FULLMEMBER_JOIN :
					       FULLMEMBER_JOIN),
				   NULL);
}

static int leave(struct cm_membership *membership)
{
	LOCKED_END(self, membership->end);

	if (!self->id)
		return OP_SKIPPED;
	rdma_leave_multicast(self->id, &membership->group.any);
	return 0;
}

static bool wait(struct cm_end *end, u64 timeout, bool read)
{
	return sim_wait_timeout(cm_event_counter(), "an rdma_cm event",
				timeout);
}

const struct cm_caller cm_kernel_caller = {
	.size = sizeof(struct kernel_end),
	.create = create,
	.bind = bind,
	.listen = listen,
	.resolve_addr = resolve_addr,
	.resolve_route = resolve_route,
	.set_option = set_option,
	.create_qp = create_qp,
	.destroy_qp = destroy_qp,
	.init_qp_attr = init_qp_attr,
	.connect = connect,
	.accept = accept,
	.reject = reject,
	.notify = notify,
	.disconnect = disconnect,
	.join = join,
	.leave = leave,
	.destroy = destroy,
	.wait = wait,
};

static int send_messages(struct cm_end *end, unsigned int count)
{
	LOCKED_END(self, end);
	const struct ib_send_wr wr = { .opcode = IB_WR_SEND };
	int ret = OP_SKIPPED;

	/* A server may send once it has accepted, and a client has to wait. */
	if (!has_connection(self) || !self->id->qp ||
	    !(end->is_server || has_had(self, CM_EVENT(ESTABLISHED))))
		return OP_SKIPPED;
	for (; count && self->nr_sent < QUEUE_DEPTH; count--, self->nr_sent++)
		ret = ib_post_send(self->id->qp, &wr, NULL);
	return ret;
}

int run_cm_send(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	if (end->caller != &cm_kernel_caller)
		return OP_SKIPPED;
	return send_messages(end, op_number(call, 1));
}

/* A listener is older than its requests, so it has made its last by their turn. */
static void destroy_remaining_ids(void)
{
	for (struct cm_end *end = cm_oldest_end(); end; end = end->next) {
		if (end->caller != &cm_kernel_caller ||
		    !kernel_end(end)->context)
			continue;
		sim_acquire(end);
		destroy(end);
		flush_work(&kernel_end(end)->removal);
	}
}
DEFINE_WORLD_HOOK(STAGE_CLOSE, destroy_remaining_ids);
