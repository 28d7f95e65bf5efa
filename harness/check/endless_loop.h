/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Reports a loop that has no scheduling point in it. The scheduler never gets
 * control back from such a loop, so its own limit on steps cannot end it.
 *
 * Each turn of a loop in kernel code calls this detector (see loop_hooks.h),
 * and one step may take only so many turns. No clock is read, so the finding
 * replays and shrinks like any other, and is the same under each sanitizer.
 */
#ifndef CQFUZZ_CHECK_ENDLESS_LOOP_H
#define CQFUZZ_CHECK_ENDLESS_LOOP_H

/* Starts the count afresh, so that no run depends on the one before it. */
void endless_loop_reset(void);

/* Ends the run with a finding once the step has used up its turns. */
void endless_loop_count_turn(void);

#endif
