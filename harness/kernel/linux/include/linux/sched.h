/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Later trees pin a task with inline code that needs Linux's run queues. */
#ifndef CQFUZZ_LINUX_OVER_SCHED_H
#define CQFUZZ_LINUX_OVER_SCHED_H

#include_next <linux/sched.h>

#include "kernel/context.h"

#define migrate_disable() kernel_migrate_disable()
#define migrate_enable() kernel_migrate_enable()

#endif
