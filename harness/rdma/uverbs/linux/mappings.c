// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* User space maps the device's memory, and passes its mappings on to children. */
#include "check/finding.h"
#include "rdma/uverbs/ops.h"

enum mmap_flaw {
	MMAP_SOUND,
	MMAP_PRIVATE,
	MMAP_TOO_LONG,
	MMAP_WRONG_OFFSET,
};

int run_mmap(struct op_call *call)
{
	const struct user_handle object = user_arg(call, 0);
	const enum mmap_flaw flaw = op_number(call, 1);
	const u64 offset = object.mapping.offset +
			   (flaw == MMAP_WRONG_OFFSET ? PAGE_SIZE : 0);
	const size_t size = (object.mapping.size ?: PAGE_SIZE) +
			    (flaw == MMAP_TOO_LONG ? PAGE_SIZE : 0);
	int ret = kernel_sys_mmap(object.file, offset, size,
				  flaw != MMAP_PRIVATE);

	return user_make_plain(call, min(ret, 0), object.file, ret);
}

int run_munmap(struct op_call *call)
{
	return kernel_sys_munmap(user_arg(call, 0).id);
}

int run_touch_mapping(struct op_call *call)
{
	const unsigned int mapping = user_arg(call, 0).id;
	const uint64_t made_at = kernel_mapping_time(mapping);
	const bool device_gone = made_at && user_audit_removed_since(made_at);
	int ret = kernel_touch_mapping(mapping);

	if (device_gone && ret == ACCESS_REACHES_DEVICE)
		check_fail(
			"wrong-result", NULL,
			"a mapping still reaches a device that has been removed");
	return ret;
}

int run_fork(struct op_call *call)
{
	int ret = kernel_sys_fork();

	return user_make_plain(call, min(ret, 0), user_arg(call, 0).file, ret);
}

int run_exit_child(struct op_call *call)
{
	return kernel_end_child(user_arg(call, 0).id);
}
