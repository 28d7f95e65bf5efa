// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Changing memory regions, and regions in device memory or with a DMA handle. */
#include "rdma/uverbs/linux/method.h"

#define MAX_RANGES 32
#define ACCESS (IB_ACCESS_LOCAL_WRITE | IB_ACCESS_MW_BIND)

int run_user_rereg_mr(struct op_call *call)
{
	struct user_call user;
	struct ib_uverbs_rereg_mr request = {
		.mr_handle = user_begin_on_first(&user, call),
		.flags = op_number(call, 2),
		.start = USER_BUFFER,
		.hca_va = USER_BUFFER,
		.length = op_number(call, 3) * PAGE_SIZE,
		.pd_handle = op_has(call, 1) ? user_arg(call, 1).id : 0,
		.access_flags = ACCESS,
	};
	struct ib_uverbs_rereg_mr_resp response;

	return user_command(&user, REREG_MR, request, response);
}

int run_user_advise_mr(struct op_call *call)
{
	struct user_call user;
	const u32 pd = user_begin_on_first(&user, call);
	struct ib_uverbs_sge ranges[MAX_RANGES];

	for (unsigned int i = 0; i < MAX_RANGES; i++)
		ranges[i] = (struct ib_uverbs_sge){ USER_BUFFER, PAGE_SIZE };
	return user_method(
		&user, MR, ADVISE_MR, ATTR_HANDLE(ADVISE_MR_PD_HANDLE, pd),
		ATTR_NUMBER(ADVISE_MR_ADVICE, u64,
			    IB_UVERBS_ADVISE_MR_ADVICE_PREFETCH),
		ATTR_NUMBER(ADVISE_MR_FLAGS, u32,
			    IB_UVERBS_ADVISE_MR_FLAG_FLUSH),
		METHOD_ATTR(ADVISE_MR_SGE_LIST, INPUT, .data = ranges,
			    .size = op_number(call, 1) * sizeof(*ranges)));
}

int run_user_alloc_dm(struct op_call *call)
{
	struct user_call user;
	u32 handle = 0;
	int ret;

	user_begin_on_first(&user, call);
	ret = user_method(&user, DM, DM_ALLOC,
			  ATTR_NEW(ALLOC_DM_HANDLE, &handle),
			  ATTR_NUMBER(ALLOC_DM_LENGTH, u64, PAGE_SIZE),
			  ATTR_NUMBER(ALLOC_DM_ALIGNMENT, u32, 0));
	return user_make(&user, ret, handle);
}

int run_user_reg_dm_mr(struct op_call *call)
{
	struct user_call user;
	const u32 pd = user_begin_on_first(&user, call);
	u32 handle = 0, lkey, rkey;
	int ret = user_method(
		&user, MR, DM_MR_REG, ATTR_NEW(REG_DM_MR_HANDLE, &handle),
		ATTR_HANDLE(REG_DM_MR_PD_HANDLE, pd),
		ATTR_HANDLE(REG_DM_MR_DM_HANDLE, user_arg(call, 1).id),
		ATTR_NUMBER(REG_DM_MR_OFFSET, u64, 0),
		ATTR_NUMBER(REG_DM_MR_LENGTH, u64, PAGE_SIZE),
		ATTR_NUMBER(REG_DM_MR_ACCESS_FLAGS, u32,
			    ACCESS | IB_ZERO_BASED),
		ATTR_OUT(REG_DM_MR_RESP_LKEY, lkey),
		ATTR_OUT(REG_DM_MR_RESP_RKEY, rkey));

	return user_make(&user, ret, handle);
}

int run_user_free_dm(struct op_call *call)
{
	struct user_call user;
	const u32 handle = user_begin_on_first(&user, call);

	return user_method(&user, DM, DM_FREE,
			   ATTR_HANDLE(FREE_DM_HANDLE, handle));
}

#ifdef CQFUZZ_HAVE_DMAH
int run_user_alloc_dmah(struct op_call *call)
{
	const unsigned int hints = op_number(call, 1);
	struct user_call user;
	u32 handle = 0;
	int ret;

	user_begin_on_first(&user, call);
	ret = user_method(
		&user, DMAH, DMAH_ALLOC, ATTR_NEW(ALLOC_DMAH_HANDLE, &handle),
		ATTR_NUMBER(ALLOC_DMAH_CPU_ID, u32, 1, .absent = !(hints & 1)),
		METHOD_ATTR(ALLOC_DMAH_TPH_MEM_TYPE, ENUM,
			    .absent = !(hints & 2)),
		ATTR_NUMBER(ALLOC_DMAH_PH, u8, 1, .absent = !(hints & 4)));
	return user_make(&user, ret, handle);
}

int run_user_reg_dmah_mr(struct op_call *call)
{
	struct user_call user;
	const struct ib_uverbs_reg_mr request = {
		.pd_handle = user_begin_on_first(&user, call),
		.start = USER_BUFFER,
		.hca_va = USER_BUFFER,
		.length = PAGE_SIZE,
		.access_flags = ACCESS,
	};
	struct ib_uverbs_reg_mr_resp response = {};
	int ret = user_reg_mr_method(&user, &request, user_arg(call, 1).id,
				     &response);

	return user_make(&user, ret, response.mr_handle);
}

int run_user_free_dmah(struct op_call *call)
{
	struct user_call user;
	const u32 handle = user_begin_on_first(&user, call);

	return user_method(&user, DMAH, DMAH_FREE,
			   ATTR_HANDLE(FREE_DMA_HANDLE, handle));
}
#endif
