/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * User space: what the operations that drive the uverbs device have in common.
 *
 * They keep no books and take no locks. A handle goes on naming its numbers
 * after its object has gone, when those may be free or somebody else's.
 */
#ifndef CQFUZZ_RDMA_UVERBS_UVERBS_H
#define CQFUZZ_RDMA_UVERBS_UVERBS_H

#include <rdma/ib_verbs.h>

#include "run/op.h"

struct user_handle {
	/* The descriptor that takes its commands. */
	int file;
	/* A handle, or the descriptor of a channel or of a context's events. */
	u32 id;
};

extern const struct object_type context_type, channel_type, user_pd_type,
	user_mr_type, user_mw_type, user_cq_type;

#define HANDLE_TYPE(name, text) \
	{ .prefix = name, .help = text, .is_handle = true }

/* What any command can run into, for the .faults of an op_def. */
#define COMMAND_FAULTS "copy_from_user copy_to_user "
#define CREATE_FAULTS "kmalloc copy_to_user "

struct user_handle user_arg(const struct op_call *call, unsigned int arg);
/* Makes the operation's handle unless @error is set, and returns @error. */
int user_make(struct op_call *call, int error, int file, u32 id);

/* One write(). If there is a response, its address goes first in @request. */
int user_write(int file, u32 command, const void *request, size_t request_size,
	       void *response, size_t response_size);

#define user_command(file, name, request, response)            \
	user_write(file, IB_USER_VERBS_CMD_##name, &(request), \
		   sizeof(request), &(response), sizeof(response))
#define user_request(file, name, request)                      \
	user_write(file, IB_USER_VERBS_CMD_##name, &(request), \
		   sizeof(request), NULL, 0)

#endif
