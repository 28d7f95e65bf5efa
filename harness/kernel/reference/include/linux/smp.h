/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* An actor stays on its CPU. */
#ifndef _LINUX_SMP_H
#define _LINUX_SMP_H

#include "kernel/context.h"

#define NR_CPUS 4

#define smp_processor_id() kernel_cpu()
#define raw_smp_processor_id() kernel_cpu()
#define num_online_cpus() kernel_nr_cpus()
#define for_each_online_cpu(cpu) \
	for ((cpu) = 0; (unsigned int)(cpu) < num_online_cpus(); (cpu)++)
#define for_each_possible_cpu(cpu) for_each_online_cpu(cpu)

#endif
