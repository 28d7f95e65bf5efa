// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/gap.h"

#include <err.h>
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "check/finding.h"
#include "kernel/boot.h"

/* The linker's bounds of the sections that gap.inc fills. */
extern char __start_gap_variables[], __stop_gap_variables[];
extern const char *const __start_gap_names[];

/* @symbol is not @stub if a subsystem has the function after all. */
extern const struct gap_function {
	const char *name;
	void (*symbol)(void), (*stub)(void);
} __start_gap_functions[], __stop_gap_functions[];

static struct sigaction earlier_action;

const char *gap_name(unsigned int index)
{
	for (const struct gap_function *each = __start_gap_functions;
	     each != __stop_gap_functions; each++)
		if (each->symbol == each->stub && !index--)
			return each->name;
	return index < (__stop_gap_variables - __start_gap_variables) /
				       GAP_VARIABLE_BYTES ?
		       __start_gap_names[index] :
		       NULL;
}

void gap_reached(const char *what)
{
	check_fail(
		FINDING_HARNESS_GAP, NULL,
		"cqfuzz does not provide %s: this is a gap in cqfuzz, not a bug in Linux",
		what);
}

/* Makes the faulting code call gap_reached() once the handler has returned. */
static void call_gap_reached(mcontext_t *machine, const char *name)
{
	greg_t *stack = (greg_t *)(machine->gregs[REG_RSP] & ~15LL);

	*--stack = machine->gregs[REG_RIP] + 1;
	machine->gregs[REG_RSP] = (greg_t)stack;
	machine->gregs[REG_RDI] = (greg_t)name;
	machine->gregs[REG_RIP] = (greg_t)gap_reached;
}

static void on_fault(int signal, siginfo_t *info, void *context)
{
	const char *address = info->si_addr;

	if (address >= __start_gap_variables && address < __stop_gap_variables)
		call_gap_reached(
			&((ucontext_t *)context)->uc_mcontext,
			__start_gap_names[(address - __start_gap_variables) /
					  GAP_VARIABLE_BYTES]);
	else if (earlier_action.sa_flags & SA_SIGINFO)
		earlier_action.sa_sigaction(signal, info, context);
	else
		sigaction(signal, &earlier_action, NULL);
}

/* At the first boot, when everyone else's handler is in place. */
static int guard_missing_variables(void)
{
	static bool guarded;
	struct sigaction action = { .sa_sigaction = on_fault,
				    .sa_flags = SA_SIGINFO | SA_ONSTACK |
						SA_NODEFER };

	if (guarded)
		return 0;
	guarded = true;
	if (mprotect(__start_gap_variables,
		     __stop_gap_variables - __start_gap_variables, PROT_NONE) ||
	    sigaction(SIGSEGV, &action, &earlier_action))
		err(2, "cannot guard the kernel's missing variables");
	return 0;
}
KERNEL_INITCALL(guard_missing_variables, 0);
