/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Makes a loop on cpu_relax() give way to the actor that it waits for. */
#ifndef CQFUZZ_LINUX_OVER_ASM_VDSO_PROCESSOR_H
#define CQFUZZ_LINUX_OVER_ASM_VDSO_PROCESSOR_H

#include_next <asm/vdso/processor.h>

#if !defined(__ASSEMBLER__) && !defined(CQFUZZ_UNMARKED)
void kernel_spin_for(unsigned long ns);

#define cpu_relax() kernel_spin_for(0)
#endif

#endif
