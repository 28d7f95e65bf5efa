/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Lets a tasklet that was scheduled while disabled wait without spinning. */
#ifndef CQFUZZ_LINUX_OVER_INTERRUPT_H
#define CQFUZZ_LINUX_OVER_INTERRUPT_H

#include_next <linux/interrupt.h>

#include "kernel/irq.h"

#define tasklet_enable(t) kernel_tasklet_enable(t)

#endif
