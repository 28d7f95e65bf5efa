/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Has INIT_WORK() check its item, as it does with CONFIG_DEBUG_OBJECTS_WORK. */
#ifndef CQFUZZ_LINUX_OVER_WORKQUEUE_H
#define CQFUZZ_LINUX_OVER_WORKQUEUE_H

#include_next <linux/workqueue.h>

#include "kernel/watch.h"

#define __init_work(work, on_stack) kernel_check_may_init(work, sizeof(*(work)))

/* Later trees wrap this in a macro for allocation profiling. */
#undef alloc_workqueue
struct workqueue_struct *alloc_workqueue(const char *fmt, unsigned int flags,
					 int max_active, ...);

#endif
