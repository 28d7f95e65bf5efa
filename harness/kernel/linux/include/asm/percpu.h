/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Per-CPU variables, which must be reached as a whole and not by member. */
#ifndef CQFUZZ_LINUX_ASM_PERCPU_H
#define CQFUZZ_LINUX_ASM_PERCPU_H

#include <linux/kernel.h>
#include <asm-generic/percpu.h>

#include "kernel/context.h"

#undef __PCPU_ATTRS
#undef per_cpu_ptr
#undef raw_cpu_ptr

#define __PCPU_ATTRS(section)
#define per_cpu_ptr(p, cpu) \
	((__typeof__(&*(p)))kernel_percpu(p, sizeof(*(p)), cpu))
#define raw_cpu_ptr(p) per_cpu_ptr(p, kernel_cpu())

/* Named by x86's headers in code that does not run here. */
#define this_cpu_read_stable(variable) (variable)
#define this_cpu_read_const(variable) (variable)
#define x86_this_cpu_test_bit(nr, variable) 0
#define __percpu_seg_override
#define __percpu_arg(n) "%" #n
#define DECLARE_INIT_PER_CPU(name) struct pcpu_hot
#define DECLARE_EARLY_PER_CPU_READ_MOSTLY(type, name) \
	DECLARE_PER_CPU(type, name)

#endif
