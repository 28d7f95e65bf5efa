// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/uverbs/ops.h"

#include "kernel/syscall.h"

#define SWITCH_ARG(id) NUMBER_ARG(id, 0, 1, 1, 0)
#define PORT_ARG NUMBER_ARG(port, 1, 1, 2, 1)
#define SGES_ARG NUMBER_ARG(sges, 0, USER_MAX_SGES, USER_MAX_SGES, 0)
/* The last group is not a multicast address. */
#define GROUP_ARG NUMBER_ARG(group, 0, 1, 2, 0)

static const struct object_type async_type =
	HANDLE_TYPE("async", "a further file of asynchronous events");
static const struct object_type mapping_type =
	HANDLE_TYPE("map", "a mapping of the device");
static const struct object_type child_type = HANDLE_TYPE("child",
							 "a child process");
static const struct object_type dm_type =
	HANDLE_TYPE("udm", "a block of device memory");
static const struct object_type dmah_type = HANDLE_TYPE("udmah",
							"a DMA handle");
static const struct object_type comp_cntr_type =
	HANDLE_TYPE("ucntr", "a completion counter");
static const struct object_type xrcd_type = HANDLE_TYPE("uxrcd",
							"a user's XRC domain");
static const struct object_type ah_type =
	HANDLE_TYPE("uah", "a user's address handle");
static const struct object_type flow_type = HANDLE_TYPE("uflow",
							"a steering rule");
static const struct object_type counters_type =
	HANDLE_TYPE("ucounters", "a set of counters for flows");
static const struct object_type wq_type = HANDLE_TYPE("uwq",
						      "a user's work queue");
static const struct object_type wq_table_type =
	HANDLE_TYPE("utable", "an indirection table of work queues");

static const char *const query_names[] = { "context",	 "handles",
					   "gid_entry",	 "gid_table",
					   "port_speed", "counter_limits",
					   NULL };
static const char *const ioctl_flaw_names[] = {
	"wrong_number",	  "no_header",	   "wrong_length",
	"reserved",	  "wrong_driver",  "unknown_object",
	"unknown_method", "no_attributes", NULL
};
static const char *const extended_flaw_names[] = { "no_header",	 "wrong_length",
						   "no_request", "reserved",
						   "no_room",	 "little_room",
						   "no_address", NULL };
static const char *const qp_type_names[] = { "ud",  "raw", "uc",
					     "xrc", "rc",  NULL };
static const char *const qp_state_names[] = { QP_STATE_NAMES, NULL };

/* Queries */

DEFINE_OP(user_query_device, .help = "QUERY_DEVICE, or its extended form",
	  .group = "user_queries", .weight = 1,
	  .args = { OBJECT_ARG(ctx, context_type), SWITCH_ARG(extended),
		    UDATA_AND_VIA_ARGS },
	  .faults = COMMAND_FAULTS "query_device",
	  .run = run_user_query_device);

DEFINE_OP(user_query_port, .help = "the QUERY_PORT command",
	  .group = "user_queries", .weight = 1,
	  .args = { OBJECT_ARG(ctx, context_type), PORT_ARG, VIA_ARG },
	  .faults = COMMAND_FAULTS "query_port", .run = run_user_query_port);

DEFINE_OP(user_query, .help = "one of the queries that only ioctl() has",
	  .group = "user_queries", .weight = 3,
	  .args = { OBJECT_ARG(ctx, context_type),
		    CHOICE_ARG(what, query_names, 0),
		    NUMBER_ARG(index, 0, 2, 24, 1) },
	  .faults = CREATE_FAULTS "query_object", .run = run_user_query);

DEFINE_OP(user_query_qp, .help = "the QUERY_QP command",
	  .group = "user_queries", .weight = 2,
	  .args = { OBJECT_ARG(qp, user_qp_type), VIA_ARG },
	  .faults = CREATE_FAULTS "query_object", .run = run_user_query_qp);

