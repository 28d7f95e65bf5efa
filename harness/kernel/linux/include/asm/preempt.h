/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The preempt count. The scheduler alone decides when to preempt. */
#ifndef CQFUZZ_LINUX_ASM_PREEMPT_H
#define CQFUZZ_LINUX_ASM_PREEMPT_H

#include <linux/thread_info.h>

#include "kernel/context.h"

#define preempt_count() kernel_preempt_count()
#define __preempt_count_add(count) kernel_preempt_add(count)
#define __preempt_count_sub(count) kernel_preempt_sub(count)
#define __preempt_count_add_return(count) \
	(kernel_preempt_add(count), preempt_count())
#define __preempt_count_sub_return(count) \
	(kernel_preempt_sub(count), preempt_count())
#define __preempt_count_dec_and_test() (kernel_preempt_sub(1), false)

#define should_resched(offset) false
#define set_preempt_need_resched() barrier()
#define __preempt_schedule() barrier()
#define __preempt_schedule_notrace() barrier()

#endif
