/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Delays and faults for a reproducer, which do nothing until it arms them. Each
 * has a module parameter, repro_N. Writing a count there makes it strike when its
 * line has been passed that often. It then reads -1, and a delay lasts until the
 * reproducer writes 0, or for N ms after it writes -N.
 */
#ifndef _LINUX_REPRO_H
#define _LINUX_REPRO_H

#include <linux/delay.h>
#include <linux/moduleparam.h>
#include <linux/sched.h>

#define REPRO_MAX_DELAY_MS 10000
#define REPRO_PAUSE_MS 1500

/* Only passes in this kind of context count. */
enum repro_context {
	REPRO_SYSCALL,
	REPRO_BACKGROUND,
};

static inline bool repro_is_in(enum repro_context context)
{
	const bool in_syscall = in_task() && !(current->flags & PF_KTHREAD);

	return in_syscall == (context == REPRO_SYSCALL);
}

static inline bool repro_is_due(int *left, enum repro_context context)
{
	int old = READ_ONCE(*left);

	do {
		if (old <= 0 || !repro_is_in(context))
			return false;
	} while (!try_cmpxchg(left, &old, old == 1 ? -1 : old - 1));
	return old == 1;
}

/* A worker of high priority would keep all other work from its CPU. */
static __no_kcsan void repro_spin(int ms)
{
	const int nice = task_nice(current);
	const bool gives_way = in_task() && preemptible() && nice < 0;

	if (gives_way)
		set_user_nice(current, 0);
	mdelay(ms);
	if (gives_way)
		set_user_nice(current, nice);
}

static __no_kcsan __maybe_unused void repro_stall(int *left,
						  enum repro_context context)
{
	if (!repro_is_due(left, context))
		return;
	for (int ms = 0; READ_ONCE(*left) == -1 && ms < REPRO_MAX_DELAY_MS;
	     ms++)
		repro_spin(1);
	for (int ms = READ_ONCE(*left); ms < -1; ms++)
		mdelay(1);
}

#define repro_parameter(n)                                                 \
	({                                                                 \
		static int __left;                                         \
		module_param_cb(repro_##n, &param_ops_int, &__left, 0644); \
		&__left;                                                   \
	})

#define repro_delay(n, context) repro_stall(repro_parameter(n), context)

static __maybe_unused void repro_wait(int *left, enum repro_context context)
{
	if (READ_ONCE(*left) > 0 && repro_is_in(context)) {
		WRITE_ONCE(*left, READ_ONCE(*left) - 1);
		repro_spin(REPRO_PAUSE_MS);
	}
}

/* As many passes as the parameter says each take a while. */
#define repro_pause(n, context) repro_wait(repro_parameter(n), context)

/* The next allocation or copy of user memory fails. */
#define repro_fault(n, context)                              \
	((void)(repro_is_due(repro_parameter(n), context) && \
		(current->fail_nth = 1)))

#endif
