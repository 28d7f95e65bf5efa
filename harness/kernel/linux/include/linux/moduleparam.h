/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Module parameters are gathered in a table, so that a provider can set one. */
#ifndef CQFUZZ_KERNEL_LINUX_INCLUDE_LINUX_MODULEPARAM_H
#define CQFUZZ_KERNEL_LINUX_INCLUDE_LINUX_MODULEPARAM_H

#include_next <linux/moduleparam.h>

#include "base/types.h"

struct linux_parameter {
	const char *name;
	void *variable;
	size_t size;
};

/* Sets the parameter @name, which is an int or a bool. */
void linux_set_parameter(const char *name, int value);

#undef module_param_named
#define module_param_named(id, value, type, permissions)       \
	static const struct linux_parameter id##_parameter = { \
		#id, &(value), sizeof(value)                   \
	};                                                     \
	TABLE_ADD(cqfuzz_parameters, id##_parameter)

#endif
