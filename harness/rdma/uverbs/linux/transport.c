// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The two ways in that only Linux has, ioctl() and extended writes, and their flaws. */
#include "kernel/syscall.h"
#include "rdma/uverbs/linux/method.h"

#define MAX_ATTRS 24
#define MAX_PACKET_WORDS 64
#define UNKNOWN_ID 30

struct ioctl_packet {
	struct ib_uverbs_ioctl_hdr header;
	struct ib_uverbs_attr attrs[MAX_ATTRS];
};

struct extended_packet {
	struct ib_uverbs_cmd_hdr header;
	struct ib_uverbs_ex_cmd_hdr extension;
	u64 request[MAX_PACKET_WORDS];
};

static struct ib_uverbs_attr *add_attr(struct ioctl_packet *packet,
				       const struct method_attr *from)
{
	struct ib_uverbs_attr *attr =
		&packet->attrs[packet->header.num_attrs++];

	*attr = (struct ib_uverbs_attr){ .attr_id = from->id,
					 .len = from->size,
					 .flags = UVERBS_ATTR_F_MANDATORY };
	if (from->kind == ATTR_IS_ENUM)
		attr->attr_data.enum_data.elem_id = from->value;
	else if (from->kind < ATTR_IS_INPUT)
		attr->data_s64 = from->value;
	else if (from->kind == ATTR_IS_INPUT &&
		 from->size <= sizeof(attr->data))
		memcpy(&attr->data, from->data, from->size);
	else
		attr->data = (unsigned long)from->data;
	return attr;
}

/*
 * An attribute with an address never grows, and never shrinks so far that the
 * address would pass for the data. User memory is the harness's own.
 */
static void spoil_attr(struct user_call *user, struct ioctl_packet *packet,
		       struct ib_uverbs_attr *attr,
		       const struct method_attr *from)
{
	const bool is_inline = from->kind != ATTR_IS_OUTPUT &&
			       attr->len <= sizeof(attr->data);

	switch (user->spoil) {
	case SPOIL_SHORTER:
		attr->len -= !!attr->len;
		break;
	case SPOIL_LONGER:
		attr->len += is_inline && attr->len < sizeof(attr->data);
		break;
	case SPOIL_MISSING:
		packet->header.num_attrs--;
		break;
	case SPOIL_TWICE:
		add_attr(packet, from);
		break;
	case SPOIL_UNKNOWN:
		attr->attr_id = UNKNOWN_ID;
		attr->flags = user->spoil_at / MAX_ATTRS % 2;
		break;
	case SPOIL_RESERVED:
		attr->attr_data.reserved = U16_MAX;
		break;
	default:
		if (is_inline)
			user_spoil_bytes(user, &attr->data, attr->len ?: 1);
	}
	user->spoil = SPOIL_NOTHING;
}

static void finish_header(struct ib_uverbs_ioctl_hdr *header)
{
	header->length = struct_size(header, attrs, header->num_attrs);
	header->driver_id = provider()->driver_id;
}

int user_ioctl(struct user_call *user, u16 object, u16 method,
	       const struct method_attr *attrs, unsigned int count)
{
	const struct driver_data *udata = &user->udata;
	const struct method_attr driver_attrs[] = {
		METHOD_ATTR(UHW_IN, INPUT, .size = udata->in_size,
			    .data = udata->in),
		METHOD_ATTR(UHW_OUT, OUTPUT, .size = udata->out_size,
			    .data = udata->out),
	};
	struct ib_uverbs_attr *new_handle = NULL;
	struct ioctl_packet packet;
	u32 *made = NULL;
	int ret;

	packet.header = (struct ib_uverbs_ioctl_hdr){ .object_id = object,
						      .method_id = method };
	for (unsigned int i = 0; i < count; i++) {
		struct ib_uverbs_attr *attr;

		if (attrs[i].absent)
			continue;
		attr = add_attr(&packet, &attrs[i]);
		if (attrs[i].made) {
			made = attrs[i].made;
			new_handle = attr;
		}
		if (i == user->spoil_at % count)
			spoil_attr(user, &packet, attr, &attrs[i]);
	}
	for (unsigned int i = 0; i < ARRAY_SIZE(driver_attrs); i++)
		if (driver_attrs[i].size)
			add_attr(&packet, &driver_attrs[i]);
	finish_header(&packet.header);
	ret = kernel_sys_ioctl(user->made.file, RDMA_VERBS_IOCTL, &packet);
	if (!ret && made)
		*made = new_handle->data;
	return ret;
}

