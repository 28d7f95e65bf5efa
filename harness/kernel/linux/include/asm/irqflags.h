/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The interrupt flag. Saved flags are true if interrupts were off. */
#ifndef CQFUZZ_LINUX_ASM_IRQFLAGS_H
#define CQFUZZ_LINUX_ASM_IRQFLAGS_H

#include <asm/nospec-branch.h>
#include <asm/processor-flags.h>

#include "kernel/context.h"

#define arch_irqs_disabled() kernel_irqs_disabled()
#define arch_irqs_disabled_flags(flags) ((flags) != 0)
#define arch_local_save_flags() kernel_irqs_disabled()
#define arch_local_irq_save() kernel_irqs_set_disabled(true)
#define arch_local_irq_restore(flags) ((void)kernel_irqs_set_disabled(flags))
#define arch_local_irq_disable() arch_local_irq_restore(true)
#define arch_local_irq_enable() arch_local_irq_restore(false)

#endif
