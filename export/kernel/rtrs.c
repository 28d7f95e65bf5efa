// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The users of rtrs's client and server, which do what rnbd does. */
#include "../addresses.h"
#include "base.h"

#include <rtrs.h>

#define RTRS_TCP_PORT 1234

/* Each request says how the server's user is to answer it. */
enum {
	ANSWER_AT_ONCE,
	ANSWER_LATER,
	ANSWER_ERROR,
	ANSWER_REFUSE,
};

struct late_answer {
	struct work_struct work;
	struct rtrs_srv_op *op;
};

static void answer_late(struct work_struct *work)
{
	struct late_answer *late = container_of(work, typeof(*late), work);

	/* This is long enough for the next few steps to find the request in flight. */
	msleep(2500);
	rtrs_srv_resp_rdma(late->op, 0);
	kfree(late);
}

static int serve_request(void *priv, struct rtrs_srv_op *op, void *data,
			 size_t size, const void *message, size_t message_size)
{
	const u8 how = message_size ? *(const u8 *)message : ANSWER_REFUSE;
	struct late_answer *late;

	if (how == ANSWER_REFUSE)
		return -EINVAL;
	if (how != ANSWER_LATER) {
		rtrs_srv_resp_rdma(op, how == ANSWER_ERROR ? -EIO : 0);
		return 0;
	}
	late = kmalloc(sizeof(*late), GFP_KERNEL | __GFP_NOFAIL);
	late->op = op;
	INIT_WORK(&late->work, answer_late);
	schedule_work(&late->work);
	return 0;
}

static int server_link_event(struct rtrs_srv_sess *served,
			     enum rtrs_srv_link_ev event, void *priv)
{
	if (event == RTRS_SRV_LINK_EV_CONNECTED)
		rtrs_srv_set_sess_priv(served, served);
	return 0;
}

static struct rtrs_srv_ctx *rtrs_server;

static int close_rtrs_server(struct record *record)
{
	if (!IS_ERR_OR_NULL(rtrs_server))
		rtrs_srv_close(rtrs_server);
	return 0;
}

/* The first call opens the server, which is so older than every session. */
static int open_rtrs_server(bool anew)
{
	static DEFINE_MUTEX(mutex);
	struct rtrs_srv_ops ops = { .rdma_ev = serve_request,
				    .link_ev = server_link_event };

	mutex_lock(&mutex);
	if (!rtrs_server) {
		struct record *record = new_record(sizeof(*record));

		record->destroy = close_rtrs_server;
		record->outlives_device = true;
	}
	if (anew || !rtrs_server) {
		close_rtrs_server(NULL);
		rtrs_server = rtrs_srv_open(&ops, RTRS_TCP_PORT);
	}
	mutex_unlock(&mutex);
	return PTR_ERR_OR_ZERO(rtrs_server);
}

static int anytime_rtrs_reload_server(void)
{
	return open_rtrs_server(true);
}

/* A close may race with requests in flight, but not with a call that sends one. */
struct session {
	struct record record;
	struct rtrs_clt_sess *client;
	atomic_t nr_calls, is_closing;
};

#define IN_SESSION(sess, call)                              \
	({                                                  \
		long __result = -ENOTCONN;                  \
		if (atomic_inc_return(&(sess)->nr_calls) && \
		    !atomic_read(&(sess)->is_closing))      \
			__result = (long)(call);            \
		atomic_dec(&(sess)->nr_calls);              \
		__result;                                   \
	})

static int anytime_rtrs_close(struct session *sess)
{
	if (atomic_xchg(&sess->is_closing, 1))
		return 0;
	while (atomic_read(&sess->nr_calls))
		msleep(5);
	rtrs_clt_close(sess->client);
	return 0;
}

static int close_session(struct record *record)
{
	return anytime_rtrs_close(container_of(record, struct session, record));
}

static void client_link_event(void *priv, enum rtrs_clt_link_ev event)
{
}

