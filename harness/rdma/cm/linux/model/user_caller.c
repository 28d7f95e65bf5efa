// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * User space, which writes commands to the rdma_cm device. It takes no locks, and
 * goes on using the numbers of files and IDs that have gone. As in librdmacm,
 * whichever thread reads an event passes it on to the ID that it is for.
 */
#include <rdma/ib_sa.h>
#include <rdma/rdma_user_cm.h>

#include "rdma/cm/linux/model/poll.h"
#include "kernel/syscall.h"
#include "rdma/cm/linux/end.h"
#include "rdma/cm/linux/model/user_qp.h"

/* No command is longer, and the kernel may read this much whatever it is told. */
#define MAX_COMMAND_SIZE 384
/* ib_cm never looks a QP up, so one that is not needed is only a number. */
#define FIRST_IMAGINED_QP 0x1000
/* Older trees lack this command, and the name of this event. */
#define CMD_WRITE_CM_EVENT 24
#define EVENT_USER 18
#define QUERY_IB_SERVICE 3

struct user_end {
	struct cm_end end;
	u32 number;
	struct cm_user_qp qp;
};

struct packet {
	struct rdma_ucm_cmd_hdr header;
	u64 request[MAX_COMMAND_SIZE / sizeof(u64)];
};

static struct user_end *user_end(struct cm_end *end)
{
	return container_of(end, struct user_end, end);
}

static u32 number_of(struct cm_end *end)
{
	return user_end(end)->number;
}

static int write_packet(int file, const struct packet *packet, size_t size)
{
	return min(kernel_sys_write(file, packet, size), 0L);
}

static int write_command(int file, u32 command, const void *request,
			 size_t size, size_t response_size)
{
	struct packet packet = { .header = { command, size, response_size } };

	memcpy(packet.request, request, size);
	return write_packet(file, &packet, sizeof(packet.header) + size);
}

#define tell(file, name, request)                                \
	write_command(file, RDMA_USER_CM_CMD_##name, &(request), \
		      sizeof(request), 0)
#define ask(file, name, request, answer)                          \
	((request).response = (unsigned long)&(answer),           \
	 write_command(file, RDMA_USER_CM_CMD_##name, &(request), \
		       sizeof(request), sizeof(answer)))

static int create(struct cm_end *end)
{
	struct rdma_ucm_create_id request = { .uid = end->serial,
					      .ps = cm_port_space(end),
					      .qp_type = cm_qp_type(end) };
	struct rdma_ucm_create_id_resp response = { .id = U32_MAX };
	const int ret = ask(end->file, CREATE_ID, request, response);

	user_end(end)->number = response.id;
	return ret;
}

/* Binding, resolving and joining each have an older command, for IP only. */
static bool uses_older_command(const struct cm_end *end,
			       const union cm_address *address)
{
	return address->any.sa_family != AF_IB && end->serial % 2;
}

static int bind(struct cm_end *end, union cm_address *address)
{
	struct rdma_ucm_bind_ip older = { .id = number_of(end),
					  .addr = address->ipv6 };
	struct rdma_ucm_bind request = {
		.id = number_of(end),
		.addr_size = rdma_addr_size(&address->any),
		.addr = address->storage,
	};

	if (uses_older_command(end, address))
		return tell(end->file, BIND_IP, older);
	return tell(end->file, BIND, request);
}

static int listen(struct cm_end *end, int backlog)
{
	struct rdma_ucm_listen request = { number_of(end), backlog };

	return tell(end->file, LISTEN, request);
}

static int resolve_addr(struct cm_end *end, union cm_address *source,
			union cm_address *destination)
{
	struct rdma_ucm_resolve_ip older = {
		.id = number_of(end),
		.timeout_ms = CM_RESOLVE_TIMEOUT_MS,
		.dst_addr = destination->ipv6,
	};
	struct rdma_ucm_resolve_addr request = {
		.id = number_of(end),
		.timeout_ms = CM_RESOLVE_TIMEOUT_MS,
		.dst_size = rdma_addr_size(&destination->any),
		.dst_addr = destination->storage,
	};

