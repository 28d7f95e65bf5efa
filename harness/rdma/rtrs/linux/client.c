// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The user of the rtrs client. It opens sessions and sends requests, as rnbd does. */
#include <linux/slab.h>

#include "rdma/rtrs/linux/session.h"

#define RECONNECT_DELAY_SECONDS 1

/* The request and its sender each hold a reference. */
struct request {
	struct kref kref;
	struct rtrs_clt_sess *client;
	struct rtrs_permit *permit;
	struct completion done;
	int status;
	struct scatterlist segment;
	u8 data[];
};

static void link_event(void *priv, enum rtrs_clt_link_ev event)
{
}

enum {
	OPEN_ADDR,
	OPEN_PATHS,
	OPEN_RECONNECTS,
	OPEN_POLL_QUEUES
};

int run_rtrs_open(struct op_call *call)
{
	struct rtrs_clt_ops ops = { .link_ev = link_event };
	struct sockaddr_storage addresses[RTRS_MAX_PATHS] = {};
	struct rtrs_addr paths[RTRS_MAX_PATHS] = {};
	const unsigned int count = op_number(call, OPEN_PATHS);
	struct rtrs_clt_sess *client;
	char name[16];

	for (unsigned int i = 0; i < count; i++) {
		const char *host = rtrs_hosts[op_number(call, OPEN_ADDR) ^ i];
		int ret;

		paths[i].dst = &addresses[i];
		ret = rtrs_addr_to_sockaddr(host, strlen(host), RTRS_TCP_PORT,
					    &paths[i]);
		if (ret)
			return ret;
	}
	snprintf(name, sizeof(name), "session%u", session_next_number());
	session_expect_paths(count * (1 + op_number(call, OPEN_RECONNECTS)));
	client = rtrs_clt_open(&ops, name, paths, count, RTRS_TCP_PORT, 0,
			       RECONNECT_DELAY_SECONDS,
			       op_number(call, OPEN_RECONNECTS),
			       op_number(call, OPEN_POLL_QUEUES));
	if (IS_ERR(client))
		return PTR_ERR(client);
	session_make(call, client, op_number(call, OPEN_POLL_QUEUES));
	return 0;
}

static void free_request(struct kref *kref)
{
	kfree(container_of(kref, struct request, kref));
}

static void end_request(void *priv, int status)
{
	struct request *request = priv;

	request->status = status;
	rtrs_clt_put_permit(request->client, request->permit);
	complete(&request->done);
	kref_put(&request->kref, free_request);
}

enum {
	IO_SESSION,
	IO_DIR,
	IO_BYTES,
	IO_COUNT,
	IO_ANSWER,
	IO_CON,
	IO_WAIT,
	IO_PREEMPTIBLE
};

static int submit(const struct op_call *call, struct request *request)
{
	struct rtrs_clt_req_ops ops = { .priv = request,
					.conf_fn = end_request };
	u8 answer = op_number(call, IO_ANSWER);
	const struct kvec message = { &answer, sizeof(answer) };
	const int direction = op_number(call, IO_DIR) ? READ : WRITE;
	/* The admin connection's sends have one segment, which the header takes. */
	const size_t size = direction == WRITE && op_number(call, IO_CON) ?
				    0 :
				    op_number(call, IO_BYTES);
	const bool is_preemptible = op_number(call, IO_PREEMPTIBLE);
	int ret;

	sg_init_one(&request->segment, request->data, size);
	kref_get(&request->kref);
	/* rtrs keeps per-CPU lists, which any two preemptible senders would ruin. */
	if (!is_preemptible)
		preempt_disable();
	ret = rtrs_clt_request(direction, &ops, request->client,
			       request->permit, &message, 1, size,
			       &request->segment, !!size);
	if (!is_preemptible)
		preempt_enable();
	if (ret)
		end_request(request, ret);
	return ret;
}

/* Returns the sender's reference to a request that is on its way, or an error. */
static struct request *send_request(const struct op_call *call,
				    struct rtrs_clt_sess *client)
{
	struct request *request =
		kzalloc(struct_size(request, data, op_number(call, IO_BYTES)),
			GFP_KERNEL);
	int ret = -EAGAIN;

	if (!request)
		return ERR_PTR(-ENOMEM);
	kref_init(&request->kref);
	init_completion(&request->done);
	request->client = client;
	request->permit = rtrs_clt_get_permit(
		client, op_number(call, IO_CON) ? RTRS_ADMIN_CON : RTRS_IO_CON,
		RTRS_PERMIT_NOWAIT);
	if (request->permit)
		ret = submit(call, request);
	if (!ret)
		return request;
	kref_put(&request->kref, free_request);
	return ERR_PTR(ret);
}

int run_rtrs_io(struct op_call *call)
{
	int ret = 0;

	for (int left = op_number(call, IO_COUNT); left && !ret; left--) {
		struct rtrs_clt_sess *client = session_get(call);
		struct request *request;

		if (!client)
			return OP_SKIPPED;
		request = send_request(call, client);
		session_put(call);
		if (IS_ERR(request))
			return PTR_ERR(request);
		/* rtrs ends every request, with an error if its paths are gone. */
		if (op_number(call, IO_WAIT)) {
			wait_for_completion(&request->done);
			ret = request->status;
		}
		kref_put(&request->kref, free_request);
	}
	return ret;
}

int run_rtrs_poll(struct op_call *call)
{
	struct rtrs_clt_sess *client = session_can_poll(call) ?
					       session_get(call) :
					       NULL;
	int ret;

	if (!client)
		return OP_SKIPPED;
	/* The queues for polling come after one for each CPU. */
	ret = rtrs_clt_rdma_cq_direct(client, nr_cpu_ids);
	session_put(call);
	return ret;
}

int run_rtrs_query(struct op_call *call)
{
	struct rtrs_clt_sess *client = session_get(call);
	struct rtrs_attrs attrs;
	int ret;

	if (!client)
		return OP_SKIPPED;
	ret = rtrs_clt_query(client, &attrs);
	session_put(call);
	return ret;
}
