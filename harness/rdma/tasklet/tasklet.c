// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A consumer that polls for itself, as RDS does: each direction of a connection
 * has a CQ from ib_create_cq(), whose events schedule a tasklet.
 */
#include <linux/interrupt.h>
#include <linux/slab.h>

#include "rdma/verbs/client.h"
#include "rdma/verbs/endpoint.h"

#define POLL_BATCH 4
#define COUNT_ARG NUMBER_ARG(count, 1, 4, 64, 1)
#define IO_FAULTS "late_event repeated_event cq_overrun poll_cq"
#define SETUP_FAULTS "kmalloc create_cq create_qp"
#define SHUTDOWN_FAULTS "modify_qp destroy_qp destroy_cq"

/* What exists. A setup or shutdown that fails goes on from there next time. */
enum conn_state {
	CONN_DOWN,
	CONN_HAS_SEND_CQ,
	CONN_HAS_CQS,
	CONN_QUIESCED,
	CONN_UP,
};

struct direction {
	struct conn *conn;
	struct cq_user user;
	enum ib_cq_notify_flags notify;
	unsigned int vector;
	struct tasklet_struct tasklet;
	struct ib_wc wcs[POLL_BATCH];
};

struct conn {
	struct ib_pd *pd;
	enum conn_state state;
	/* While it is set, the tasklets keep away from the CQs and the QP. */
	atomic_t quiesce;
	struct direction directions[NR_QP_QUEUES];
	struct endpoint endpoint;
};

static const struct object_type conn_type = {
	.prefix = "conn",
	.help = "a connection whose CQs are polled by tasklets",
};

static void conn_poll(struct direction *direction)
{
	struct ib_cq *cq = direction->user.cq;
	int polled;

	/* A poll that fails is tried again. */
	while ((polled = ib_poll_cq(cq, POLL_BATCH, direction->wcs)))
		for (int i = 0; i < polled; i++)
			direction->wcs[i].wr_cqe->done(cq, &direction->wcs[i]);
}

static void conn_tasklet(struct tasklet_struct *tasklet)
{
	struct direction *direction = container_of(tasklet, struct direction,
						   tasklet);

	if (atomic_read(&direction->conn->quiesce))
		return;

	conn_poll(direction);
	ib_req_notify_cq(direction->user.cq, direction->notify);
	/* Entries that came before the arming raise no event. */
	conn_poll(direction);
}

static void conn_comp_handler(struct ib_cq *cq, void *context)
{
	struct direction *direction = context;

	tasklet_schedule(&direction->tasklet);
}

static void kill_tasklets(struct conn *conn)
{
	for (unsigned int i = 0; i < NR_QP_QUEUES; i++)
		tasklet_kill(&conn->directions[i].tasklet);
}

static int open_cq(struct direction *direction)
{
	struct cq_user *user = &direction->user;
	struct ib_cq_init_attr attr = {
		.cqe = user->size,
		.comp_vector = direction->vector,
	};

	user->cq = ib_create_cq(direction->conn->pd->device, conn_comp_handler,
				NULL, direction, &attr);
	if (IS_ERR(user->cq))
		return PTR_ERR(user->cq);
	user->audit = audit_open_cq(user->cq, user->size, AUDIT_SOFTIRQ);
	return 0;
}

static int close_cq(struct direction *direction)
{
	int ret = ib_destroy_cq_user(direction->user.cq, NULL);

	if (!ret)
		audit_close_cq(direction->user.audit);
	/* Events came up to now, and the tasklet's memory may go next. */
	tasklet_kill(&direction->tasklet);
	return ret;
}

static int quiesce(struct conn *conn)
{
	int ret = endpoint_fail(&conn->endpoint);

	if (ret)
		return ret;
	for (unsigned int i = 0; i < NR_QP_QUEUES; i++)
		audit_wait(conn->endpoint.queues[i]);

	/* First, so that the kill waits for a tasklet that saw it clear. */
	atomic_set(&conn->quiesce, 1);
	kill_tasklets(conn);
	return 0;
}

static int step_down(struct conn *conn)
{
	if (conn->state == CONN_UP)
		return quiesce(conn);
	if (conn->state == CONN_QUIESCED)
		return endpoint_close(&conn->endpoint);
	return close_cq(
		&conn->directions[conn->state == CONN_HAS_CQS ? QP_RECV :
								QP_SEND]);
}

static int conn_shutdown(struct conn *conn)
{
	while (conn->state != CONN_DOWN) {
		int ret = step_down(conn);

		if (ret)
			return ret;
		conn->state--;
	}
	return 0;
}

static int conn_setup(struct conn *conn)
{
	int ret = open_cq(&conn->directions[QP_SEND]);

	if (ret)
		return ret;
	conn->state = CONN_HAS_SEND_CQ;
	ret = open_cq(&conn->directions[QP_RECV]);
	if (ret)
		return ret;
	conn->state = CONN_HAS_CQS;
	ret = endpoint_open(&conn->endpoint, conn->pd);
	if (ret)
		return ret;

	conn->state = CONN_UP;
	atomic_set(&conn->quiesce, 0);
	for (unsigned int i = 0; i < NR_QP_QUEUES; i++)
		ib_req_notify_cq(conn->directions[i].user.cq,
				 conn->directions[i].notify);
	return 0;
}

