/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The audit of what user space is owed through its event files.
 *
 * Operations say which files and objects they made, and a provider says which
 * events it has handed to the RDMA core. The audit then judges each read() and
 * poll(). Where a race leaves the answer open, as when another task closes the
 * descriptor meanwhile, it accepts any. After an injected fault nothing further
 * is owed, since an event may have been dropped for lack of memory.
 *
 * No call here is a point or an edge. Each time is one from sim_now().
 */
#ifndef CQFUZZ_RDMA_USER_AUDIT_H
#define CQFUZZ_RDMA_USER_AUDIT_H

#include "base/types.h"

struct file;

enum event_stream {
	STREAM_COMPLETION,
	STREAM_ASYNC,
	NR_EVENT_STREAMS,
};

#define NO_DESCRIPTOR (-1)
/* An object with this user_handle has events that the audit cannot follow. */
#define UNAUDITED_COOKIE (~0ULL)

/* Operations make the following calls. */

/* These two surround a command on @context_fd that makes @fd, or fails. */
void user_audit_begin_file(enum event_stream stream);
void user_audit_end_file(enum event_stream stream, uint64_t began,
			 int context_fd, int fd);

/* Returns the user_handle for a new CQ, QP or SRQ. */
uint64_t user_audit_new_cookie(void);
/*
 * The object is made. Its events go to @channel_fd and @async_fd. Without the
 * latter, asynchronous events go to the context's first event file.
 */
void user_audit_bind(uint64_t cookie, uint64_t began, int context_fd,
		     int channel_fd, int async_fd);
/* A command was spoiled, so an object may have any user_handle. */
void user_audit_expect_strangers(void);
/* The destroy command that just succeeded says that @count events were read. */
void user_audit_check_reported(uint64_t began, int context_fd,
			       enum event_stream stream, unsigned int count);

struct event_call {
	int fd;
	uint64_t began;
	/* The channel had been shut before the call began. */
	bool was_shut;
};

void user_audit_begin_read(struct event_call *call, int fd);
/* @event is the buffer of @size bytes, and @result is what read() returned. */
void user_audit_end_read(const struct event_call *call, const void *event,
			 size_t size, long result);
void user_audit_begin_poll(struct event_call *call, int fd);
void user_audit_end_poll(const struct event_call *call, bool readable,
			 bool error);

/* The removal of the device, which began at @began, is complete. */
void user_audit_device_removed(uint64_t began);
/* Returns whether a device that was there at @time has been removed since. */
bool user_audit_removed_since(uint64_t time);

/*
 * A provider may make the following calls. @member is the address of the member
 * "uobject" in the CQ, QP or SRQ, which is NULL in a kernel object.
 */

/* These two surround the call of the object's handler. */
void user_audit_raising(const void *member, enum event_stream stream);
void user_audit_raised(const void *member, enum event_stream stream);
/* The driver is asked to destroy it, after which unread events are dropped. */
void user_audit_destroying(const void *member);

#endif
