// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A kernel consumer of the connection manager. It refuses, with -ECANCELED, a call
 * that the events so far have made illegal.
 */
#include "../addresses.h"
#include "base.h"

#include <linux/cleanup.h>
#include <linux/inet.h>
#include <rdma/ib_cm.h>
#include <rdma/rdma_cm.h>

#define EVENT(name) BIT(RDMA_CM_EVENT_##name)

#define FINAL_EVENTS                                                     \
	(EVENT(ADDR_ERROR) | EVENT(ROUTE_ERROR) | EVENT(CONNECT_ERROR) | \
	 EVENT(UNREACHABLE) | EVENT(REJECTED) | EVENT(DISCONNECTED) |    \
	 EVENT(DEVICE_REMOVAL) | EVENT(TIMEWAIT_EXIT))

#define EVENT_WAIT HZ

static DECLARE_WAIT_QUEUE_HEAD(event_waiters);

/* One end of a connection. */
struct end {
	struct record record;
	/* It serialises the calls, and keeps @id, which is NULL once destroyed. */
	struct mutex lock;
	struct rdma_cm_id *id;
	struct ib_pd *pd;
	struct ib_cq *cq;
	const char *host;
	int port, ps, on_request, on_end;
	/* Until it has had one of the awaited events, a step is under way. */
	unsigned long events, awaited, nr_events;
	bool is_server, is_connecting, has_answered;
	/* A listener keeps the requests that nobody has taken in a list. */
	struct end *listener, *peer, *next_request;
	struct work_struct removal;
};

static bool can_step(const struct end *end)
{
	return end->id && !(end->events & FINAL_EVENTS) &&
	       (!end->awaited || end->events & end->awaited);
}

static int open_qp(struct end *end)
{
	struct ib_qp_init_attr attr = { .cap = { 8, 8, 1, 1 },
					.qp_type = end->id->qp_type };
	const struct ib_recv_wr receive = {};
	int ret;

	if (end->id->qp)
		return 0;
	end->pd = ib_alloc_pd(end->id->device, 0);
	if (IS_ERR(end->pd))
		return PTR_ERR(end->pd);
	attr.send_cq = attr.recv_cq = end->cq =
		ib_alloc_cq(end->id->device, NULL, 16, 0, IB_POLL_DIRECT);
	ret = PTR_ERR_OR_ZERO(end->cq) ?:
					 rdma_create_qp(end->id, end->pd, &attr);
	for (int count = 0; count < 4 && !ret; count++)
		ib_post_recv(end->id->qp, &receive, NULL);
	if (ret && !IS_ERR(end->cq))
		ib_free_cq(end->cq);
	if (ret)
		ib_dealloc_pd(end->pd);
	return ret;
}

static int close_qp(struct end *end)
{
	if (!end->id || !end->id->qp)
		return -ECANCELED;
	rdma_destroy_qp(end->id);
	ib_free_cq(end->cq);
	ib_dealloc_pd(end->pd);
	return 0;
}

static int anytime_cm_destroy_id(struct end *id)
{
	guard(mutex)(&id->lock);
	if (!id->id)
		return -ECANCELED;
	close_qp(id);
	rdma_destroy_id(id->id);
	id->id = NULL;
	return 0;
}

static void destroy_after_removal(struct work_struct *work)
{
	anytime_cm_destroy_id(container_of(work, struct end, removal));
}

static int destroy_end(struct record *record)
{
	struct end *end = container_of(record, struct end, record);

	anytime_cm_destroy_id(end);
	flush_work(&end->removal);
	return 0;
}

static struct end *new_end(int ps, int on_end)
{
	struct end *end = new_record(sizeof(*end));

	mutex_init(&end->lock);
	INIT_WORK(&end->removal, destroy_after_removal);
	end->ps = ps;
	end->on_end = on_end;
	end->record.destroy = destroy_end;
	return end;
}

static const u8 zeroes[255];

static struct rdma_conn_param offer_of(int data, int depth)
{
	return (struct rdma_conn_param){ zeroes,
					 data,
					 depth,
					 depth,
					 .retry_count = 1,
					 .rnr_retry_count = 1 };
}

/* The caller holds the lock of the ID's handler. */
static int accept_request(struct end *end, struct rdma_conn_param offer)
{
	const int ret = rdma_accept(end->id, &offer);

	end->has_answered = true;
	end->is_connecting = !ret;
	return ret;
}

