/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A task, an unbound worker or a kernel thread may move to another CPU at any
 * point at which it has preemption and migration on.
 */
#ifndef _LINUX_SMP_H
#define _LINUX_SMP_H

#include <linux/preempt.h>

#define NR_CPUS 4

#define smp_processor_id() kernel_cpu()
#define raw_smp_processor_id() kernel_cpu()
#define get_cpu() (preempt_disable(), smp_processor_id())
#define put_cpu() preempt_enable()
#define num_online_cpus() kernel_nr_cpus()
#define for_each_online_cpu(cpu) \
	for ((cpu) = 0; (unsigned int)(cpu) < num_online_cpus(); (cpu)++)
#define for_each_possible_cpu(cpu) for_each_online_cpu(cpu)

#endif