	if (source) {
		older.src_addr = source->ipv6;
		request.src_size = rdma_addr_size(&source->any);
		request.src_addr = source->storage;
	}
	if (uses_older_command(end, destination))
		return tell(end->file, RESOLVE_IP, older);
	return tell(end->file, RESOLVE_ADDR, request);
}

static int resolve_route(struct cm_end *end)
{
	struct rdma_ucm_resolve_route request = { number_of(end),
						  CM_RESOLVE_TIMEOUT_MS };

	return tell(end->file, RESOLVE_ROUTE, request);
}

static int set_value(struct cm_end *end, u32 level, u32 name, const void *value,
		     size_t size)
{
	struct rdma_ucm_set_option request = { .optval = (unsigned long)value,
					       .id = number_of(end),
					       .level = level,
					       .optname = name,
					       .optlen = size };

	return tell(end->file, SET_OPTION, request);
}

/* Stands in for a route's resolution, with a path from the netdev to itself. */
static int set_path(struct cm_end *end, bool is_primary)
{
	union cm_address address = cm_address(HOST_IPV4, 0, 0);
	struct sa_path_rec path = { .rec_type = SA_PATH_REC_TYPE_IB,
				    .pkey = htons(IB_DEFAULT_PKEY_FULL),
				    .mtu = IB_MTU_1024,
				    .hop_limit = 64 };
	struct ib_path_rec_data data = {
		.flags = IB_PATH_GMP | IB_PATH_BIDIRECTIONAL |
			 (is_primary ? IB_PATH_PRIMARY : IB_PATH_ALTERNATE),
	};

	rdma_ip2gid(&address.any, &path.sgid);
	path.dgid = path.sgid;
	ib_sa_pack_path(&path, data.path_rec);
	return set_value(end, RDMA_OPTION_IB, RDMA_OPTION_IB_PATH, &data,
			 sizeof(data));
}

static int set_option(struct cm_end *end, enum cm_option option, int value)
{
	static const struct {
		u32 name, size;
	} options[] = {
		[OPTION_TOS] = { RDMA_OPTION_ID_TOS, 1 },
		[OPTION_REUSEADDR] = { RDMA_OPTION_ID_REUSEADDR, sizeof(int) },
		[OPTION_AFONLY] = { RDMA_OPTION_ID_AFONLY, sizeof(int) },
		[OPTION_ACK_TIMEOUT] = { RDMA_OPTION_ID_ACK_TIMEOUT, 1 },
		[OPTION_MIN_RNR_TIMER] = { U8_MAX, 1 },
	};

	if (option == OPTION_PATH)
		return set_path(end, value);
	return set_value(end, RDMA_OPTION_ID, options[option].name, &value,
			 options[option].size);
}

static int create_qp(struct cm_end *end)
{
	return cm_user_qp_create(&user_end(end)->qp, cm_qp_type(end));
}

static int destroy_qp(struct cm_end *end)
{
	const struct cm_user_qp *qp = &user_end(end)->qp;

	return qp->number ? cm_user_qp_destroy(qp) : OP_SKIPPED;
}

static int init_qp_attr(struct cm_end *end, enum ib_qp_state state)
{
	struct rdma_ucm_init_qp_attr request = { .id = number_of(end),
						 .qp_state = state };
	struct ib_uverbs_qp_attr response;

	return ask(end->file, INIT_QP_ATTR, request, response);
}

/* Only iWARP has routes without a path, and only iw_cm looks the QP up. */
static bool needs_real_qp(struct cm_end *end)
{
	struct rdma_ucm_query request = { .id = number_of(end) };
	struct rdma_ucm_query_route_resp response;

	return !ask(end->file, QUERY_ROUTE, request, response) &&
	       response.port_num && !response.num_paths;
}

static struct rdma_ucm_conn_param conn_param(struct cm_end *end,
					     const struct cm_offer *offer)
{
	const struct cm_user_qp *qp = &user_end(end)->qp;

	if (!offer->qp_number && !qp->number && needs_real_qp(end))
		create_qp(end);
	return (struct rdma_ucm_conn_param){
		.qp_num = offer->qp_number   ?:
				  qp->number ?:
					       FIRST_IMAGINED_QP + end->serial,
		.private_data_len = offer->data_length,
		.responder_resources = offer->depth,
		.initiator_depth = offer->depth,
		.retry_count = CM_RETRIES,
		.rnr_retry_count = CM_RETRIES,
		.valid = 1,
	};
}

