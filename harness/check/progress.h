/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Reports a run that cannot finish. The scheduler notices that much, and these
 * calls, which follow sim_run(), work out which actor is the cause and which
 * only wait for it. The cause alone gives the signature, so bystanders do not
 * turn one bug into many.
 */
#ifndef CQFUZZ_CHECK_PROGRESS_H
#define CQFUZZ_CHECK_PROGRESS_H

void progress_report_deadlock(void);
void progress_report_livelock(void);

#endif
