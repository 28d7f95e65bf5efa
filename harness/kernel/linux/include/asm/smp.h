/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The running CPU's number. */
#ifndef CQFUZZ_LINUX_ASM_SMP_H
#define CQFUZZ_LINUX_ASM_SMP_H

#include_next <asm/smp.h>

#undef raw_smp_processor_id
#undef __smp_processor_id

#define raw_smp_processor_id() kernel_cpu()
#define __smp_processor_id() kernel_cpu()

#endif
