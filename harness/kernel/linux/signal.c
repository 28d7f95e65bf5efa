// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Drivers flush only the signals of the task that they run in. */
#include "kernel/linux/stand_in.h"
#include "kernel/syscall.h"

STAND_IN(void, flush_signals, void)
{
	kernel_clear_signal();
}