int user_send_by_ioctl(struct user_call *user,
		       const struct user_command *command)
{
	int ret;

	if (user_try_own_method(user, command, &ret))
		return ret;
	return user_method(
		user, DEVICE, INVOKE_WRITE,
		ATTR_NUMBER(WRITE_CMD, u64, command->number),
		METHOD_ATTR(CORE_IN, INPUT, .size = command->request_size,
			    .data = command->request),
		METHOD_ATTR(CORE_OUT, OUTPUT, .size = command->response_size,
			    .data = command->response,
			    .absent = !command->response));
}

int user_send_extended(struct user_call *user,
		       const struct user_command *command)
{
	struct driver_data *udata = &user->udata;
	const size_t reply_size = command->response_size + udata->out_size;
	size_t size = ALIGN(command->request_size, sizeof(u64));
	struct extended_packet packet = {};
	u64 reply[MAX_PACKET_WORDS] = {};
	long ret;

	memcpy(packet.request, command->request, command->request_size);
	if (user->spoil == SPOIL_SHORTER)
		size -= sizeof(u64);
	if (user->spoil == SPOIL_LONGER) {
		packet.request[size / sizeof(u64)] = user->spoil_at % 2;
		size += sizeof(u64);
	}
	memcpy((u8 *)packet.request + size, udata->in, udata->in_size);
	packet.header.command = command->number;
	packet.header.in_words = size / sizeof(u64);
	packet.header.out_words = command->response_size / sizeof(u64);
	packet.extension.provider_in_words = udata->in_size / sizeof(u64);
	packet.extension.provider_out_words = udata->out_size / sizeof(u64);
	packet.extension.response = reply_size ? (unsigned long)reply : 0;
	ret = kernel_sys_write(user->made.file, &packet,
			       offsetof(struct extended_packet, request) +
				       size + udata->in_size);
	if (command->response)
		memcpy(command->response, reply, command->response_size);
	memcpy(udata->out, (u8 *)reply + command->response_size,
	       udata->out_size);
	return min(ret, 0L);
}

int run_bad_ioctl(struct op_call *call)
{
	const enum ioctl_flaw flaw = op_number(call, 1);
	struct ib_uverbs_ioctl_hdr header = {
		.object_id = flaw == IOCTL_UNKNOWN_OBJECT ? UNKNOWN_ID :
							    UVERBS_OBJECT_CQ,
		.method_id = flaw == IOCTL_UNKNOWN_METHOD ?
				     UNKNOWN_ID :
				     UVERBS_METHOD_CQ_CREATE,
		.reserved1 = flaw == IOCTL_RESERVED,
	};

	finish_header(&header);
	header.length += flaw == IOCTL_WRONG_LENGTH;
	header.driver_id += flaw == IOCTL_WRONG_DRIVER;
	return kernel_sys_ioctl(user_arg(call, 0).file,
				RDMA_VERBS_IOCTL + (flaw == IOCTL_WRONG_NUMBER),
				flaw == IOCTL_NO_HEADER ? NULL : &header);
}

int run_bad_extended_command(struct op_call *call)
{
	const enum extended_flaw flaw = op_number(call, 1);
	struct ib_uverbs_ex_query_device_resp response;
	struct extended_packet packet = {
		.header = { EXTENDED(QUERY_DEVICE), flaw != EXTENDED_NO_REQUEST,
			    sizeof(response) / sizeof(u64) },
		.extension.cmd_hdr_reserved = flaw == EXTENDED_RESERVED,
	};
	size_t size = offsetof(struct extended_packet, request) +
		      packet.header.in_words * sizeof(u64);

	if (flaw != EXTENDED_NO_ADDRESS)
		packet.extension.response = (unsigned long)&response;
	if (flaw == EXTENDED_NO_ROOM || flaw == EXTENDED_LITTLE_ROOM)
		packet.header.out_words = flaw == EXTENDED_LITTLE_ROOM;
	if (flaw == EXTENDED_NO_HEADER)
		size = sizeof(packet.header);
	size += flaw == EXTENDED_WRONG_LENGTH;
	return min(kernel_sys_write(user_arg(call, 0).file, &packet, size), 0L);
}
