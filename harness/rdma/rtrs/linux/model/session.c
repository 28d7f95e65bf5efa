// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/rtrs/linux/session.h"

#include <linux/delay.h>

#include "run/world.h"
#include "sim/sim.h"

/* rtrs allocates, posts and flushes some 2,000 buffers for each path. */
#define STEPS_OF_A_PATH 100000

struct session {
	struct session *older;
	struct rtrs_clt_sess *client;
	unsigned int nr_users;
	bool can_poll, closing;
};

static struct session *newest;
static unsigned int nr_names;

static struct session *session_of(const struct op_call *call)
{
	return (struct session *)op_handle(call, 0);
}

void session_expect_paths(unsigned int count)
{
	sim_allow_steps(count * STEPS_OF_A_PATH);
}

unsigned int session_next_number(void)
{
	return nr_names++;
}

void session_make(struct op_call *call, struct rtrs_clt_sess *client,
		  bool can_poll)
{
	struct session *session = sim_scratch(sizeof(*session));

	*session = (struct session){ newest, client, .can_poll = can_poll };
	newest = session;
	sim_release(session);
	op_make_handle(call, (long)session);
}

struct rtrs_clt_sess *session_get(const struct op_call *call)
{
	struct session *session = session_of(call);

	if (session->closing)
		return NULL;
	session->nr_users++;
	sim_acquire(session);
	return session->client;
}

void session_put(const struct op_call *call)
{
	struct session *session = session_of(call);

	sim_release(&session->nr_users);
	session->nr_users--;
	sim_wake(session);
}

bool session_can_poll(const struct op_call *call)
{
	return session_of(call)->can_poll;
}

static int close_session(struct session *session)
{
	if (session->closing)
		return OP_SKIPPED;
	session->closing = true;
	while (session->nr_users)
		sim_wait(session, "a session's users", ACTOR_NONE);
	sim_acquire(session);
	sim_acquire(&session->nr_users);
	rtrs_clt_close(session->client);
	return 0;
}

int run_rtrs_close(struct op_call *call)
{
	return close_session(session_of(call));
}

static void close_sessions(void)
{
	for (struct session *each = newest; each; each = each->older)
		close_session(each);
}
DEFINE_WORLD_HOOK(STAGE_CLOSE, close_sessions);

/* A task that was stuck may have finished an open since. */
static void close_late_sessions(void)
{
	close_sessions();
}
DEFINE_WORLD_HOOK(STAGE_LEAVE, close_late_sessions);

int run_rtrs_wait(struct op_call *call)
{
	static const unsigned int milliseconds[] = { 10, 5100, 40000 };

	session_expect_paths(RTRS_MAX_PATHS);
	msleep(milliseconds[op_number(call, 1)]);
	return 0;
}