DEFINE_OP(user_query_srq, .help = "the QUERY_SRQ command",
	  .group = "user_queries", .weight = 1,
	  .args = { OBJECT_ARG(srq, user_srq_type), VIA_ARG },
	  .faults = COMMAND_FAULTS "query_object", .run = run_user_query_srq);

DEFINE_OP(user_query_mr, .help = "the QUERY_MR method", .group = "user_queries",
	  .weight = 1, .args = { OBJECT_ARG(mr, user_mr_type) },
	  .faults = "copy_to_user", .run = run_user_query_mr);

DEFINE_OP(bad_ioctl, .help = "an ioctl() whose header is not well formed",
	  .group = "user_queries", .weight = 1,
	  .args = { OBJECT_ARG(ctx, context_type),
		    CHOICE_ARG(flaw, ioctl_flaw_names, 0) },
	  .run = run_bad_ioctl);

DEFINE_OP(bad_extended_command,
	  .help = "write an extended command whose header is not well formed",
	  .group = "user_queries", .weight = 1,
	  .args = { OBJECT_ARG(ctx, context_type),
		    CHOICE_ARG(flaw, extended_flaw_names, 0) },
	  .run = run_bad_extended_command);

/* Files of events */

DEFINE_OP(alloc_async_file,
	  .help = "make a further file of asynchronous events",
	  .group = "user_poll", .weight = 2, .makes = &async_type,
	  .args = { OBJECT_ARG(ctx, context_type) },
	  .faults = CREATE_FAULTS "get_unused_fd", .run = run_alloc_async_file);

DEFINE_OP(read_async_file,
	  .help = "read one event from such a file, without waiting",
	  .group = "user_poll", .weight = 3,
	  .args = { OBJECT_ARG(file, async_type) }, .faults = "copy_to_user",
	  .run = run_read_async_file);

DEFINE_OP(poll_events, .help = "poll() a completion channel",
	  .group = "user_poll", .weight = 6,
	  .args = { OBJECT_ARG(channel, channel_type), SWITCH_ARG(wait) },
	  .run = run_poll_events);

DEFINE_OP(poll_async_events,
	  .help = "poll() a context's file of asynchronous events",
	  .group = "user_poll", .weight = 3,
	  .args = { OBJECT_ARG(ctx, context_type), SWITCH_ARG(wait) },
	  .run = run_poll_async_events);

DEFINE_OP(
	request_sigio,
	.help = "turn SIGIO on or off for a channel, or for a context's events",
	.group = "user_poll", .weight = 1,
	.args = { OBJECT_ARG(ctx, context_type),
		  OPTIONAL_ARG(channel, channel_type), SWITCH_ARG(on) },
	.faults = "kmalloc", .run = run_request_sigio);

/* Mappings */

DEFINE_OP(mmap,
	  .help = "map what the driver offers for a context or another object",
	  .group = "user_mmap", .weight = 5, .makes = &mapping_type,
	  .args = { OBJECT_ARG(ctx, context_type),
		    NUMBER_ARG(flaw, 0, 0, 3, 0) },
	  .faults = "kmalloc", .run = run_mmap);

DEFINE_OP(munmap, .help = "unmap it", .group = "user_mmap", .weight = 3,
	  .destroys = true, .args = { OBJECT_ARG(mapping, mapping_type) },
	  .run = run_munmap);

DEFINE_OP(touch_mapping, .help = "write to a mapping, which may fault",
	  .group = "user_mmap", .weight = 3,
	  .args = { OBJECT_ARG(mapping, mapping_type) }, .faults = "kmalloc",
	  .run = run_touch_mapping);

DEFINE_OP(fork, .help = "make a child process, which inherits every mapping",
	  .group = "user_mmap", .weight = 2, .makes = &child_type,
	  .args = { OBJECT_ARG(mapping, mapping_type) }, .faults = "kmalloc",
	  .run = run_fork);