static int reject_request(struct end *end, int data)
{
	end->has_answered = true;
	return rdma_reject(end->id, zeroes, data, IB_CM_REJ_CONSUMER_DEFINED);
}

enum {
	ON_REQUEST_DEFER,
	ON_REQUEST_ACCEPT,
	ON_REQUEST_REJECT,
	ON_REQUEST_REFUSE,
};

enum {
	ON_END_KEEP,
	ON_END_DESTROY,
};

static int handle_request(struct end *listener, struct rdma_cm_id *id)
{
	struct end *server;

	if (listener->on_request == ON_REQUEST_REFUSE)
		return -ECONNREFUSED;
	server = id->context = new_end(listener->ps, listener->on_end);
	server->id = id;
	server->is_server = true;
	server->listener = listener;
	if (listener->on_request == ON_REQUEST_ACCEPT && !open_qp(server))
		accept_request(server, offer_of(0, 1));
	else if (listener->on_request != ON_REQUEST_DEFER)
		reject_request(server, 0);
	server->next_request = xchg(&listener->next_request, server);
	return 0;
}

static int handle_event(struct rdma_cm_id *id, struct rdma_cm_event *event)
{
	struct end *end = id->context;
	int ret = 0;

	if (event->event == RDMA_CM_EVENT_CONNECT_REQUEST) {
		ret = handle_request(end, id);
	} else if (BIT(event->event) & FINAL_EVENTS &&
		   end->on_end == ON_END_DESTROY && mutex_trylock(&end->lock)) {
		ret = id->qp ? 0 : -ECONNABORTED;
		end->id = ret ? NULL : id;
		mutex_unlock(&end->lock);
	}
	if (!ret && event->event == RDMA_CM_EVENT_DEVICE_REMOVAL)
		queue_work(system_long_wq, &end->removal);
	set_bit(event->event, &end->events);
	end->nr_events++;
	wake_up_all(&event_waiters);
	return ret;
}

static int await_event(struct end *end, unsigned long events)
{
	if (!wait_event_timeout(event_waiters,
				end->events & (events | FINAL_EVENTS),
				EVENT_WAIT))
		return -ETIMEDOUT;
	return end->events & events ? 0 : -ECONNABORTED;
}

static struct sockaddr *fill_address(struct sockaddr_storage *address,
				     const char *host, int port)
{
	char service[16];

	snprintf(service, sizeof(service), "%d", port ? 7470 + port : 0);
	inet_pton_with_scope(&init_net, AF_UNSPEC, host, service, address);
	return (struct sockaddr *)address;
}

#define ADDRESS(host, port) \
	fill_address(&(struct sockaddr_storage){}, host, port)

static int anytime_cm_bind(struct end *id, const char *addr, int port)
{
	int ret;

	guard(mutex)(&id->lock);
	ret = can_step(id) ? rdma_bind_addr(id->id, ADDRESS(addr, port)) :
			     -ECANCELED;
	if (!ret) {
		id->host = addr;
		id->port = port;
	}
	return ret;
}

static int anytime_cm_listen(struct end *id, int backlog)
{
	guard(mutex)(&id->lock);
	return can_step(id) ? rdma_listen(id->id, backlog) : -ECANCELED;
}

static int then_await(struct end *end, int ret, unsigned long events)
{
	if (!ret)
		end->awaited = events;
	return ret;
}

enum {
	SOURCE_UNSET,
	SOURCE_SAME,
};

static int anytime_cm_resolve_addr(struct end *id, const char *addr, int port,
				   int source)
{
	guard(mutex)(&id->lock);
	if (!can_step(id))
		return -ECANCELED;
	return then_await(id,
			  rdma_resolve_addr(id->id,
					    source ? ADDRESS(addr, 0) : NULL,
					    ADDRESS(addr, port), 50),
			  EVENT(ADDR_RESOLVED));
}

static bool has_device(const struct end *end)
{
	return can_step(end) &&
	       (end->is_server || end->events & EVENT(ADDR_RESOLVED));
}

static int anytime_cm_resolve_route(struct end *id)
{
	guard(mutex)(&id->lock);
	return has_device(id) ? then_await(id, rdma_resolve_route(id->id, 50),
					   EVENT(ROUTE_RESOLVED)) :
				-ECANCELED;
}

