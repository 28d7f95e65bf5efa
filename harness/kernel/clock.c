// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models jiffies, ktime_get(), and the calls that sleep or spin for a
 * time.
 */
#include "kernel/clock.h"

#include <linux/delay.h>
#include <linux/ktime.h>
#include <linux/sched.h>

#include "kernel/context.h"
#include "sim/sim.h"

#define JIFFY_NS (SIM_SEC / HZ)
/* A day. Anything longer would only risk an overflow. */
#define MAX_TIMEOUT (24L * 60 * 60 * HZ)

/*
 * Linux declares jiffies in a section of its own, which would not be put back
 * between runs. So the definition has another name in C.
 */
unsigned long volatile current_jiffies __asm__("jiffies");

void clock_update_jiffies(void)
{
	current_jiffies = sim_now() / JIFFY_NS;
}

/* The caller added to jiffies, which may lag, so only the difference counts. */
uint64_t clock_deadline(unsigned long expires)
{
	const long delay = clamp((long)(expires - current_jiffies), 0L,
				 MAX_TIMEOUT);

	return (sim_now() / JIFFY_NS + delay) * JIFFY_NS;
}

ktime_t ktime_get(void)
{
	return sim_now();
}

long clock_wait(const volatile void *channel, const char *what, long timeout)
{
	const u64 start = sim_now();

	if (timeout == MAX_SCHEDULE_TIMEOUT) {
		sim_wait(channel, what, ACTOR_NONE);
	} else if (sim_wait_expirable(channel, what,
				      min(timeout, MAX_TIMEOUT) * JIFFY_NS)) {
		timeout -= (sim_now() - start) / JIFFY_NS;
		timeout = max(timeout, 1L);
	} else {
		timeout = 0;
	}
	clock_update_jiffies();
	return timeout;
}

void msleep(unsigned int ms)
{
	kernel_might_sleep("msleep()");
	sim_sleep(ms * SIM_MSEC);
	clock_update_jiffies();
}

unsigned long msleep_interruptible(unsigned int ms)
{
	if (kernel_signal_pending())
		return ms;
	msleep(ms);
	return 0;
}

void usleep_range_state(unsigned long min_us, unsigned long max_us,
			unsigned int state)
{
	kernel_might_sleep("usleep_range()");
	sim_sleep(min_us * SIM_USEC);
	clock_update_jiffies();
}

void kernel_spin_for(unsigned long ns)
{
	sim_spin(ns);
	clock_update_jiffies();
}
