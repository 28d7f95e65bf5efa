/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Calling a method of an object through the uverbs device's ioctl(). */
#ifndef CQFUZZ_RDMA_UVERBS_LINUX_METHOD_H
#define CQFUZZ_RDMA_UVERBS_LINUX_METHOD_H

#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/ib_user_ioctl_verbs.h>
#include <rdma/rdma_user_ioctl_cmds.h>

#include "rdma/uverbs/ops.h"

enum method_attr_kind {
	/* @value is a handle or a descriptor. The kernel puts a new one in @made. */
	ATTR_IS_HANDLE,
	/* @value is a number of @size bytes. */
	ATTR_IS_NUMBER,
	/* @value picks a member of an enum attribute, which has no data. */
	ATTR_IS_ENUM,
	/* The kernel reads or writes the @size bytes at @data. */
	ATTR_IS_INPUT,
	ATTR_IS_OUTPUT,
};

struct method_attr {
	u16 id;
	enum method_attr_kind kind;
	bool absent;
	u16 size;
	s64 value;
	const void *data;
	u32 *made;
};

/* Each may be followed by further initialisers, such as ".absent = true". */
#define METHOD_ATTR(name, what, ...) \
	{ .id = UVERBS_ATTR_##name, .kind = ATTR_IS_##what, __VA_ARGS__ }
#define ATTR_NEW(name, place) METHOD_ATTR(name, HANDLE, .made = place)
#define ATTR_HANDLE(name, handle, ...) \
	METHOD_ATTR(name, HANDLE, .value = handle, __VA_ARGS__)
#define ATTR_FD(name, fd) ATTR_HANDLE(name, fd, .absent = (fd) < 0)
#define ATTR_NUMBER(name, type, number, ...)                             \
	METHOD_ATTR(name, NUMBER, .size = sizeof(type), .value = number, \
		    __VA_ARGS__)
#define ATTR_IN(name, object) \
	METHOD_ATTR(name, INPUT, .size = sizeof(object), .data = &(object))
#define ATTR_OUT(name, object) \
	METHOD_ATTR(name, OUTPUT, .size = sizeof(object), .data = &(object))

/* This adds the driver data that @user has. It returns 0 or an errno. */
int user_ioctl(struct user_call *user, u16 object, u16 method,
	       const struct method_attr *attrs, unsigned int count);

#define user_method(user, object, method, ...)                        \
	({                                                            \
		const struct method_attr __attrs[] = { __VA_ARGS__ }; \
		user_ioctl(user, UVERBS_OBJECT_##object,              \
			   UVERBS_METHOD_##method, __attrs,           \
			   ARRAY_SIZE(__attrs));                      \
	})

#define EXTENDED(name) \
	(IB_USER_VERBS_CMD_FLAG_EXTENDED | IB_USER_VERBS_EX_CMD_##name)
#define user_extended(user, name, request, response)                          \
	user_send(user, &(struct user_command){ EXTENDED(name), &(request),   \
						sizeof(request), &(response), \
						sizeof(response) })
#define user_extended_request(user, name, request)                          \
	user_send(user, &(struct user_command){ EXTENDED(name), &(request), \
						sizeof(request), NULL, 0 })

/*
 * Carries out @command through its object's own method, as libibverbs would.
 * Returns false if the tree has none, and otherwise puts the result in @ret.
 */
bool user_try_own_method(struct user_call *user,
			 const struct user_command *command, int *ret);
/* Makes a file of asynchronous events, and puts its descriptor in @fd. */
int user_alloc_async_file(struct user_call *user, u32 *fd);
#ifdef CQFUZZ_HAVE_DMAH
/* @dmah is the handle of a DMA handle, or negative. */
int user_reg_mr_method(struct user_call *user,
		       const struct ib_uverbs_reg_mr *request, int dmah,
		       struct ib_uverbs_reg_mr_resp *response);
#endif

#endif