static int destroy_conn(void *object)
{
	struct conn *conn = object;
	int ret = conn_shutdown(conn);

	if (!ret)
		kfree(conn);
	return ret;
}

enum {
	CONNECT_CQE,
	CONNECT_VECTOR,
	CONNECT_PD
};

static void init_direction(struct op_call *call, struct conn *conn,
			   enum qp_queue queue)
{
	struct direction *direction = &conn->directions[queue];

	direction->conn = conn;
	direction->user.size = op_number(call, CONNECT_CQE);
	direction->notify = queue == QP_SEND ? IB_CQ_NEXT_COMP :
					       IB_CQ_SOLICITED;
	direction->vector = (op_number(call, CONNECT_VECTOR) + queue) %
			    conn->pd->device->num_comp_vectors;
	tasklet_setup(&direction->tasklet, conn_tasklet);
	conn->endpoint.users[queue] = &direction->user;
}

static int run_connect(struct op_call *call)
{
	struct ib_pd *pd = client_pd(call, CONNECT_PD);
	struct conn *conn;

	if (!pd)
		return OP_SKIPPED;
	conn = kzalloc(sizeof(*conn), GFP_KERNEL);
	if (!conn)
		return -ENOMEM;
	conn->pd = pd;
	init_direction(call, conn, QP_SEND);
	init_direction(call, conn, QP_RECV);
	op_name(call, conn);
	op_make(call, conn, destroy_conn);
	return conn_setup(conn);
}
DEFINE_OP(connect,
	  .help = "make a connection: two CQs, their tasklets and a QP",
	  .group = "tasklet", .weight = 8, .makes = &conn_type,
	  .args = { NUMBER_ARG(cqe, 1, 12, 64, 8),
		    NUMBER_ARG(vector, 0, 3, 3, 0), OPTIONAL_ARG(pd, pd_type) },
	  .faults = SETUP_FAULTS, .run = run_connect);

static int run_disconnect(struct op_call *call)
{
	struct conn *conn = op_own(call, 0);

	return conn ? conn_shutdown(conn) : OP_SKIPPED;
}
DEFINE_OP(disconnect, .help = "flush, quiesce, and destroy the QP and the CQs",
	  .group = "tasklet", .weight = 5,
	  .args = { OBJECT_ARG(conn, conn_type) },
	  .faults = SHUTDOWN_FAULTS " " IO_FAULTS, .run = run_disconnect);

static int run_reconnect(struct op_call *call)
{
	struct conn *conn = op_own(call, 0);

	if (!conn)
		return OP_SKIPPED;
	return conn_shutdown(conn) ?: conn_setup(conn);
}
DEFINE_OP(reconnect, .help = "disconnect if need be, and connect again",
	  .group = "tasklet", .weight = 6,
	  .args = { OBJECT_ARG(conn, conn_type) },
	  .faults = SHUTDOWN_FAULTS " " SETUP_FAULTS, .run = run_reconnect);

DEFINE_OP(free_conn, .help = "disconnect if need be, and free the connection",
	  .group = "tasklet", .weight = 6, .destroys = true,
	  .args = { OBJECT_ARG(conn, conn_type) }, .faults = SHUTDOWN_FAULTS,
	  .run = op_destroy);

static struct endpoint *connected_endpoint(struct op_call *call)
{
	struct conn *conn = op_own(call, 0);

	return conn && conn->state == CONN_UP ? &conn->endpoint : NULL;
}

static int run_conn_send(struct op_call *call)
{
	struct endpoint *endpoint = connected_endpoint(call);

	if (!endpoint)
		return OP_SKIPPED;
	return endpoint_send(endpoint, op_number(call, 1), op_number(call, 2));
}
DEFINE_OP(conn_send, .help = "post sends on a connection that is up",
	  .group = "tasklet", .weight = 12,
	  .args = { OBJECT_ARG(conn, conn_type), COUNT_ARG,
		    CHOICE_ARG(signal, signalling_names, SIGNAL_ALL) },
	  .faults = "post_send " IO_FAULTS, .run = run_conn_send);

static int run_conn_recv(struct op_call *call)
{
	struct endpoint *endpoint = connected_endpoint(call);

	if (!endpoint)
		return OP_SKIPPED;
	return endpoint_receive(endpoint, op_number(call, 1),
				op_number(call, 2));
}
DEFINE_OP(conn_recv, .help = "post receives on a connection that is up",
	  .group = "tasklet", .weight = 10,
	  .args = { OBJECT_ARG(conn, conn_type), COUNT_ARG,
		    CHOICE_ARG(peer, peer_names, PEER_SENDS) },
	  .faults = "post_recv " IO_FAULTS, .run = run_conn_recv);
