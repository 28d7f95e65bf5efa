/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A session, as its user keeps it. A device may go under a session, which then
 * lasts until it is closed. So it is a handle, and has claims of its own.
 */
#ifndef CQFUZZ_RDMA_RTRS_LINUX_SESSION_H
#define CQFUZZ_RDMA_RTRS_LINUX_SESSION_H

#include <rdma/ib_verbs.h>
#include <rtrs.h>

#include "rdma/rtrs/ops.h"

#define RTRS_TCP_PORT 1234

extern const char *const rtrs_hosts[RTRS_NR_HOSTS];

/* Makes the operation's handle. The session is closed when the run ends. */
void session_make(struct op_call *call, struct rtrs_clt_sess *client,
		  bool can_poll);
/* Returns a number for the name of a new session. */
unsigned int session_next_number(void);

/* Claims the session in the first argument. Returns NULL if it is being closed. */
struct rtrs_clt_sess *session_get(const struct op_call *call);
void session_put(const struct op_call *call);
bool session_can_poll(const struct op_call *call);

/* Says that up to @count paths are about to connect, or to be taken down. */
void session_expect_paths(unsigned int count);

#endif
