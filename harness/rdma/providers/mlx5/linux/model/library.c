// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The driver data of user commands. Nobody touches the rings, so all share one buffer. */
#include "rdma/providers/mlx5/linux/model/library.h"

#include <rdma/mlx5-abi.h>

#include "rdma/uverbs/uverbs.h"

#define DOORBELL_RECORD (USER_BUFFER + (USER_BUFFER_PAGES - 1) * PAGE_SIZE)
#define RING_ENTRIES 16
#define LOG_RECEIVE_STRIDE 4
#define UNKNOWN_FLAG BIT(15)
#define SEND_REGISTERS 4
#define NO_USER_INDEX 0xffffff

#define put_request(data, type, ...)                                  \
	do {                                                          \
		const struct type __request = { __VA_ARGS__ };        \
		BUILD_BUG_ON(sizeof(__request) > sizeof((data)->in)); \
		memcpy((data)->in, &__request, sizeof(__request));    \
		(data)->in_size = ALIGN(sizeof(__request), 8);        \
	} while (0)

void mlx5_prepare_udata(u32 command, enum udata_mode mode,
			struct driver_data *data)
{
	const u32 flags = mode == UDATA_UNKNOWN ? UNKNOWN_FLAG : 0;
	const bool is_usual = mode == UDATA_USUAL;

	data->out_size = sizeof(u64);
	switch (command) {
	case IB_USER_VERBS_CMD_GET_CONTEXT:
		put_request(data, mlx5_ib_alloc_ucontext_req_v2,
			    .total_num_bfregs = SEND_REGISTERS,
			    .flags = flags |
				     (is_usual ? MLX5_IB_ALLOC_UCTX_DEVX : 0));
		data->out_size = sizeof(struct mlx5_ib_alloc_ucontext_resp);
		break;
	case IB_USER_VERBS_CMD_CREATE_CQ:
		put_request(data, mlx5_ib_create_cq, USER_BUFFER,
			    DOORBELL_RECORD, .cqe_size = 64,
			    .cqe_comp_en = is_usual,
			    .cqe_comp_res_format = MLX5_IB_CQE_RES_FORMAT_HASH,
			    .flags = flags);
		break;
	case IB_USER_VERBS_CMD_RESIZE_CQ:
		put_request(data, mlx5_ib_resize_cq, USER_BUFFER,
			    .cqe_size = 64, .reserved0 = flags);
		data->out_size = 0;
		break;
	case IB_USER_VERBS_CMD_CREATE_SRQ:
	case IB_USER_VERBS_CMD_CREATE_XSRQ:
		put_request(data, mlx5_ib_create_srq, USER_BUFFER,
			    DOORBELL_RECORD, .reserved0 = flags,
			    .uidx = NO_USER_INDEX);
		break;
	case IB_USER_VERBS_CMD_CREATE_QP:
		put_request(data, mlx5_ib_create_qp, USER_BUFFER,
			    DOORBELL_RECORD, RING_ENTRIES, RING_ENTRIES,
			    LOG_RECEIVE_STRIDE, flags, .uidx = NO_USER_INDEX);
		data->out_size = sizeof(struct mlx5_ib_create_qp_resp);
		break;
	case IB_USER_VERBS_CMD_ALLOC_MW:
		put_request(data, mlx5_ib_alloc_mw, .comp_mask = flags,
			    .num_klms = 1);
		break;
	case IB_USER_VERBS_CMD_ALLOC_PD:
		break;
	default:
		data->out_size = 0;
	}
}

/* Offset 0 of a context is its first UAR. Other answers start with the object's number. */
struct driver_mapping mlx5_find_mapping(u32 command,
					const struct driver_data *data)
{
	return (struct driver_mapping){
		.size = command == IB_USER_VERBS_CMD_GET_CONTEXT ? PAGE_SIZE :
								   0,
		.number = data->out[0],
	};
}
