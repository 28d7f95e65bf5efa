/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* References to modules are counted, although nothing here is a module. */
#ifndef CQFUZZ_KERNEL_LINUX_INCLUDE_LINUX_MODULE_H
#define CQFUZZ_KERNEL_LINUX_INCLUDE_LINUX_MODULE_H

#include_next <linux/module.h>

bool linux_module_get(struct module *module);
void linux_module_put(struct module *module);

#define try_module_get(module) linux_module_get(module)
#define __module_get(module) ((void)linux_module_get(module))
#define module_put(module) linux_module_put(module)

#endif
