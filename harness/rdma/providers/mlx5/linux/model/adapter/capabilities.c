// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What the firmware says of itself and of its port. All that is left out reads as 0. */
#include <rdma/ib_mad.h>

#include "rdma/providers/mlx5/linux/model/adapter/inside.h"

#define PORT_MTU 4096
#define LINK_LOCAL_PREFIX 0xfe80000000000000ULL
#define PORT_GUID 0x0002c90300000001ULL

static void describe_limits(void *caps)
{
#define CAPABILITY(name, value) MLX5_SET(cmd_hca_cap, caps, name, value)
	CAPABILITY(num_ports, 1);
	/* A virtual function asks the firmware about its port, and sends no MAD. */
	CAPABILITY(ib_virt, 1);
	CAPABILITY(log_pg_sz, PAGE_SHIFT);
	CAPABILITY(log_max_eq, 4);
	CAPABILITY(log_max_eq_sz, 12);
	CAPABILITY(log_max_cq, 10);
	CAPABILITY(log_max_cq_sz, 14);
	CAPABILITY(log_max_qp, 10);
	CAPABILITY(log_max_qp_sz, 14);
	CAPABILITY(log_max_srq, 10);
	CAPABILITY(log_max_srq_sz, 12);
	CAPABILITY(log_max_pd, 10);
	CAPABILITY(log_max_mkey, 16);
	CAPABILITY(log_max_klm_list_size, 16);
	CAPABILITY(log_max_mcg, 4);
	CAPABILITY(max_qp_mcg, 8);
	CAPABILITY(log_max_msg, 30);
	CAPABILITY(log_max_ra_req_qp, 4);
	CAPABILITY(log_max_ra_res_qp, 4);
	CAPABILITY(max_wqe_sz_sq, 512);
	CAPABILITY(max_wqe_sz_rq, 512);
	CAPABILITY(log_bf_reg_size, 9);
	CAPABILITY(cqe_version, 1);
	CAPABILITY(cq_moderation, 1);
	CAPABILITY(cqe_compression, 1);
	CAPABILITY(xrc, 1);
	CAPABILITY(imaicl, 1);
	CAPABILITY(sho, 1);
	CAPABILITY(max_qp_cnt, 16);
	CAPABILITY(log_max_uctx, 4);
	CAPABILITY(log_max_umem, 8);
}

static void describe_register(const struct hca_command *command)
{
	void *data = MLX5_ADDR_OF(access_register_out, command->out,
				  register_data);

	switch (MLX5_GET(access_register_in, command->in, register_id)) {
	case MLX5_REG_PMTU:
		MLX5_SET(pmtu_reg, data, max_mtu, PORT_MTU);
		MLX5_SET(pmtu_reg, data, oper_mtu, PORT_MTU);
		break;
	case MLX5_REG_PTYS:
		MLX5_SET(ptys_reg, data, ib_link_width_oper, BIT(2));
		MLX5_SET(ptys_reg, data, ib_proto_oper, IB_SPEED_EDR);
		break;
	case MLX5_REG_PVLC:
		MLX5_SET(pvlc_reg, data, vl_hw_cap, 1);
		break;
	default:
		break;
	}
}

static void describe_port(void *context)
{
	MLX5_SET(hca_vport_context, context, vport_state, IB_PORT_ACTIVE);
	MLX5_SET(hca_vport_context, context, lid, 1);
	MLX5_SET64(hca_vport_context, context, node_guid, PORT_GUID);
	MLX5_SET64(hca_vport_context, context, port_guid, PORT_GUID);
}

/* The tables have one entry each, the first. */
static void describe_gid(const struct hca_command *command)
{
	union ib_gid *gid = (void *)MLX5_ADDR_OF(query_hca_vport_gid_out,
						 command->out, gid);

	if (MLX5_GET(query_hca_vport_gid_in, command->in, gid_index))
		return;
	gid->global.subnet_prefix = cpu_to_be64(LINK_LOCAL_PREFIX);
	gid->global.interface_id = cpu_to_be64(PORT_GUID);
}

static void describe_pkey(const struct hca_command *command)
{
	if (!MLX5_GET(query_hca_vport_pkey_in, command->in, pkey_index))
		MLX5_SET(pkey,
			 MLX5_ADDR_OF(query_hca_vport_pkey_out, command->out,
				      pkey),
			 pkey, IB_DEFAULT_PKEY_FULL);
}

void hca_describe(const struct hca_command *command)
{
	u8 *in = command->in, *out = command->out;

	switch (MLX5_GET(general_obj_in_cmd_hdr, in, opcode)) {
	case MLX5_CMD_OP_QUERY_ISSI:
		MLX5_SET(query_issi_out, out, supported_issi_dw0, BIT(1));
		break;
	case MLX5_CMD_OP_QUERY_HCA_CAP:
		if (MLX5_GET(query_hca_cap_in, in, op_mod) >> 1 ==
		    MLX5_CAP_GENERAL)
			describe_limits(MLX5_ADDR_OF(query_hca_cap_out, out,
						     capability));
		break;
	case MLX5_CMD_OP_ACCESS_REG:
		describe_register(command);
		break;
	case MLX5_CMD_OP_QUERY_HCA_VPORT_CONTEXT:
		describe_port(MLX5_ADDR_OF(query_hca_vport_context_out, out,
					   hca_vport_context));
		break;
	case MLX5_CMD_OP_QUERY_HCA_VPORT_GID:
		describe_gid(command);
		break;
	case MLX5_CMD_OP_QUERY_HCA_VPORT_PKEY:
		describe_pkey(command);
		break;
	default:
		break;
	}
}
