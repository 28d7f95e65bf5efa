/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Every signal is fatal, and a task can ask only about its own. */
#ifndef _LINUX_SCHED_SIGNAL_H
#define _LINUX_SCHED_SIGNAL_H

#include <linux/sched.h>

#define signal_pending(task) \
	(WARN_ON((task) != current), kernel_signal_pending())
#define fatal_signal_pending(task) signal_pending(task)

#endif