/* A second path goes to the other address of the family. */
static int anytime_rtrs_open(struct session **made, const char *addr, int paths,
			     int reconnects, int poll_queues)
{
	static const char *const hosts[] = { ADDR_IPV4, ADDR_LOCAL4, ADDR_IPV6,
					     ADDR_LOCAL6 };
	static atomic_t nr_sessions;
	const int first = match_string(hosts, ARRAY_SIZE(hosts), addr);
	struct rtrs_clt_ops ops = { .link_ev = client_link_event };
	struct sockaddr_storage addresses[2] = {};
	struct rtrs_addr ways[2] = {};
	struct session *sess;
	char text[32];

	open_rtrs_server(false);
	*made = sess = new_record(sizeof(*sess));
	sess->record.outlives_device = true;
	for (int i = 0; i < paths; i++) {
		ways[i].dst = &addresses[i];
		rtrs_addr_to_sockaddr(text,
				      sprintf(text, "ip:%s", hosts[first ^ i]),
				      RTRS_TCP_PORT, &ways[i]);
	}
	sprintf(text, "session%d", atomic_inc_return(&nr_sessions));
	sess->client = rtrs_clt_open(&ops, text, ways, paths, RTRS_TCP_PORT, 0,
				     1, reconnects, poll_queues);
	return MADE(sess, sess->client, close_session);
}

struct io_request {
	struct record record;
	struct rtrs_clt_sess *client;
	struct rtrs_permit *permit;
	struct completion done;
	struct scatterlist segment;
	void *data;
	int status;
};

static void end_io(void *priv, int status)
{
	struct io_request *io = priv;

	io->status = status;
	rtrs_clt_put_permit(io->client, io->permit);
	kfree(io->data);
	complete(&io->done);
}

#define DIR_WRITE WRITE
#define DIR_READ READ
#define CON_IO RTRS_IO_CON
#define CON_ADMIN RTRS_ADMIN_CON
#define WAIT_NO false
#define WAIT_YES true

static int submit_io(struct io_request *io, int dir, int bytes, u8 answer,
		     int con, int preemptible)
{
	struct rtrs_clt_req_ops ops = { .priv = io, .conf_fn = end_io };
	const struct kvec message = { &answer, sizeof(answer) };
	int ret;

	io->permit = rtrs_clt_get_permit(io->client, con, RTRS_PERMIT_NOWAIT);
	if (!io->permit)
		return -EAGAIN;
	/* The admin connection's sends have one segment, which the header takes. */
	if (dir == DIR_WRITE && con == CON_ADMIN)
		bytes = 0;
	io->data = kzalloc(bytes + 1, GFP_KERNEL | __GFP_NOFAIL);
	sg_init_one(&io->segment, io->data, bytes);
	if (!preemptible)
		preempt_disable();
	ret = rtrs_clt_request(dir, &ops, io->client, io->permit, &message, 1,
			       bytes, &io->segment, !!bytes);
	if (!preemptible)
		preempt_enable();
	if (ret)
		end_io(io, ret);
	return ret;
}

static int anytime_rtrs_io(struct session *sess, int dir, int bytes, int count,
			   int answer, int con, int wait, int preemptible)
{
	int ret = 0;

	while (count-- && !ret) {
		struct io_request *io = new_record(sizeof(*io));

		io->client = sess->client;
		init_completion(&io->done);
		ret = IN_SESSION(sess, submit_io(io, dir, bytes, answer, con,
						 preemptible));
		if (!ret && wait) {
			wait_for_completion(&io->done);
			ret = io->status;
		}
	}
	return ret;
}

/* The queues for polling come after one for each CPU. */
static int anytime_rtrs_poll(struct session *sess)
{
	return IN_SESSION(sess,
			  rtrs_clt_rdma_cq_direct(sess->client, nr_cpu_ids));
}

static int anytime_rtrs_query(struct session *sess)
{
	struct rtrs_attrs attrs;

	return IN_SESSION(sess, rtrs_clt_query(sess->client, &attrs));
}
