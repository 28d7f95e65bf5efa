/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Turns a processor fault inside a run, such as a wild pointer or a stack
 * overflow, into a finding. The process survives and can start the next run.
 */
#ifndef CQFUZZ_CHECK_SIGNALS_H
#define CQFUZZ_CHECK_SIGNALS_H

/*
 * Installs the handlers. Faults outside a run go to the handlers that were
 * there before, so call this after libFuzzer has installed its own.
 */
void signals_catch(void);
/* Every other thread that runs actors calls this to get its signal stacks. */
void signals_prepare_thread(void);

#endif