enum {
	PS_TCP = RDMA_PS_TCP,
	PS_UDP = RDMA_PS_UDP,
	PS_IPOIB = RDMA_PS_IPOIB,
	PS_IB = RDMA_PS_IB,
	PS_IB_UD = -RDMA_PS_IB,
};

enum {
	STATE_IDLE,
	STATE_BOUND,
	STATE_LISTENING,
	STATE_ADDR_RESOLVED,
	STATE_ROUTE_RESOLVED,
};

static int anytime_cm_create_id(struct end **made, int ps, int state,
				const char *addr, int port, int on_request,
				int on_end)
{
	struct end *end = *made = new_end(ps, on_end);
	struct rdma_cm_id *id = rdma_create_id(
		&init_net, handle_event, end, abs(ps),
		ps == PS_TCP || ps == PS_IB ? IB_QPT_RC : IB_QPT_UD);
	int ret = PTR_ERR_OR_ZERO(id);

	end->id = ret ? NULL : id;
	end->on_request = on_request;
	if (!ret && (state == STATE_BOUND || state == STATE_LISTENING))
		ret = anytime_cm_bind(end, addr, port);
	if (!ret && state == STATE_LISTENING)
		ret = anytime_cm_listen(end, 2);
	if (!ret && state >= STATE_ADDR_RESOLVED)
		ret = anytime_cm_resolve_addr(end, addr, port, SOURCE_UNSET) ?:
			      await_event(end, EVENT(ADDR_RESOLVED));
	if (!ret && state == STATE_ROUTE_RESOLVED)
		ret = anytime_cm_resolve_route(end) ?:
			      await_event(end, EVENT(ROUTE_RESOLVED));
	return ret;
}

static int anytime_cm_create_qp(struct end *id)
{
	guard(mutex)(&id->lock);
	return has_device(id) && !id->is_connecting && !id->has_answered ?
		       open_qp(id) :
		       -ECANCELED;
}

static int anytime_cm_destroy_qp(struct end *id)
{
	guard(mutex)(&id->lock);
	return close_qp(id);
}

static int anytime_cm_connect(struct end *id, int data, int depth)
{
	struct rdma_conn_param offer = offer_of(data, depth);
	int ret;

	guard(mutex)(&id->lock);
	if (!can_step(id) || !(id->events & EVENT(ROUTE_RESOLVED)) ||
	    id->is_connecting)
		return -ECANCELED;
	ret = open_qp(id) ?: rdma_connect(id->id, &offer);
	id->is_connecting = !ret;
	return then_await(id, ret, EVENT(ESTABLISHED));
}

static bool can_answer(const struct end *end)
{
	return can_step(end) && end->is_server && !end->has_answered;
}

static int anytime_cm_accept(struct end *id, int data, int depth)
{
	int ret;

	guard(mutex)(&id->lock);
	ret = can_answer(id) ? open_qp(id) : -ECANCELED;
	if (ret)
		return ret;
	rdma_lock_handler(id->id);
	ret = accept_request(id, offer_of(data, depth));
	rdma_unlock_handler(id->id);
	return ret;
}

static int anytime_cm_reject(struct end *id, int data)
{
	guard(mutex)(&id->lock);
	return can_answer(id) ? reject_request(id, data) : -ECANCELED;
}

static int anytime_cm_get_request(struct end **made, struct end *id)
{
	struct end *listener = id->listener ?: id;

	if (!wait_event_timeout(event_waiters, listener->next_request,
				EVENT_WAIT))
		return -ETIMEDOUT;
	*made = listener->next_request;
	listener->next_request = (*made)->next_request;
	return 0;
}

enum {
	UNTIL_SENT,
	UNTIL_PENDING,
	UNTIL_RECEIVED,
	UNTIL_ACCEPTED,
	UNTIL_ESTABLISHED,
};

static int answer(struct end *caller, int until)
{
	struct end *server;
	int ret;

	if (until == UNTIL_PENDING)
		wait_event_timeout(event_waiters,
				   caller->listener->next_request, EVENT_WAIT);
	if (until <= UNTIL_PENDING)
		return 0;
	ret = anytime_cm_get_request(&server, caller);
	if (ret)
		return ret;
	server->peer = caller;
	caller->peer = server;
	if (until >= UNTIL_ACCEPTED && !server->has_answered)
		ret = anytime_cm_accept(server, 0, 1);
	if (ret || until != UNTIL_ESTABLISHED)
		return ret;
	ret = await_event(caller, EVENT(ESTABLISHED));
	return ret || (server->ps != PS_TCP && server->ps != PS_IB) ?
		       ret :
		       await_event(server, EVENT(ESTABLISHED));
}

