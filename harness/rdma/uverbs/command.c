// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Handles, and the sending of one command by write() or ioctl(). */
#include <linux/string.h>

#include "kernel/syscall.h"
#include "rdma/uverbs/uverbs.h"
#include "run/call.h"
#include "sim/sim.h"

#define MAX_PACKET_WORDS 64
#define MAX_SPOILED_PART 127
#define NO_UDATA (-1)

const char *const via_names[] = { "write", "ioctl", NULL };
const char udata_arg_name[] = "udata";

/* Each task's next command is to be spoiled so. */
static struct pending_spoil {
	bool is_set;
	enum spoil_kind kind;
	unsigned int at;
} pending_spoils[NR_ACTORS];

/* Threads pass handles to each other by means that order no kernel memory. */
#define UNSEEN __attribute__((no_sanitize("thread"), __noinline__))

UNSEEN struct user_handle user_arg(const struct op_call *call, unsigned int arg)
{
	return *(const struct user_handle *)op_handle(call, arg);
}

static UNSEEN void publish(struct op_call *call, const struct user_handle *made)
{
	struct user_handle *handle = sim_scratch(sizeof(*handle));

	*handle = *made;
	op_make_handle(call, (long)handle);
}

int user_optional(const struct op_call *call, unsigned int arg)
{
	return op_has(call, arg) ? (int)user_arg(call, arg).id : -1;
}

void user_begin(struct user_call *user, struct op_call *call, int file)
{
	const struct op_def *def = call->op->def;
	struct pending_spoil *pending = &pending_spoils[sim_self()];

	*user = (struct user_call){ .op = call,
				    .began = sim_now(),
				    .udata_mode = NO_UDATA,
				    .spoil = SPOIL_NOTHING,
				    .channel_fd = NO_DESCRIPTOR,
				    .async_fd = NO_DESCRIPTOR,
				    .made.file = file };
	for_each_arg(i, def) {
		if (def->args[i].choices == via_names)
			user->by_ioctl = op_number(call, i);
		if (def->args[i].name == udata_arg_name)
			user->udata_mode = op_number(call, i);
	}
	if (!pending->is_set)
		return;
	pending->is_set = false;
	user->spoil = pending->kind;
	user->spoil_at = pending->at;
	user->was_spoiled = true;
	user_audit_expect_strangers();
}

u32 user_begin_on_first(struct user_call *user, struct op_call *call)
{
	const struct user_handle first = user_arg(call, 0);

	user_begin(user, call, first.file);
	return first.id;
}

u64 user_cookie(struct user_call *user)
{
	user->cookie = user_audit_new_cookie();
	return user->cookie;
}

int user_make(struct user_call *user, int error, u32 id)
{
	if (error)
		return error;
	if (user->cookie && !user->was_spoiled)
		user_audit_bind(user->cookie, user->began, user->made.file,
				user->channel_fd, user->async_fd);
	user->made.id = id;
	publish(user->op, &user->made);
	return 0;
}

int user_make_plain(struct op_call *call, int error, int file, u32 id)
{
	if (!error)
		publish(call, &(struct user_handle){ .file = file, .id = id });
	return error;
}

void user_spoil_bytes(struct user_call *user, void *bytes, size_t size)
{
	u8 *byte;

	if (!size || user->spoil < SPOIL_ONES || user->spoil > SPOIL_PLUS_ONE)
		return;
	byte = (u8 *)bytes + user->spoil_at % size;
	if (user->spoil == SPOIL_PLUS_ONE)
		++*byte;
	else
		*byte = user->spoil == SPOIL_ONES ? 0xff : 0;
	user->spoil = SPOIL_NOTHING;
}

/* The driver's data follows the request, and its answer follows the response. */
static int user_write(struct user_call *user,
		      const struct user_command *command)
{
	struct driver_data *udata = &user->udata;
	u64 packet[MAX_PACKET_WORDS], reply[MAX_PACKET_WORDS];
	struct ib_uverbs_cmd_hdr *header = (void *)packet;
	size_t size = sizeof(*header) + command->request_size;
	size_t reply_size = command->response_size + udata->out_size;
	long ret;

	memcpy(header + 1, command->request, command->request_size);
	memcpy((u8 *)packet + size, udata->in, udata->in_size);
	size += udata->in_size;
	if (user->spoil == SPOIL_SHORTER)
		size -= sizeof(u32);
	if (user->spoil == SPOIL_LONGER) {
		memset((u8 *)packet + size, user->spoil_at % 2, sizeof(u64));
		size += sizeof(u64);
	}
	*header = (struct ib_uverbs_cmd_hdr){ command->number,
					      size / sizeof(u32),
					      reply_size / sizeof(u32) };
	if (command->response)
		packet[1] = (unsigned long)memset(reply, 0, reply_size);
	ret = kernel_sys_write(user->made.file, packet, size);
	if (command->response) {
		memcpy(command->response, reply, command->response_size);
		memcpy(udata->out, (u8 *)reply + command->response_size,
		       udata->out_size);
	}
	return ret < 0 ? ret : 0;
}

#ifdef CQFUZZ_LINUX
static bool is_extended(const struct user_command *command)
{
	return command->number & IB_USER_VERBS_CMD_FLAG_EXTENDED;
}

static int deliver(struct user_call *user, const struct user_command *command)
{
	if (user->by_ioctl)
		return user_send_by_ioctl(user, command);
	return is_extended(command) ? user_send_extended(user, command) :
				      user_write(user, command);
}
#else
/* The reference core has neither extended commands nor ioctl(). */
#define is_extended(command) false
#define deliver user_write
#endif

int user_send(struct user_call *user, const struct user_command *command)
{
	/* User memory is the harness's own, so no address may be spoiled. */
	const size_t address = command->response && !is_extended(command) ?
				       sizeof(u64) :
				       0;
	/* An extended command has the number, and the driver data, of its plain form. */
	const u32 number = (u8)command->number;
	int ret;

	if (user->udata_mode != NO_UDATA)
		provider()->prepare_udata(number, user->udata_mode,
					  &user->udata);
	user_spoil_bytes(user, (u8 *)command->request + address,
			 command->request_size - address);
	ret = deliver(user, command);
	if (!ret && user->udata_mode != NO_UDATA)
		user->made.mapping = provider()->find_mapping(number,
							      &user->udata);
	user->spoil = SPOIL_NOTHING;
	return ret;
}

static const char *const spoil_names[] = { "ones",    "zero",	 "plus_one",
					   "shorter", "longer",	 "missing",
					   "twice",   "unknown", "reserved",
					   NULL };

static int run_spoil_command(struct op_call *call)
{
	pending_spoils[sim_self()] = (struct pending_spoil){
		true, op_number(call, 0), op_number(call, 1)
	};
	return 0;
}
DEFINE_OP(spoil_command,
	  .help = "damage one byte or attribute of this task's next command",
	  .group = "spoil", .weight = 10,
	  .args = { CHOICE_ARG(how, spoil_names, SPOIL_ONES),
		    NUMBER_ARG(at, 0, MAX_SPOILED_PART, MAX_SPOILED_PART, 0) },
	  .run = run_spoil_command);
