// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models softirqs. Each CPU has an actor that runs them, at any point
 * at which that CPU has softirqs on.
 */
#include <linux/interrupt.h>

#include "check/finding.h"
#include "kernel/clock.h"
#include "kernel/context.h"
#include "kernel/irq.h"
#include "sim/sim.h"

static void (*actions[NR_SOFTIRQS])(void);
/* Each CPU has a bit mask of the softirqs that are raised. */
static u32 pending[SIM_MAX_CPUS];
/* These are the keys that order a raise before the handler. */
static char raised[SIM_MAX_CPUS][NR_SOFTIRQS];

void kernel_open_softirq(unsigned int nr, void (*action)(void))
{
	actions[nr] = action;
}

static void run_action(unsigned int nr)
{
	sim_acquire(&raised[sim_cpu()][nr]);
	trace_effect(&raised[sim_cpu()][nr]);
	clock_update_jiffies();
	kernel_preempt_add(SOFTIRQ_OFFSET);
	actions[nr]();
	kernel_preempt_sub(SOFTIRQ_OFFSET);
	kernel_check_balanced("the softirq");
}

/*
 * This works in rounds, so that a softirq which raises itself starves no other.
 */
static void softirq_main(void)
{
	u32 *mine = &pending[sim_cpu()];

	while (*mine) {
		for (u32 round = *mine; round; round &= round - 1) {
			const unsigned int nr = __builtin_ctz(round);

			sim_begin();
			*mine &= ~(1U << nr);
			run_action(nr);
		}
	}
}

void kernel_raise_softirq_on(unsigned int cpu, unsigned int nr)
{
	if (nr >= NR_SOFTIRQS || !actions[nr])
		check_fail(FINDING_HARNESS_GAP, NULL,
			   "cqfuzz does not provide softirq %u", nr);
	trace_cause(&raised[cpu][nr]);
	pending[cpu] |= 1U << nr;
	if (sim_is_idle(ACTOR_SOFTIRQ + cpu))
		sim_start(ACTOR_SOFTIRQ + cpu, cpu, softirq_main);
}

void __raise_softirq_irqoff(unsigned int nr)
{
	if (!kernel_irqs_disabled())
		check_fail("atomic-imbalance", NULL,
			   "raise_softirq_irqoff() with interrupts on");
	kernel_raise_softirq_on(sim_cpu(), nr);
	sim_release(&raised[sim_cpu()][nr]);
}

void raise_softirq_irqoff(unsigned int nr)
{
	__raise_softirq_irqoff(nr);
}

void __local_bh_enable_ip(unsigned long ip, unsigned int count)
{
	if (kernel_irqs_disabled())
		check_fail("atomic-imbalance", NULL,
			   "softirqs are enabled while interrupts are off");
	kernel_preempt_sub(count);
}