DEFINE_OP(exit_child,
	  .help = "the child exits, and its address space is torn down",
	  .group = "user_mmap", .weight = 3, .destroys = true,
	  .args = { OBJECT_ARG(child, child_type) }, .run = run_exit_child);

/* Memory */

DEFINE_OP(
	user_rereg_mr,
	.help = "REREG_MR; flags are 1 for the range, 2 for the PD, 4 for access",
	.group = "user_memory", .weight = 4,
	.args = { OBJECT_ARG(mr, user_mr_type), OPTIONAL_ARG(pd, user_pd_type),
		  NUMBER_ARG(flags, 1, 7, 8, 2),
		  NUMBER_ARG(pages, 1, 3, USER_BUFFER_PAGES + 1, 1),
		  UDATA_AND_VIA_ARGS },
	.faults = CREATE_FAULTS
	"rereg_user_mr create_object pin_pages dereg_mr",
	.run = run_user_rereg_mr);

DEFINE_OP(user_advise_mr, .help = "the ADVISE_MR method",
	  .group = "user_memory", .weight = 1,
	  .args = { OBJECT_ARG(pd, user_pd_type),
		    NUMBER_ARG(ranges, 1, 32, 32, 1) },
	  .faults = "kmalloc copy_from_user", .run = run_user_advise_mr);

DEFINE_OP(user_alloc_dm, .help = "allocate device memory",
	  .group = "user_memory", .weight = 1, .makes = &dm_type,
	  .args = { OBJECT_ARG(ctx, context_type) },
	  .faults = CREATE_FAULTS "create_object", .run = run_user_alloc_dm);

DEFINE_OP(user_reg_dm_mr, .help = "register device memory as a region",
	  .group = "user_memory", .weight = 1, .makes = &user_mr_type,
	  .args = { OBJECT_ARG(pd, user_pd_type), OBJECT_ARG(dm, dm_type) },
	  .faults = CREATE_FAULTS "create_object", .run = run_user_reg_dm_mr);

DEFINE_OP(user_free_dm, .help = "free device memory", .group = "user_memory",
	  .weight = 1, .destroys = true, .args = { OBJECT_ARG(dm, dm_type) },
	  .faults = "destroy_object", .run = run_user_free_dm);

DEFINE_OP(
	user_alloc_dmah,
	.help = "make a DMA handle; hints has a bit for each optional attribute",
	.group = "user_memory", .weight = 1, .makes = &dmah_type,
	.args = { OBJECT_ARG(ctx, context_type),
		  NUMBER_ARG(hints, 0, 7, 7, 0) },
	.faults = CREATE_FAULTS "create_object", .run = run_user_alloc_dmah);

DEFINE_OP(user_reg_dmah_mr, .help = "register memory with a DMA handle",
	  .group = "user_memory", .weight = 1, .makes = &user_mr_type,
	  .args = { OBJECT_ARG(pd, user_pd_type), OBJECT_ARG(dmah, dmah_type) },
	  .faults = CREATE_FAULTS "reg_user_mr pin_pages",
	  .run = run_user_reg_dmah_mr);

DEFINE_OP(user_free_dmah, .help = "free a DMA handle", .group = "user_memory",
	  .weight = 1, .destroys = true,
	  .args = { OBJECT_ARG(dmah, dmah_type) }, .faults = "destroy_object",
	  .run = run_user_free_dmah);

/* Queues */

