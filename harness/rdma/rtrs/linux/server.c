// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The user of the rtrs server. Each request says how it is to be answered. */
#include <linux/moduleparam.h>
#include <linux/slab.h>

#include "kernel/linux/address_space.h"
#include "rdma/rtrs/linux/session.h"
#include "run/world.h"

/* By default a session takes 64 MB. This chunk is the least that rtrs allows. */
#define QUEUE_DEPTH 4
#define CHUNK_BYTES 8192
#define MAX_SESSIONS 8

struct late_answer {
	struct work_struct work;
	struct rtrs_srv_op *op;
};

static DEFINE_MUTEX(reload_mutex);
static struct rtrs_srv_ctx *server;

static void answer_late(struct work_struct *work)
{
	struct late_answer *answer = container_of(work, typeof(*answer), work);

	rtrs_srv_resp_rdma(answer->op, 0);
	kfree(answer);
}

static int answer_later(struct rtrs_srv_op *op)
{
	struct late_answer *answer = kmalloc(sizeof(*answer), GFP_KERNEL);

	if (!answer)
		return -ENOMEM;
	answer->op = op;
	INIT_WORK(&answer->work, answer_late);
	schedule_work(&answer->work);
	return 0;
}

static int take_request(void *priv, struct rtrs_srv_op *op, void *data,
			size_t size, const void *message, size_t message_size)
{
	const enum rtrs_answer how = message_size ? *(const u8 *)message :
						    ANSWER_REFUSE;

	if (how == ANSWER_LATER)
		return answer_later(op);
	if (how == ANSWER_REFUSE)
		return -EINVAL;
	rtrs_srv_resp_rdma(op, how == ANSWER_AT_ONCE ? 0 : -EIO);
	return 0;
}

static int link_event(struct rtrs_srv_sess *session,
		      enum rtrs_srv_link_ev event, void *priv)
{
	char name[NAME_MAX];

	if (event != RTRS_SRV_LINK_EV_CONNECTED)
		return 0;
	rtrs_srv_set_sess_priv(session, session);
	WARN_ON(rtrs_srv_get_queue_depth(session) != QUEUE_DEPTH);
	return rtrs_srv_get_path_name(session, name, sizeof(name));
}

static int open_server(void)
{
	struct rtrs_srv_ops ops = { .rdma_ev = take_request,
				    .link_ev = link_event };

	server = rtrs_srv_open(&ops, RTRS_TCP_PORT);
	return PTR_ERR_OR_ZERO(server);
}

static void load_server(void)
{
	linux_set_parameter("sess_queue_depth", QUEUE_DEPTH);
	linux_set_parameter("max_chunk_size", CHUNK_BYTES);
	WARN_ON(open_server());
}
DEFINE_WORLD_HOOK(STAGE_LOAD, load_server);

static int add_pages(void)
{
	kernel_add_pages(MAX_SESSIONS * QUEUE_DEPTH * CHUNK_BYTES / PAGE_SIZE);
	return 0;
}
pure_initcall(add_pages);

static void close_server(void)
{
	if (!IS_ERR(server))
		rtrs_srv_close(server);
}
DEFINE_WORLD_HOOK(STAGE_LEAVE, close_server);

int run_rtrs_reload_server(struct op_call *call)
{
	int ret;

	session_expect_paths(RTRS_MAX_PATHS);
	mutex_lock(&reload_mutex);
	close_server();
	linux_set_parameter("always_invalidate", op_number(call, 0));
	ret = open_server();
	mutex_unlock(&reload_mutex);
	return ret;
}
