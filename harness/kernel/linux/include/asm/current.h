/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The running task. */
#ifndef CQFUZZ_LINUX_ASM_CURRENT_H
#define CQFUZZ_LINUX_ASM_CURRENT_H

#include <linux/cache.h>
#include <linux/compiler.h>
#include <asm/percpu.h>

struct task_struct;

struct task_struct *get_current(void);
#define current get_current()

/* Named by x86's headers in code that does not run here. */
struct pcpu_hot {
	int cpu_number;
	unsigned long top_of_stack;
	unsigned short softirq_pending;
};

extern struct pcpu_hot pcpu_hot, const_pcpu_hot;

#endif
