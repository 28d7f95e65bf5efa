// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Loops that never reach a scheduling point, and warnings that no fault excuses. */
#include <linux/bug.h>
#include <linux/compiler.h>

#include "scenario.h"

static volatile int never;

static void spins_in_for(void)
{
	for (;;)
		;
}

static void spins_in_do(void)
{
	do
		barrier();
	while (!never);
}

static void spins_in_goto(void)
{
again:
	if (!never)
		goto again;
}

static void count_to(int end)
{
	for (int i = 0; i < end; i++)
		barrier();
}

/* The budget nearly always runs out in the inner loop, which is not to blame. */
static void spins_around_a_loop(void)
{
	while (!never)
		count_to(1000);
}

static void takes_long(void)
{
	count_to(10000000);
}

/* The budget is for one step, and these turns together would exceed it. */
static void takes_long_twice(void)
{
	takes_long();
	sim_point(POINT_READ_ONCE, NULL);
	takes_long();
}

static void keywords_keep_their_meaning(void)
{
	int sum = 0;

	if (never)
		for (;;)
			sum = -1;
	else
		for (int i = 0;; i++) {
			if (i == 1)
				continue;
			if (i == 4)
				break;
			sum += i;
		}
	if (sum != 5)
		goto out;
	else
		sum = 0;
out:
	EXPECT(!sum);
}

static void warns_of_something_else(void)
{
	check_excuse_warnings(1);
	WARN_ON(!never);
}

static void warns_without_its_fault(void)
{
	check_excuse_warnings(1);
	WARN(1, "the driver kept a kernel CQ");
}

const struct scenario scenarios[] = {
	FINDS(spins_in_for, "livelock:spins_in_for"),
	FINDS(spins_in_do, "livelock:spins_in_do"),
	FINDS(spins_in_goto, "livelock:spins_in_goto"),
	FINDS(spins_around_a_loop, "livelock:spins_around_a_loop"),
	QUIET(takes_long_twice),
	QUIET(keywords_keep_their_meaning),
	FINDS(warns_of_something_else, "warning"),
	FINDS(warns_without_its_fault, "warning"),
	{},
};
