// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The administrator holds no claim. sysfs alone keeps a session from going. */
#include "kernel/linux/sysfs.h"
#include "rdma/rtrs/linux/session.h"
#include "run/call.h"

const char *const rtrs_hosts[] = { "ip:10.0.1.1", "ip:10.0.0.1", "ip:fd00::1:1",
				   "ip:fd00::1" };

/* The choices of the second argument are the names of files. */
static const char *file_name(const struct op_call *call)
{
	return call->op->def->args[1].choices[op_number(call, 1)];
}

int run_rtrs_add_path(struct op_call *call)
{
	session_expect_paths(1);
	return kernel_sysfs_write("add_path", op_number(call, 2),
				  rtrs_hosts[op_number(call, 1)]);
}

int run_rtrs_path(struct op_call *call)
{
	session_expect_paths(1);
	return kernel_sysfs_write(file_name(call), op_number(call, 2), "1");
}

int run_rtrs_set(struct op_call *call)
{
	const char text[] = { '0' + op_number(call, 2), '\0' };

	return kernel_sysfs_write(file_name(call), op_number(call, 3), text);
}

int run_rtrs_show(struct op_call *call)
{
	int ret = 0;

	for (int i = 0; i < op_number(call, 2); i++)
		ret = kernel_sysfs_read(NULL, op_number(call, 1) + i);
	return ret;
}
