/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The pointers are to whole variables, never to their members. */
#ifndef _LINUX_PERCPU_H
#define _LINUX_PERCPU_H

#include <linux/smp.h>

#define DEFINE_PER_CPU(type, name) typeof(type) name
#define per_cpu_ptr(p, cpu) ((typeof(p))kernel_percpu(p, sizeof(*(p)), cpu))
#define per_cpu(variable, cpu) (*per_cpu_ptr(&(variable), cpu))
#define this_cpu_ptr(p) per_cpu_ptr(p, smp_processor_id())

#endif