static int connect(struct cm_end *end, const struct cm_offer *offer)
{
	struct rdma_ucm_connect request = {
		.id = number_of(end), .conn_param = conn_param(end, offer)
	};

	return tell(end->file, CONNECT, request);
}

static int accept(struct cm_end *end, const struct cm_offer *offer)
{
	struct rdma_ucm_accept request = { .uid = end->serial,
					   .id = number_of(end),
					   .conn_param = conn_param(end,
								    offer) };

	return tell(end->file, ACCEPT, request);
}

int cm_user_establish(struct cm_end *end)
{
	struct rdma_ucm_accept request = {};

	if (end->caller != &cm_user_caller)
		return OP_SKIPPED;
	request.id = number_of(end);
	return tell(end->file, ACCEPT, request);
}

static int reject(struct cm_end *end, u8 data_length)
{
	struct rdma_ucm_reject request = { .id = number_of(end),
					   .private_data_len = data_length };

	return tell(end->file, REJECT, request);
}

static int notify(struct cm_end *end, enum ib_event_type event)
{
	struct rdma_ucm_notify request = { number_of(end), event };

	return tell(end->file, NOTIFY, request);
}

static int disconnect(struct cm_end *end)
{
	struct rdma_ucm_disconnect request = { number_of(end) };

	return tell(end->file, DISCONNECT, request);
}

static int join(struct cm_membership *membership)
{
	struct cm_end *end = membership->end;
	union cm_address *group = &membership->group;
	struct rdma_ucm_join_ip_mcast older = { .uid = end->serial,
						.id = number_of(end),
						.addr = group->ipv6 };
	struct rdma_ucm_join_mcast request = {
		.uid = end->serial,
		.id = number_of(end),
		.addr_size = rdma_addr_size(&group->any),
		.join_flags = membership->send_only ?
				      RDMA_MC_JOIN_FLAG_SENDONLY_FULLMEMBER :
				      RDMA_MC_JOIN_FLAG_FULLMEMBER,
		.addr = group->storage,
	};

	if (uses_older_command(end, group) && !membership->send_only)
		return ask(end->file, JOIN_IP_MCAST, older, membership->number);
	return ask(end->file, JOIN_MCAST, request, membership->number);
}

static int leave(struct cm_membership *membership)
{
	struct rdma_ucm_destroy_id request = { .id = membership->number };
	struct rdma_ucm_destroy_id_resp response;

	return ask(membership->end->file, LEAVE_MCAST, request, response);
}

static int destroy(struct cm_end *end)
{
	struct rdma_ucm_destroy_id request = { .id = number_of(end) };
	struct rdma_ucm_destroy_id_resp response;

	return ask(end->file, DESTROY_ID, request, response);
}

static void pass_on(int file, const struct rdma_ucm_event_resp *event)
{
	struct cm_end *end = cm_oldest_end(), *server;

	while (end && end->serial != event->uid)
		end = end->next;
	if (!end)
		return;
	if (event->event != RDMA_CM_EVENT_CONNECT_REQUEST) {
		cm_note_event(end, event->event);
		return;
	}
	server = cm_end_new_server(end);
	server->file = file;
	user_end(server)->number = event->id;
	cm_note_request(server, end);
}

static int get_event(int file)
{
	struct rdma_ucm_get_event request;
	struct rdma_ucm_event_resp response;
	const int ret = ask(file, GET_EVENT, request, response);

	if (!ret)
		pass_on(file, &response);
	return ret;
}

static bool wait(struct cm_end *end, u64 timeout, bool read)
{
	int ret = cm_poll(end->file, cm_event_counter(), timeout);

	if (!ret && read)
		ret = get_event(end->file);
	/* With -EAGAIN, another thread has read an event, perhaps this one. */
	return !ret || ret == -EAGAIN;
}

