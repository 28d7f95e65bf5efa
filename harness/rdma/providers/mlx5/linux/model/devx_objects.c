// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The process sends the firmware its own commands, and gets a handle for what they make. */
#include "rdma/providers/mlx5/linux/model/devx.h"
#include "rdma/providers/mlx5/linux/model/library.h"
#include "sim/sim.h"

/* These are in the order of their names in ops.c. */
static const enum hca_kind kinds[] = {
	HCA_CQ,	    HCA_QP,   HCA_RMP,	   HCA_XRC_SRQ,	  HCA_PD,
	HCA_MKEY,   HCA_UMEM, HCA_XRCD,	   HCA_Q_COUNTER, HCA_FLOW_TABLE,
	HCA_DOMAIN, HCA_RQ,   HCA_SQ,	   HCA_RQT,	  HCA_TIR,
	HCA_TIS,    HCA_XRQ,  HCA_GENERAL,
};

static struct memo {
	struct memo *older;
	int file;
	u32 handle;
	struct devx_object object;
} *newest;

struct message {
	__be32 words[DEVX_MESSAGE_BYTES / sizeof(__be32)];
};

struct devx_object devx_recall(int file, u32 handle)
{
	for (const struct memo *each = newest; each; each = each->older)
		if (each->file == file && each->handle == handle)
			return each->object;
	return (struct devx_object){ HCA_FLOW_TABLE };
}

static void remember(int file, u32 handle, struct devx_object object)
{
	struct memo *memo = sim_scratch(sizeof(*memo));

	*memo = (struct memo){ newest, file, handle, object };
	newest = memo;
}

static struct message command_on(struct devx_object object, u16 opcode)
{
	struct message in = {};

	MLX5_SET(general_obj_in_cmd_hdr, &in, opcode, opcode);
	in.words[hca_kinds[object.kind].number_word] =
		cpu_to_be32(object.number);
	if (object.kind == HCA_GENERAL)
		MLX5_SET(general_obj_in_cmd_hdr, &in, obj_type,
			 MLX5_OBJ_TYPE_GENEVE_TLV_OPT);
	return in;
}

/* Returns the new handle or an errno. */
static int create(struct user_call *user, enum hca_kind kind,
		  const struct message *in)
{
	struct message out = {};
	u32 handle = 0;
	const int ret = devx_ioctl(user, DEVX_OBJ, OBJ_CREATE,
				   DEVX_ATTR(OBJ_CREATE_HANDLE, HANDLE,
					     .made = &handle),
				   DEVX_IN(OBJ_CREATE_CMD_IN, *in),
				   DEVX_OUT(OBJ_CREATE_CMD_OUT, out));

	if (ret)
		return ret;
	remember(user->made.file, handle,
		 (struct devx_object){
			 kind, be32_to_cpu(out.words[HCA_NUMBER_WORD]) });
	return handle;
}

static int register_memory(struct user_call *user)
{
	u32 handle = 0, number = 0;
	const int ret = devx_ioctl(
		user, DEVX_UMEM, UMEM_REG,
		DEVX_ATTR(UMEM_REG_HANDLE, HANDLE, .made = &handle),
		DEVX_ATTR(UMEM_REG_ADDR, NUMBER, .size = sizeof(u64),
			  .value = USER_BUFFER),
		DEVX_ATTR(UMEM_REG_LEN, NUMBER, .size = sizeof(u64),
			  .value = 2 * PAGE_SIZE),
		DEVX_ATTR(UMEM_REG_ACCESS, NUMBER, .size = sizeof(u32),
			  .value = IB_ACCESS_LOCAL_WRITE),
		DEVX_OUT(UMEM_REG_OUT_ID, number));

	if (ret)
		return ret;
	remember(user->made.file, handle,
		 (struct devx_object){ HCA_UMEM, number });
	return handle;
}

static int find_eq(struct user_call *user, u32 vector)
{
	u32 number = 0;

	return devx_ioctl(user, DEVX, QUERY_EQN, DEVX_IN(QUERY_EQN_USER_VEC, vector), DEVX_OUT(QUERY_EQN_DEV_EQN, number)) ?:
		       (int)number;
}

static u32 number_if(struct devx_object object, enum hca_kind kind)
{
	return object.kind == kind ? object.number : 0;
}

/* A parent counts where its kind fits. A CQ is put on the EQ of the first vector. */
static int make(struct user_call *user, enum hca_kind kind,
		struct devx_object parent, u32 pd)
{
	struct message in = command_on((struct devx_object){ kind },
				       hca_kinds[kind].create);
	int eq;

	pd = number_if(parent, HCA_PD) ?: pd;
	switch (kind) {
	case HCA_UMEM:
		return register_memory(user);
	case HCA_CQ:
		eq = find_eq(user, 0);
		if (eq < 0)
			return eq;
		MLX5_SET(create_cq_in, &in, cq_context.c_eqn_or_apu_element,
			 eq);
		break;
	case HCA_QP:
		MLX5_SET(create_qp_in, &in, qpc.pd, pd);
		MLX5_SET(create_qp_in, &in, qpc.cqn_snd,
			 number_if(parent, HCA_CQ));
		MLX5_SET(create_qp_in, &in, wq_umem_id,
			 number_if(parent, HCA_UMEM));
		break;
	case HCA_RMP:
		MLX5_SET(create_rmp_in, &in, ctx.wq.pd, pd);
		break;
	case HCA_MKEY:
		MLX5_SET(create_mkey_in, &in, memory_key_mkey_entry.pd, pd);
		break;
	default:
		break;
	}
	return create(user, kind, &in);
}

