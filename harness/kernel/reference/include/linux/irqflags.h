/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* See kernel/context.h for the edges. No call here is a point. */
#ifndef _LINUX_IRQFLAGS_H
#define _LINUX_IRQFLAGS_H

#include "kernel/context.h"

#define irqs_disabled() kernel_irqs_disabled()
#define local_irq_disable() ((void)kernel_irqs_set_disabled(true))
#define local_irq_enable() ((void)kernel_irqs_set_disabled(false))
#define local_irq_save(flags) ((void)((flags) = kernel_irqs_set_disabled(true)))
#define local_irq_restore(flags) ((void)kernel_irqs_set_disabled(flags))

#endif
