// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* User space's protection domains, memory regions and memory windows. */
#include "rdma/uverbs/uverbs.h"

#define PAGE_BYTES 4096

const struct object_type user_pd_type = HANDLE_TYPE("upd", "a user's PD");
const struct object_type user_mr_type = HANDLE_TYPE("umr",
						    "a user's memory region");
const struct object_type user_mw_type = HANDLE_TYPE("umw",
						    "a user's memory window");

static int run_user_alloc_pd(struct op_call *call)
{
	struct ib_uverbs_alloc_pd_resp response = {};
	struct ib_uverbs_alloc_pd request = {};
	struct user_call user;
	int ret;

	user_begin_on_first(&user, call);
	ret = user_command(&user, ALLOC_PD, request, response);
	return user_make(&user, ret, response.pd_handle);
}
DEFINE_OP(user_alloc_pd, .help = "the ALLOC_PD command", .group = "uverbs",
	  .weight = 5, .makes = &user_pd_type,
	  .args = { OBJECT_ARG(ctx, context_type), UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "alloc_pd", .run = run_user_alloc_pd);

static int run_user_dealloc_pd(struct op_call *call)
{
	struct user_call user;
	const u32 pd = user_begin_on_first(&user, call);
	struct ib_uverbs_dealloc_pd request = { .pd_handle = pd };

	return user_request(&user, DEALLOC_PD, request);
}
DEFINE_OP(user_dealloc_pd, .help = "the DEALLOC_PD command", .group = "uverbs",
	  .destroys = true, .args = { OBJECT_ARG(pd, user_pd_type), VIA_ARG },
	  .faults = "dealloc_pd", .run = run_user_dealloc_pd);

static int run_user_reg_mr(struct op_call *call)
{
	struct user_call user;
	const u32 pd = user_begin_on_first(&user, call);
	struct ib_uverbs_reg_mr_resp response = {};
	struct ib_uverbs_reg_mr request = {
		.start = USER_BUFFER,
		.hca_va = USER_BUFFER,
		.length = op_number(call, 1) * PAGE_BYTES,
		.pd_handle = pd,
		.access_flags = IB_ACCESS_LOCAL_WRITE | IB_ACCESS_MW_BIND,
	};
	int ret = user_command(&user, REG_MR, request, response);

	return user_make(&user, ret, response.mr_handle);
}
DEFINE_OP(user_reg_mr, .help = "the REG_MR command", .group = "uverbs",
	  .makes = &user_mr_type,
	  .args = { OBJECT_ARG(pd, user_pd_type),
		    NUMBER_ARG(pages, 1, 2, USER_BUFFER_PAGES + 1, 1),
		    UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "reg_user_mr pin_pages",
	  .run = run_user_reg_mr);

static int run_user_dereg_mr(struct op_call *call)
{
	struct user_call user;
	const u32 mr = user_begin_on_first(&user, call);
	struct ib_uverbs_dereg_mr request = { .mr_handle = mr };

	return user_request(&user, DEREG_MR, request);
}
DEFINE_OP(user_dereg_mr, .help = "the DEREG_MR command", .group = "uverbs",
	  .destroys = true, .args = { OBJECT_ARG(mr, user_mr_type), VIA_ARG },
	  .faults = "dereg_mr", .run = run_user_dereg_mr);

static int run_user_alloc_mw(struct op_call *call)
{
	struct user_call user;
	const u32 pd = user_begin_on_first(&user, call);
	struct ib_uverbs_alloc_mw_resp response = {};
	struct ib_uverbs_alloc_mw request = { .pd_handle = pd,
					      .mw_type = op_number(call, 1) };
	int ret = user_command(&user, ALLOC_MW, request, response);

	return user_make(&user, ret, response.mw_handle);
}
DEFINE_OP(user_alloc_mw, .help = "the ALLOC_MW command; types 1 and 2 exist",
	  .group = "uverbs", .makes = &user_mw_type,
	  .args = { OBJECT_ARG(pd, user_pd_type), NUMBER_ARG(type, 1, 2, 3, 1),
		    UDATA_AND_VIA_ARGS },
	  .faults = CREATE_FAULTS "alloc_mw", .run = run_user_alloc_mw);

static int run_user_dealloc_mw(struct op_call *call)
{
	struct user_call user;
	const u32 mw = user_begin_on_first(&user, call);
	struct ib_uverbs_dealloc_mw request = { .mw_handle = mw };

	return user_request(&user, DEALLOC_MW, request);
}
DEFINE_OP(user_dealloc_mw, .help = "the DEALLOC_MW command", .group = "uverbs",
	  .destroys = true, .args = { OBJECT_ARG(mw, user_mw_type), VIA_ARG },
	  .faults = "dealloc_mw", .run = run_user_dealloc_mw);