static int modify(struct user_call *user, u32 handle, const struct message *in)
{
	struct message out;

	return devx_ioctl(user, DEVX_OBJ, OBJ_MODIFY,
			  DEVX_ATTR(OBJ_MODIFY_HANDLE, HANDLE, .value = handle),
			  DEVX_IN(OBJ_MODIFY_CMD_IN, *in),
			  DEVX_OUT(OBJ_MODIFY_CMD_OUT, out));
}

/* The operations that simdev has too make flow tables, which can point to each other. */
int mlx5_devx_method(struct user_call *user, const struct devx_request *request)
{
	const struct devx_object object = devx_recall(user->made.file,
						      request->handle);
	struct message in = command_on(object, MLX5_CMD_OP_MODIFY_FLOW_TABLE);

	switch (request->method) {
	case DEVX_CREATE:
		return make(user, HCA_FLOW_TABLE, object, 0);
	case DEVX_DESTROY:
		if (object.kind == HCA_UMEM)
			return devx_ioctl(user, DEVX_UMEM, UMEM_DEREG,
					  DEVX_ATTR(UMEM_DEREG_HANDLE, HANDLE,
						    .value = request->handle));
		return devx_ioctl(user, DEVX_OBJ, OBJ_DESTROY,
				  DEVX_ATTR(OBJ_DESTROY_HANDLE, HANDLE,
					    .value = request->handle));
	case DEVX_USE_DEVX:
		MLX5_SET(
			modify_flow_table_in, &in,
			flow_table_context.table_miss_id,
			number_if(devx_recall(user->made.file, request->parent),
				  HCA_FLOW_TABLE));
		return modify(user, request->handle, &in);
	default:
		return -EOPNOTSUPP;
	}
}

int run_devx_make(struct op_call *call)
{
	struct devx_object parent = {};
	struct user_call user;
	int ret;

	user_begin_on_first(&user, call);
	if (op_has(call, 2))
		parent = devx_recall(user.made.file, user_arg(call, 2).id);
	ret = make(&user, kinds[op_number(call, 1)], parent,
		   op_has(call, 3) ? user_arg(call, 3).mapping.number : 0);
	return user_make(&user, min(ret, 0), ret);
}

/* DEVX can also act on the CQs, QPs and SRQs that verbs have made. */
static struct devx_object object_in(const struct op_call *call)
{
	const struct user_handle handle = user_arg(call, 0);

	if (op_type(call, 0) == &user_cq_type)
		return (struct devx_object){ HCA_CQ, handle.mapping.number };
	if (op_type(call, 0) == &user_srq_type)
		return (struct devx_object){ HCA_RMP, handle.mapping.number };
	if (op_type(call, 0) == &user_qp_type)
		return (struct devx_object){ HCA_QP, handle.qp_number };
	return devx_recall(handle.file, handle.id);
}

int run_devx_change(struct op_call *call)
{
	const struct devx_object object = object_in(call);
	const struct message in = command_on(object,
					     hca_kinds[object.kind].modify);
	struct user_call user;

	return modify(&user, user_begin_on_first(&user, call), &in);
}

int run_devx_query(struct op_call *call)
{
	const struct devx_object object = object_in(call);
	const struct message in = command_on(object,
					     hca_kinds[object.kind].query);
	struct user_call user;
	const u32 handle = user_begin_on_first(&user, call);
	struct message out;

	if (!op_has(call, 1))
		return devx_ioctl(&user, DEVX_OBJ, OBJ_QUERY,
				  DEVX_ATTR(OBJ_QUERY_HANDLE, HANDLE,
					    .value = handle),
				  DEVX_IN(OBJ_QUERY_CMD_IN, in),
				  DEVX_OUT(OBJ_QUERY_CMD_OUT, out));
	return devx_ioctl(
		&user, DEVX_OBJ, OBJ_ASYNC_QUERY,
		DEVX_ATTR(OBJ_QUERY_ASYNC_HANDLE, HANDLE, .value = handle),
		DEVX_IN(OBJ_QUERY_ASYNC_CMD_IN, in),
		DEVX_ATTR(OBJ_QUERY_ASYNC_OUT_LEN, NUMBER, .size = sizeof(u64),
			  .value = sizeof(out)),
		DEVX_ATTR(OBJ_QUERY_ASYNC_FD, HANDLE,
			  .value = user_arg(call, 1).id),
		DEVX_ATTR(OBJ_QUERY_ASYNC_WR_ID, NUMBER, .size = sizeof(u64)));
}

int run_devx_ask(struct op_call *call)
{
	const enum devx_question question = op_number(call, 1);
	const u32 index = op_number(call, 2);
	struct message in = {}, out;
	struct user_call user;
	u32 number;

	user_begin_on_first(&user, call);
	if (question == ASK_EQ)
		return find_eq(&user, index);
	if (question == ASK_UAR)
		return devx_ioctl(&user, DEVX, QUERY_UAR,
				  DEVX_IN(QUERY_UAR_USER_IDX, index),
				  DEVX_OUT(QUERY_UAR_DEV_IDX, number));
	MLX5_SET(general_obj_in_cmd_hdr, &in, opcode,
		 question == ASK_CAPABILITIES ? MLX5_CMD_OP_QUERY_HCA_CAP :
						MLX5_CMD_OP_NOP);
	return devx_ioctl(&user, DEVX, OTHER, DEVX_IN(OTHER_CMD_IN, in),
			  DEVX_OUT(OTHER_CMD_OUT, out));
}