const struct cm_caller cm_user_caller = {
	.size = sizeof(struct user_end),
	.create = create,
	.bind = bind,
	.listen = listen,
	.resolve_addr = resolve_addr,
	.resolve_route = resolve_route,
	.set_option = set_option,
	.create_qp = create_qp,
	.destroy_qp = destroy_qp,
	.init_qp_attr = init_qp_attr,
	.connect = connect,
	.accept = accept,
	.reject = reject,
	.notify = notify,
	.disconnect = disconnect,
	.join = join,
	.leave = leave,
	.destroy = destroy,
	.wait = wait,
};

int run_cm_open(struct op_call *call)
{
	const int file = kernel_sys_open_apart(
		"rdma_cm", O_RDWR | (op_number(call, 0) ? 0 : O_NONBLOCK));

	if (file < 0)
		return file;
	op_make_handle(call, file);
	return 0;
}

int run_cm_close(struct op_call *call)
{
	return kernel_sys_close(op_handle(call, 0));
}

int run_cm_get_event(struct op_call *call)
{
	return get_event(op_handle(call, 0));
}

/* Returns the first argument, or NULL if that ID is the kernel's. */
static struct cm_end *user_end_arg(const struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	return end->caller == &cm_user_caller ? end : NULL;
}

int run_cm_write_event(struct op_call *call)
{
	struct cm_end *end = user_end_arg(call);
	struct {
		u32 id, reserved, event, status;
	} request = { .event = EVENT_USER };

	if (!end)
		return OP_SKIPPED;
	request.id = number_of(end);
	return write_command(end->file, CMD_WRITE_CM_EVENT, &request,
			     sizeof(request), 0);
}

int run_cm_establish(struct op_call *call)
{
	return cm_user_establish(cm_end_arg(call, 0));
}

int run_cm_query(struct op_call *call)
{
	static const u32 options[] = {
		[QUERY_ADDR] = RDMA_USER_CM_QUERY_ADDR,
		[QUERY_PATH] = RDMA_USER_CM_QUERY_PATH,
		[QUERY_GID] = RDMA_USER_CM_QUERY_GID,
		[QUERY_SERVICE] = QUERY_IB_SERVICE,
	};
	const enum cm_query what = op_number(call, 1);
	struct cm_end *end = user_end_arg(call);
	struct rdma_ucm_query request = { .option = options[what] };
	union {
		struct rdma_ucm_query_route_resp route;
		struct rdma_ucm_query_addr_resp addr;
	} response;

	if (!end)
		return OP_SKIPPED;
	request.id = number_of(end);
	if (what == QUERY_ROUTE)
		return ask(end->file, QUERY_ROUTE, request, response);
	return ask(end->file, QUERY, request, response);
}

int run_cm_migrate(struct op_call *call)
{
	const int file = op_handle(call, 1);
	struct cm_end *end = user_end_arg(call);
	struct rdma_ucm_migrate_id request;
	struct rdma_ucm_migrate_resp response;
	int ret;

	if (!end)
		return OP_SKIPPED;
	request.id = number_of(end);
	request.fd = end->file;
	ret = ask(file, MIGRATE_ID, request, response);
	if (!ret)
		end->file = file;
	return ret;
}

int run_cm_guess_id(struct op_call *call)
{
	struct cm_end *end = cm_end_new(&cm_user_caller);

	end->file = op_handle(call, 0);
	user_end(end)->number = op_number(call, 1);
	op_make_handle(call, (long)end);
	return 0;
}

int run_cm_bad_command(struct op_call *call)
{
	const enum cm_flaw flaw = op_number(call, 2);
	struct packet packet = {
		.header = { .cmd = op_number(call, 1),
			    .in = sizeof(packet.request),
			    .out = flaw == FLAW_SHORT_RESPONSE ? 1 : 1024 },
	};

	/* The first word is where most commands respond, and stays NULL. */
	if (flaw == FLAW_ONES)
		memset(packet.request + 1, 0xff,
		       sizeof(packet.request) - sizeof(u64));
	/* A backlog of 0 would have iw_cm and the driver prepare 1024 requests. */
	if (packet.header.cmd == RDMA_USER_CM_CMD_LISTEN)
		packet.request[0] = 1ULL << 32;
	return write_packet(op_handle(call, 0), &packet,
			    flaw == FLAW_SHORT_WRITE ? sizeof(packet.header) :
						       sizeof(packet));
}