enum {
	SIDE_CLIENT,
	SIDE_SERVER,
	SIDE_LISTENER,
};

/* Where that side does not exist yet, the listener stands in for it. */
static int anytime_cm_side(struct end **made, struct end *id, int side)
{
	if (!id->listener && id->peer)
		id = id->peer;
	*made = side == SIDE_LISTENER		       ? NULL :
		id->is_server == (side == SIDE_SERVER) ? id :
							 id->peer;
	*made = *made ?: id->listener ?: id;
	return 0;
}

static int anytime_cm_dial(struct end **made, struct end *id, int until,
			   int side, int data, int depth)
{
	struct end *listener = id->listener ?: id, *caller;
	const char *host = listener->host ?: ADDR_IPV4;
	int ret;

	if (!strcmp(host, ADDR_ANY4) || !strcmp(host, ADDR_ANY6))
		host = *host == ':' ? ADDR_IPV6 : ADDR_IPV4;
	ret = anytime_cm_create_id(&caller, listener->ps, STATE_ROUTE_RESOLVED,
				   host, listener->port, ON_REQUEST_DEFER,
				   listener->on_end);
	caller->listener = listener;
	listener->peer = listener->peer ?: caller;
	ret = ret					      ?:
		      anytime_cm_connect(caller, data, depth) ?:
		      answer(caller, until);
	anytime_cm_side(made, caller, side);
	return ret;
}

static int anytime_cm_pair(struct end **made, int ps, const char *addr,
			   int until, int side, int on_request, int on_end)
{
	static atomic_t port = ATOMIC_INIT(100);

	return anytime_cm_create_id(made, ps, STATE_LISTENING, addr, atomic_inc_return(&port), on_request, on_end) ?:
		       anytime_cm_dial(made, *made, until, side, 0, 1);
}

static bool has_connection(const struct end *end)
{
	return end->id && end->is_connecting && end->id->qp_type == IB_QPT_RC;
}

static int anytime_cm_disconnect(struct end *id)
{
	guard(mutex)(&id->lock);
	return has_connection(id) ? rdma_disconnect(id->id) : -ECANCELED;
}

static int anytime_cm_send(struct end *id, int count)
{
	const struct ib_send_wr wr = { .opcode = IB_WR_SEND };
	int ret;

	guard(mutex)(&id->lock);
	ret = has_connection(id) && id->id->qp ? 0 : -ECANCELED;
	while (count-- && !ret)
		ret = ib_post_send(id->id->qp, &wr, NULL);
	return ret;
}

static int anytime_cm_wait(struct end *id)
{
	const unsigned long before = id->nr_events;

	return wait_event_timeout(event_waiters, id->nr_events != before,
				  EVENT_WAIT) ?
		       0 :
		       -ETIMEDOUT;
}

#define GROUP_IPV4 "239.0.0.1"
#define GROUP_OTHER_IPV4 "239.0.0.2"
#define GROUP_IPV6 "ff0e::1"

#define MEMBER_FULL BIT(FULLMEMBER_JOIN)
#define MEMBER_SEND_ONLY BIT(SENDONLY_FULLMEMBER_JOIN)

struct membership {
	struct record record;
	struct end *end;
	const char *group;
};

static int anytime_cm_join(struct membership **made, struct end *id,
			   const char *group, int member)
{
	*made = new_record(sizeof(**made));
	(*made)->end = id;
	(*made)->group = group;
	if (!id->host && !id->is_server && !id->events)
		anytime_cm_bind(id, ADDR_IPV4, 0);
	guard(mutex)(&id->lock);
	return can_step(id) && !id->id->qp ?
		       rdma_join_multicast(id->id, ADDRESS(group, 0), member,
					   NULL) :
		       -ECANCELED;
}

static int anytime_cm_leave(struct membership *mcast)
{
	guard(mutex)(&mcast->end->lock);
	if (!mcast->end->id)
		return -ECANCELED;
	rdma_leave_multicast(mcast->end->id, ADDRESS(mcast->group, 0));
	return 0;
}
