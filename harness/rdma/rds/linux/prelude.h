/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The build forces this into RDS's files. RDS takes no reference for a transport
 * without an owner, and drops one all the same, so here an owner is never NULL.
 */
#ifndef CQFUZZ_RDMA_RDS_LINUX_PRELUDE_H
#define CQFUZZ_RDMA_RDS_LINUX_PRELUDE_H

#include <linux/module.h>

extern struct module *rds_module;

#undef THIS_MODULE
#undef __module_get
#undef module_put

#define THIS_MODULE ((struct module *)&rds_module)
#define __module_get(module) ((void)((module) && linux_module_get(module)))
#define module_put(module) ((module) ? linux_module_put(module) : (void)0)

#endif