DEFINE_OP(user_create_cq_ex,
	  .help = "the extended CREATE_CQ command; only ioctl() takes events",
	  .group = "user_queues", .weight = 2, .makes = &user_cq_type,
	  .args = { OBJECT_ARG(ctx, context_type),
		    OPTIONAL_ARG(channel, channel_type),
		    OPTIONAL_ARG(events, async_type), UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "create_cq", .run = run_user_create_cq_ex);

DEFINE_OP(user_modify_cq, .help = "change a CQ's moderation",
	  .group = "user_queues", .weight = 1,
	  .args = { OBJECT_ARG(cq, user_cq_type), VIA_ARG },
	  .faults = "modify_cq", .run = run_user_modify_cq);

DEFINE_OP(user_create_qp_ex,
	  .help = "the extended CREATE_QP command, for each type that has CQs",
	  .group = "user_queues", .weight = 4, .makes = &user_qp_type,
	  .args = { OBJECT_ARG(pd, user_pd_type), OBJECT_ARG(cq, user_cq_type),
		    CHOICE_ARG(type, qp_type_names, 0),
		    NUMBER_ARG(flags, 0, 0, 3, 0),
		    OPTIONAL_ARG(events, async_type), UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "create_qp", .run = run_user_create_qp_ex);

DEFINE_OP(user_move_qp,
	  .help = "MODIFY_QP to any state, with the attributes that it needs",
	  .group = "user_queues", .weight = 4,
	  .args = { OBJECT_ARG(qp, user_qp_type),
		    CHOICE_ARG(to, qp_state_names, IB_QPS_INIT), EXTRAS_ARG,
		    VIA_ARG },
	  .faults = "kmalloc modify_qp", .run = run_user_move_qp);

DEFINE_OP(user_post_rdma,
	  .help = "POST_SEND with any opcode and some segments, count times",
	  .group = "user_queues", .weight = 2,
	  .args = { OBJECT_ARG(qp, user_qp_type),
		    NUMBER_ARG(count, 1, 2, MAX_POSTS, 1),
		    NUMBER_ARG(opcode, 0, 9, 15, 0), SGES_ARG, VIA_ARG },
	  .faults = "kmalloc copy_from_user post_send",
	  .run = run_user_post_rdma);

DEFINE_OP(user_post_srq_recv, .help = "the POST_SRQ_RECV command, count times",
	  .group = "user_queues", .weight = 1,
	  .args = { OBJECT_ARG(srq, user_srq_type),
		    NUMBER_ARG(count, 1, 2, MAX_POSTS, 1), SGES_ARG, VIA_ARG },
	  .faults = "kmalloc copy_from_user post_srq_recv",
	  .run = run_user_post_srq_recv);

DEFINE_OP(user_modify_srq, .help = "set an SRQ's limit", .group = "user_queues",
	  .weight = 1,
	  .args = { OBJECT_ARG(srq, user_srq_type),
		    NUMBER_ARG(limit, 0, QUEUE_DEPTH, 2 * QUEUE_DEPTH, 1),
		    VIA_ARG },
	  .faults = COMMAND_FAULTS "query_object", .run = run_user_modify_srq);

DEFINE_OP(user_create_comp_cntr, .help = "make a completion counter",
	  .group = "user_queues", .weight = 1, .makes = &comp_cntr_type,
	  .args = { OBJECT_ARG(ctx, context_type) },
	  .faults = CREATE_FAULTS "create_object",
	  .run = run_user_create_comp_cntr);

DEFINE_OP(user_use_comp_cntr,
	  .help = "set and read a completion counter, or attach it to a QP",
	  .group = "user_queues", .weight = 2,
	  .args = { OBJECT_ARG(counter, comp_cntr_type),
		    OPTIONAL_ARG(qp, user_qp_type),
		    NUMBER_ARG(mask, 0, 3, 64, 1) },
	  .faults = CREATE_FAULTS "query_object",
	  .run = run_user_use_comp_cntr);

DEFINE_OP(user_destroy_comp_cntr, .help = "destroy a completion counter",
	  .group = "user_queues", .weight = 1, .destroys = true,
	  .args = { OBJECT_ARG(counter, comp_cntr_type) },
	  .faults = "destroy_object", .run = run_user_destroy_comp_cntr);

/* XRC */

DEFINE_OP(
	user_open_xrcd,
	.help = "OPEN_XRCD; those that name one of the files 0 to 2 share a domain",
	.group = "user_xrc", .weight = 2, .makes = &xrcd_type,
	.args = { OBJECT_ARG(ctx, context_type),
		  NUMBER_ARG(file, -1, 0, KERNEL_PLAIN_FILES - 1, -1),
		  NUMBER_ARG(open, 0, 0, 2, 0), UDATA_AND_VIA_ARGS },
	.faults = CREATE_FAULTS "create_object", .run = run_user_open_xrcd);

DEFINE_OP(user_close_xrcd, .help = "the CLOSE_XRCD command",
	  .group = "user_xrc", .weight = 2, .destroys = true,
	  .args = { OBJECT_ARG(xrcd, xrcd_type), VIA_ARG },
	  .faults = "destroy_object", .run = run_user_close_xrcd);

DEFINE_OP(
	user_create_xsrq,
	.help = "CREATE_XSRQ: an XRC SRQ, or without xrcd one that matches tags",
	.group = "user_xrc", .weight = 2, .makes = &user_srq_type,
	.args = { OBJECT_ARG(pd, user_pd_type), OBJECT_ARG(cq, user_cq_type),
		  OPTIONAL_ARG(xrcd, xrcd_type),
		  OPTIONAL_ARG(events, async_type), UDATA_AND_VIA_ARGS },
	.faults = CREATE_FAULTS "create_srq", .run = run_user_create_xsrq);

DEFINE_OP(user_create_xrc_target,
	  .help = "make a QP that belongs to an XRC domain",
	  .group = "user_xrc", .weight = 2, .makes = &user_qp_type,
	  .args = { OBJECT_ARG(xrcd, xrcd_type), VIA_ARG },
	  .faults = CREATE_FAULTS "create_qp",
	  .run = run_user_create_xrc_target);

DEFINE_OP(user_open_qp,
	  .help = "OPEN_QP: get a second handle for an XRC target",
	  .group = "user_xrc", .weight = 2, .makes = &user_qp_type,
	  .args = { OBJECT_ARG(xrcd, xrcd_type), OBJECT_ARG(qp, user_qp_type),
		    VIA_ARG },
	  .faults = CREATE_FAULTS, .run = run_user_open_qp);

/* Datagrams and steering */

DEFINE_OP(user_create_ah, .help = "the CREATE_AH command",
	  .group = "user_datagrams", .weight = 1, .makes = &ah_type,
	  .args = { OBJECT_ARG(pd, user_pd_type), SWITCH_ARG(global),
		    UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "create_object", .run = run_user_create_ah);

DEFINE_OP(user_destroy_ah, .help = "the DESTROY_AH command",
	  .group = "user_datagrams", .weight = 1, .destroys = true,
	  .args = { OBJECT_ARG(ah, ah_type), VIA_ARG },
	  .faults = "destroy_object", .run = run_user_destroy_ah);

DEFINE_OP(user_post_datagram,
	  .help = "POST_SEND to an address handle, count times",
	  .group = "user_datagrams", .weight = 2,
	  .args = { OBJECT_ARG(qp, user_qp_type),
		    NUMBER_ARG(count, 1, 2, MAX_POSTS, 1),
		    OBJECT_ARG(ah, ah_type), VIA_ARG },
	  .faults = "kmalloc post_send", .run = run_user_post_datagram);

DEFINE_OP(user_attach_mcast, .help = "the ATTACH_MCAST command",
	  .group = "user_datagrams", .weight = 2,
	  .args = { OBJECT_ARG(qp, user_qp_type), GROUP_ARG, VIA_ARG },
	  .faults = "kmalloc attach_mcast query_object",
	  .run = run_user_attach_mcast);

DEFINE_OP(user_detach_mcast, .help = "the DETACH_MCAST command",
	  .group = "user_datagrams", .weight = 1,
	  .args = { OBJECT_ARG(qp, user_qp_type), GROUP_ARG, VIA_ARG },
	  .faults = "query_object", .run = run_user_detach_mcast);

DEFINE_OP(
	user_create_flow,
	.help = "CREATE_FLOW, with up to three kinds of filter from the first on",
	.group = "user_datagrams", .weight = 3, .makes = &flow_type,
	.args = { OBJECT_ARG(qp, user_qp_type),
		  OPTIONAL_ARG(counters, counters_type),
		  NUMBER_ARG(first, 0, 11, 11, 0),
		  NUMBER_ARG(count, 0, 3, 3, 1), UDATA_AND_VIA_ARGS },
	.faults = CREATE_FAULTS "create_object", .run = run_user_create_flow);

DEFINE_OP(user_destroy_flow, .help = "the DESTROY_FLOW command",
	  .group = "user_datagrams", .weight = 1, .destroys = true,
	  .args = { OBJECT_ARG(flow, flow_type), VIA_ARG },
	  .faults = "destroy_object", .run = run_user_destroy_flow);

DEFINE_OP(user_create_counters, .help = "make a set of counters for flows",
	  .group = "user_datagrams", .weight = 1, .makes = &counters_type,
	  .args = { OBJECT_ARG(ctx, context_type) },
	  .faults = CREATE_FAULTS "create_object",
	  .run = run_user_create_counters);

DEFINE_OP(user_read_counters,
	  .help = "read them, which needs a flow that uses them",
	  .group = "user_datagrams", .weight = 1,
	  .args = { OBJECT_ARG(counters, counters_type) },
	  .faults = COMMAND_FAULTS "query_object",
	  .run = run_user_read_counters);

DEFINE_OP(user_destroy_counters, .help = "destroy them",
	  .group = "user_datagrams", .weight = 1, .destroys = true,
	  .args = { OBJECT_ARG(counters, counters_type) },
	  .faults = "destroy_object", .run = run_user_destroy_counters);

DEFINE_OP(user_create_wq, .help = "the CREATE_WQ command", .group = "user_wq",
	  .weight = 2, .makes = &wq_type,
	  .args = { OBJECT_ARG(pd, user_pd_type), OBJECT_ARG(cq, user_cq_type),
		    OPTIONAL_ARG(events, async_type), UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "create_object", .run = run_user_create_wq);

DEFINE_OP(user_modify_wq,
	  .help = "the MODIFY_WQ command; the states are 0 to 2",
	  .group = "user_wq", .weight = 1,
	  .args = { OBJECT_ARG(wq, wq_type), NUMBER_ARG(mask, 1, 7, 8, 1),
		    NUMBER_ARG(state, 0, 2, 3, 1), VIA_ARG },
	  .faults = COMMAND_FAULTS "query_object", .run = run_user_modify_wq);

DEFINE_OP(user_destroy_wq, .help = "the DESTROY_WQ command", .group = "user_wq",
	  .weight = 1, .destroys = true,
	  .args = { OBJECT_ARG(wq, wq_type), VIA_ARG },
	  .faults = "destroy_object", .run = run_user_destroy_wq);

DEFINE_OP(user_create_wq_table,
	  .help = "make an indirection table of one or two work queues",
	  .group = "user_wq", .weight = 1, .makes = &wq_table_type,
	  .args = { OBJECT_ARG(wq, wq_type), OPTIONAL_ARG(second, wq_type),
		    UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "create_object",
	  .run = run_user_create_wq_table);

DEFINE_OP(user_destroy_wq_table, .help = "destroy an indirection table",
	  .group = "user_wq", .weight = 1, .destroys = true,
	  .args = { OBJECT_ARG(table, wq_table_type), VIA_ARG },
	  .faults = "destroy_object", .run = run_user_destroy_wq_table);

DEFINE_OP(user_create_rss_qp,
	  .help = "make a raw packet QP that receives through such a table",
	  .group = "user_wq", .weight = 1, .makes = &user_qp_type,
	  .args = { OBJECT_ARG(pd, user_pd_type),
		    OBJECT_ARG(table, wq_table_type),
		    OPTIONAL_ARG(send_cq, user_cq_type), UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "create_qp", .run = run_user_create_rss_qp);
