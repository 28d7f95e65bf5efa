/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* poll(), for a thread of user space that waits for one file to be readable. */
#ifndef CQFUZZ_RDMA_CM_LINUX_MODEL_POLL_H
#define CQFUZZ_RDMA_CM_LINUX_MODEL_POLL_H

#include <linux/types.h>

/*
 * Returns 0 if @fd is readable, -ETIMEDOUT if nothing could run for @timeout
 * nanoseconds, or another errno. Another thread can end the wait as it would with
 * an eventfd, by changing *@counter and calling sim_wake(@counter). The result is
 * then -EAGAIN.
 */
int cm_poll(int fd, const unsigned int *counter, u64 timeout);

#endif
