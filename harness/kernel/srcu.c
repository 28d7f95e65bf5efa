// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models sleepable RCU. synchronize_srcu() waits for the readers of
 * one srcu_struct that began before it, and for no others.
 */
#include "kernel/srcu.h"

#include <linux/slab.h>
#include <linux/srcu.h>

#include "check/finding.h"
#include "check/heap.h"
#include "kernel/context.h"
#include "sim/sim.h"

struct srcu_reader {
	struct srcu_reader *next;
	const struct srcu_struct *ssp;
	/*
	 * Tickets count up through the run. The low bit is the reader's index.
	 */
	unsigned int ticket;
	struct moment since;
};

static struct srcu_reader *active, *spare;
static unsigned int next_ticket;

/*
 * These keys order a grace period before later readers, and after earlier ones.
 */
static const void *began_key(const struct srcu_struct *ssp)
{
	return ssp;
}

static const void *reader_ended_key(const struct srcu_struct *ssp)
{
	return (const char *)ssp + sizeof(int);
}

/*
 * Returns the link to the caller's newest section of @ssp, or of any if NULL.
 */
static struct srcu_reader **find_own(const struct srcu_struct *ssp)
{
	struct srcu_reader **link = &active;

	while (*link && ((*link)->since.at.actor != sim_self() ||
			 (ssp && (*link)->ssp != ssp)))
		link = &(*link)->next;
	return link;
}

static const struct srcu_reader *find_before(const struct srcu_struct *ssp,
					     unsigned int ticket)
{
	const struct srcu_reader *reader = active;

	while (reader && (reader->ssp != ssp || reader->ticket >= ticket))
		reader = reader->next;
	return reader;
}

bool srcu_is_reading(const void *ssp)
{
	return *find_own(ssp);
}

const struct moment *srcu_reading_since(void)
{
	const struct srcu_reader *reader = *find_own(NULL);

	return reader ? &reader->since : NULL;
}

/*
 * Linux allocates here too, so the call can fail and a missing cleanup leaks.
 */
int init_srcu_struct(struct srcu_struct *ssp)
{
	ssp->sda = kmalloc(sizeof(long), GFP_KERNEL);
	return ssp->sda ? 0 : -ENOMEM;
}

void cleanup_srcu_struct(struct srcu_struct *ssp)
{
	const struct srcu_reader *reader;

	kernel_might_sleep("cleanup_srcu_struct()");
	sim_point(POINT_RCU_SYNC, ssp);
	reader = find_before(ssp, next_ticket);
	if (reader)
		check_fail_with("free-while-locked", ssp, "locked by",
				&reader->since,
				"cleanup_srcu_struct() with a reader inside");
	kfree(ssp->sda);
}

int __srcu_read_lock(struct srcu_struct *ssp)
{
	struct srcu_reader *reader;

	sim_point(POINT_RCU_LOCK, ssp);
	heap_check(ssp->sda);
	reader = spare ?: sim_scratch(sizeof(*reader));
	spare = reader->next;
	reader->ssp = ssp;
	reader->ticket = next_ticket++;
	moment_capture(&reader->since);
	reader->next = active;
	active = reader;
	sim_acquire(began_key(ssp));
	return reader->ticket & 1;
}

void __srcu_read_unlock(struct srcu_struct *ssp, int idx)
{
	struct srcu_reader **link, *reader;

	sim_point(POINT_RCU_UNLOCK, ssp);
	link = find_own(ssp);
	while (*link &&
	       ((*link)->since.at.actor != sim_self() || (*link)->ssp != ssp ||
		(int)((*link)->ticket & 1) != idx))
		link = &(*link)->next;
	reader = *link;
	if (!reader)
		check_fail("rcu-lock-imbalance", ssp,
			   "srcu_read_unlock() matches no srcu_read_lock()");
	*link = reader->next;
	reader->next = spare;
	spare = reader;
	sim_release(reader_ended_key(ssp));
	sim_wake(ssp);
}

bool kernel_srcu_is_held(const void *ssp)
{
	return *find_own(ssp);
}

void synchronize_srcu(struct srcu_struct *ssp)
{
	const struct srcu_reader *reader = *find_own(ssp);
	unsigned int ticket;

	kernel_might_sleep("synchronize_srcu()");
	if (reader)
		check_fail_with("recursive-lock", ssp, "first locked by",
				&reader->since,
				"synchronize_srcu() inside its own reader");
	sim_point(POINT_RCU_SYNC, ssp);
	sim_release(began_key(ssp));
	ticket = next_ticket;
	while ((reader = find_before(ssp, ticket)))
		sim_wait(ssp, "an SRCU reader", reader->since.at.actor);
	heap_check(ssp);
	sim_acquire(reader_ended_key(ssp));
}
