// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file has what Linux's inline delays and conversions of time call. */
#include <linux/delay.h>
#include <linux/jiffies.h>
#include <linux/timer.h>

#include "kernel/context.h"

void __ndelay(unsigned long ns)
{
	kernel_spin_for(ns);
}

void __udelay(unsigned long us)
{
	kernel_spin_for(us * NSEC_PER_USEC);
}

/* The unit is 2 to the power of -32 seconds. */
void __const_udelay(unsigned long ticks)
{
	kernel_spin_for(ticks * NSEC_PER_SEC >> 32);
}

unsigned long __usecs_to_jiffies(const unsigned int us)
{
	return _usecs_to_jiffies(us);
}

/* Rounding only saves wake-ups, and no caller may rely on it. */
unsigned long round_jiffies(unsigned long time)
{
	return time;
}

unsigned long round_jiffies_relative(unsigned long delay)
{
	return delay;
}
