// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/boot.h"

#include "check/fault.h"
#include "check/finding.h"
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
/* Bit n is set if initcall n belongs to a subsystem that is not loaded. */
static uint64_t left_out;

enum boot_phase kernel_boot_phase(void)
{
	return phase;
}

static const struct kernel_exitcall *
exitcall_of(const struct source_record *file)
{
	for (long i = 0; i < NR_EXITCALLS; i++)
		if (exitcalls[i]->file == file)
			return exitcalls[i];
	return NULL;
}

static const struct kernel_initcall *
first_initcall_of(const struct source_record *file)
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
			   "the initcall of %s returned %d", init->file->name,
			   ret);
}

uint64_t kernel_select(bool (*is_wanted)(const char *subsystem))
{
	uint64_t selection = 0;

	for (long i = 0; i < NR_INITCALLS; i++) {
		const char *subsystem = initcalls[i]->file->subsystem;

		if (*subsystem && !is_wanted(subsystem))
			selection |= 1ULL << i;
	}
	return selection;
}

static bool runs_at(long index, unsigned int level)
{
	return initcalls[index]->level == level && !(left_out >> index & 1);
}

bool kernel_boot(uint64_t selection)
{
	if (NR_INITCALLS > 64)
		check_fail(FINDING_HARNESS_GAP, NULL,
			   "cqfuzz has room for only 64 initcalls");
	left_out = selection;
	for (unsigned int level = 0; level < NR_LEVELS; level++)
		for (long i = 0; i < NR_INITCALLS; i++)
			if (runs_at(i, level) && !failed)
				run_initcall(initcalls[i]);
	return !failed;
}

bool kernel_has_users_initcall(void)
{
	for (long i = 0; i < NR_INITCALLS; i++)
		if (initcalls[i]->file->role == ROLE_MODULE)
			return true;
	return false;
}

static void undo_initcall(const struct kernel_initcall *init)
{
	const struct kernel_exitcall *exit = exitcall_of(init->file);

	if (exit && init == first_initcall_of(init->file))
		exit->call();
}

void kernel_unload(const char *subsystem)
{
	for (unsigned int level = NR_LEVELS; level--;) {
		for (long i = NR_INITCALLS; i--;) {
			if (!runs_at(i, level) ||
			    __builtin_strcmp(initcalls[i]->file->subsystem,
					     subsystem))
				continue;
			undo_initcall(initcalls[i]);
			left_out |= 1ULL << i;
		}
	}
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
			if (!runs_at(i, level))
				continue;
			if (loaded)
				undo_initcall(initcalls[i]);
			loaded |= initcalls[i] == failed;
		}
	}
}
