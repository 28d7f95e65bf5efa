// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/signals.h"

#include <err.h>
#include <signal.h>
#include <ucontext.h>

#include "check/access.h"
#include "check/finding_list.h"
#include "sim/control.h"
#include "base/raw.h"

#define STACK_BYTES (256UL << 10)
/* A fault this close to the stack pointer means that the stack has run out. */
#define STACK_REACH (64UL << 10)

static const int caught[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL };
static struct sigaction previous[NSIG];
static _Thread_local char *spare_stack;

static _Thread_local struct {
	int signal;
	bool stack_overflow;
	uintptr_t address;
	uintptr_t pc, frame;
} crash;

static NORETURN void report_crash(void)
{
	struct finding *finding;
	struct moment when;

	moment_capture_at(&when, crash.pc, crash.frame);
	if (crash.stack_overflow)
		finding = finding_begin("stack-overflow", 0,
					"the stack runs out");
	else if (crash.signal == SIGFPE)
		finding = finding_begin("undefined-behaviour", 0,
					"a division by zero");
	else if (crash.signal == SIGILL)
		finding = finding_begin("bug", 0,
					"a trap or an illegal instruction");
	else
		access_fail_at(&when, crash.address, 0, ACCESS_UNKNOWN);
	finding_add_party(finding, &when, "noticed by");
	finding_submit(finding, SIGNED_BY_FIRST);
	sim_abandon();
}

/* The report is made after the handler returns, where any call is safe. */
static void on_signal(int signal, siginfo_t *info, void *context)
{
	greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
	const uintptr_t sp = registers[REG_RSP];
	uintptr_t pc = registers[REG_RIP];

	if (!sim_in_run() || info->si_code <= 0) {
		/* A fault comes again by itself, to the restored handler. */
		sigaction(signal, &previous[signal], NULL);
		if (info->si_code <= 0)
			raise(signal);
		return;
	}

	crash.signal = signal;
	/* The processor gives no address for one that is not canonical. */
	crash.address = info->si_code == SI_KERNEL ? UINTPTR_MAX :
						     (uintptr_t)info->si_addr;
	crash.stack_overflow = signal == SIGSEGV &&
			       crash.address - (sp - STACK_REACH) <
				       2 * STACK_REACH;
	/* After a call through a bad pointer, the caller is to blame. */
	if (signal == SIGSEGV && crash.address == pc)
		pc = *(const uintptr_t *)sp - 1;
	crash.pc = pc;
	crash.frame = registers[REG_RBP];

	registers[REG_RSP] = (greg_t)(spare_stack + STACK_BYTES - sizeof(pc));
	registers[REG_RIP] = (greg_t)report_crash;
}

void signals_prepare_thread(void)
{
	stack_t handler_stack = { .ss_size = STACK_BYTES };

	if (spare_stack)
		return;
	handler_stack.ss_sp = raw_reserve(STACK_BYTES);
	spare_stack = raw_reserve(STACK_BYTES);
	if (sigaltstack(&handler_stack, NULL))
		err(2, "cannot set a stack for signals");
}

void signals_catch(void)
{
	const struct sigaction action = { .sa_sigaction = on_signal,
					  .sa_flags = SA_SIGINFO | SA_ONSTACK };

	signals_prepare_thread();
	for (unsigned int i = 0; i < COUNT_OF(caught); i++)
		if (sigaction(caught[i], &action, &previous[caught[i]]))
			err(2, "cannot catch signal %d", caught[i]);
}
