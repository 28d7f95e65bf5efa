// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/boot.h"

#include "check/fault.h"
#include "check/finding.h"
#include "check/symbols.h"
#include "kernel/syscall.h"

#define NR_LEVELS 8

#define WEAK_TABLE(type, name)                                           \
	extern const type *const __start_##name[] __attribute__((weak)); \
	extern const type *const __stop_##name[] __attribute__((weak))

WEAK_TABLE(struct kernel_initcall, cqfuzz_initcalls);
WEAK_TABLE(struct kernel_exitcall, cqfuzz_exitcalls);

#define initcalls __start_cqfuzz_initcalls
#define exitcalls __start_cqfuzz_exitcalls
#define NR_INITCALLS (__stop_cqfuzz_initcalls - initcalls)
#define NR_EXITCALLS (__stop_cqfuzz_exitcalls - exitcalls)

static enum boot_phase phase;
static const struct kernel_initcall *failed;

enum boot_phase kernel_boot_phase(void)
{
	return phase;
}

/* Within one file, each __FILE__ is the same pointer. */
static const struct kernel_exitcall *exitcall_of(const char *file)
{
	for (long i = 0; i < NR_EXITCALLS; i++)
		if (exitcalls[i]->file == file)
			return exitcalls[i];
	return NULL;
}

static const struct kernel_initcall *first_initcall_of(const char *file)
{
	for (long i = 0; i < NR_INITCALLS; i++)
		if (initcalls[i]->file == file)
			return initcalls[i];
	return NULL;
}

/* What cannot be unloaded need not survive a fault, and rarely tries to. */
static void run_initcall(const struct kernel_initcall *init)
{
	bool struck;
	int ret;

	phase = exitcall_of(init->file) ? BOOT_MODULE : BOOT_BUILT_IN;
	if (phase == BOOT_MODULE)
		fault_set_window(FAULTS_IN_INIT);
	ret = init->call();
	struck = fault_set_window(FAULTS_NOWHERE);
	phase = BOOT_DONE;
	if (ret && struck)
		failed = init;
	else if (ret)
		check_fail("init-failed", NULL,
			   "the initcall of %s returned %d", init->file, ret);
}

bool kernel_boot(void)
{
	for (unsigned int level = 0; level < NR_LEVELS; level++)
		for (long i = 0; i < NR_INITCALLS; i++)
			if (initcalls[i]->level == level && !failed)
				run_initcall(initcalls[i]);
	return !failed;
}

bool kernel_has_users_initcall(void)
{
	for (long i = 0; i < NR_INITCALLS; i++)
		if (symbols_role_of(initcalls[i]->file) == ROLE_MODULE)
			return true;
	return false;
}

static void undo_initcall(const struct kernel_initcall *init)
{
	const struct kernel_exitcall *exit = exitcall_of(init->file);

	if (exit && init == first_initcall_of(init->file))
		exit->call();
}

void kernel_shutdown(void)
{
	bool loaded = !failed;

	/* An open file would keep its module loaded. */
	kernel_return_to_user();
	for (long i = 0; i < NR_EXITCALLS; i++)
		if (loaded && !first_initcall_of(exitcalls[i]->file))
			exitcalls[i]->call();
	for (unsigned int level = NR_LEVELS; level--;) {
		for (long i = NR_INITCALLS; i--;) {
			if (initcalls[i]->level != level)
				continue;
			if (loaded)
				undo_initcall(initcalls[i]);
			loaded |= initcalls[i] == failed;
		}
	}
}
