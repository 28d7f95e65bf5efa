/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * User space: what the operations that drive the uverbs device have in common.
 *
 * They take no locks, and may do anything that a process can. A handle goes on
 * naming its numbers after its object has gone, when those may be free or
 * somebody else's.
 */
#ifndef CQFUZZ_RDMA_UVERBS_UVERBS_H
#define CQFUZZ_RDMA_UVERBS_UVERBS_H

#include <rdma/ib_verbs.h>

#include "rdma/provider.h"
#include "rdma/user_audit.h"
#include "run/op.h"

struct user_handle {
	/* This descriptor takes its commands. */
	int file;
	/* This is a handle, or the descriptor of a file of events. */
	u32 id;
	/* A QP has these two. */
	u32 qp_number;
	enum ib_qp_type qp_type;
	struct driver_mapping mapping;
};

extern const struct object_type context_type, channel_type, user_pd_type,
	user_mr_type, user_mw_type, user_cq_type, user_qp_type, user_srq_type,
	devx_type;

#define HANDLE_TYPE(name, text) \
	{ .prefix = name, .help = text, .is_handle = true }

/* Any command can run into these, which are for the .faults of an op_def. */
#define COMMAND_FAULTS "copy_from_user copy_to_user "
#define CREATE_FAULTS "kmalloc copy_to_user "

/* An operation that sends commands ends its arguments with one of these. */
extern const char *const via_names[];
extern const char udata_arg_name[];
#define VIA_ARG CHOICE_ARG(via, via_names, 0)
#define UDATA_ARG                   \
	{ .name = udata_arg_name,   \
	  .kind = ARG_NUMBER,       \
	  .usual_max = UDATA_USUAL, \
	  .max = UDATA_UNKNOWN }
#define UDATA_AND_VIA_ARGS UDATA_ARG, VIA_ARG

/* These are the ways in which spoil_command can damage a command. */
enum spoil_kind {
	SPOIL_NOTHING = -1,
	/* These change one byte of the request. */
	SPOIL_ONES,
	SPOIL_ZERO,
	SPOIL_PLUS_ONE,
	/* These change the size of a write(), or of one attribute of an ioctl(). */
	SPOIL_SHORTER,
	SPOIL_LONGER,
	/* The rest act on one attribute of an ioctl(). */
	SPOIL_MISSING,
	SPOIL_TWICE,
	SPOIL_UNKNOWN,
	SPOIL_RESERVED,
};

/* This is one operation's conversation with the kernel. */
struct user_call {
	struct op_call *op;
	uint64_t began;
	bool by_ioctl;
	/* It is negative if the operation's commands take no driver data. */
	int udata_mode;
	struct driver_data udata;
	/* The next command is to be damaged so, at this byte or attribute. */
	enum spoil_kind spoil;
	unsigned int spoil_at;
	bool was_spoiled;
	/* A new object's events go to these, each of which may be NO_DESCRIPTOR. */
	int channel_fd, async_fd;
	uint64_t cookie;
	/* user_make() publishes this. Its @file takes the commands. */
	struct user_handle made;
};

struct user_handle user_arg(const struct op_call *call, unsigned int arg);
/* Returns the handle or descriptor in an optional argument, or else -1. */
int user_optional(const struct op_call *call, unsigned int arg);

void user_begin(struct user_call *user, struct op_call *call, int file);
/* Begins on the file of the first argument, and returns that one's handle. */
u32 user_begin_on_first(struct user_call *user, struct op_call *call);
/* Returns the user_handle for the CQ, QP or SRQ that @user is about to make. */
u64 user_cookie(struct user_call *user);
/* Makes the operation's handle unless @error is set, and returns @error. */
int user_make(struct user_call *user, int error, u32 id);
/* This does the same for an operation that has sent no command. */
int user_make_plain(struct op_call *call, int error, int file, u32 id);

/* A command is described as write() would carry it. */
struct user_command {
	u32 number;
	/* Unless it is extended, a request with a response starts with its address. */
	void *request;
	size_t request_size;
	void *response;
	size_t response_size;
};

/* Sends it by write() or ioctl(), as the program says. Returns 0 or an errno. */
int user_send(struct user_call *user, const struct user_command *command);
/* If a byte is to be spoiled, this does so to one of the @size at @bytes. */
void user_spoil_bytes(struct user_call *user, void *bytes, size_t size);

#define user_command(user, name, request, response)                    \
	user_send(user,                                                \
		  &(struct user_command){ IB_USER_VERBS_CMD_##name,    \
					  &(request), sizeof(request), \
					  &(response), sizeof(response) })
#define user_request(user, name, request)                                    \
	user_send(user, &(struct user_command){ IB_USER_VERBS_CMD_##name,    \
						&(request), sizeof(request), \
						NULL, 0 })

enum read_mode {
	READ_BLOCKING,
	READ_NONBLOCKING,
	READ_SHORT,
};

/* Each returns what read() does, once the audit has checked that. */
int user_read_audited(int fd, bool blocking, void *buffer, size_t size);
int user_read_event(int fd, enum read_mode mode);

#define QUEUE_DEPTH 4
#define MAX_POSTS 8
#define USER_MAX_SGES 2

/* Posts @wr, which has @nr_sges segments, as often as the second argument says. */
int user_post(struct op_call *call, u32 command, const void *wr, size_t size,
	      unsigned int nr_sges);

#ifdef CQFUZZ_LINUX
#include "kernel/linux/address_space.h"

int user_send_by_ioctl(struct user_call *user,
		       const struct user_command *command);
int user_send_extended(struct user_call *user,
		       const struct user_command *command);
#else
#define USER_BUFFER 0
#define USER_BUFFER_PAGES 8
#endif

#endif
