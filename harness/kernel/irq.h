/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The calls by which simulated hardware raises interrupts, and the overlay
 * headers reach softirqs. A raised interrupt is delivered at any later point at
 * which its CPU has interrupts on.
 */
#ifndef CQFUZZ_KERNEL_IRQ_H
#define CQFUZZ_KERNEL_IRQ_H

#define KERNEL_NR_IRQS 16

/*
 * Makes @irq pending on CPU @irq % cpus; raising it again before its handler
 * starts adds nothing. With no handler requested, it is dropped. Not a point.
 *
 * Edge: the caller -> the handler.
 */
void kernel_raise_irq(unsigned int irq);

/* This is open_softirq(), whose signature differs between versions of Linux. */
void kernel_open_softirq(unsigned int nr, void (*action)(void));

/* Makes softirq @nr pending on @cpu. Not a point, and not an edge. */
void kernel_raise_softirq_on(unsigned int cpu, unsigned int nr);

/*
 * This is tasklet_enable(). Linux's is inline, and would not restart a tasklet
 * that is parked here.
 */
struct tasklet_struct;
void kernel_tasklet_enable(struct tasklet_struct *t);

#endif
