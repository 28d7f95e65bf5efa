/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Initcalls and exit calls, gathered in tables by the linker. */
#ifndef CQFUZZ_KERNEL_BOOT_H
#define CQFUZZ_KERNEL_BOOT_H

#include "base/types.h"
#include "check/source_role.h"

/*
 * In ACTOR_INIT. Runs the initcalls by level. If a fault makes one fail, the
 * rest do not run and it returns false.
 */
bool kernel_boot(uint64_t selection);

/*
 * Returns the @selection that loads the kernel proper, and each optional
 * subsystem for which @is_wanted holds. Equal numbers mean equal boots.
 */
uint64_t kernel_select(bool (*is_wanted)(const char *subsystem));
/* Runs the exit calls of what is loaded, in the reverse order of the initcalls. */
void kernel_shutdown(void);
/* Does that ahead of time for one subsystem, which has loaded. */
void kernel_unload(const char *subsystem);

/* Returns whether a file that came with --module has an initcall. */
bool kernel_has_users_initcall(void);

/*
 * While @hold is set, a new kernel thread that is woken does not run yet. A thread
 * sleeps for as long as its module is loaded, and a snapshot keeps no stacks. This
 * is not a scheduling point.
 */
void kernel_hold_threads(bool hold);

enum boot_phase {
	BOOT_DONE,
	/* In an initcall whose file has an exit call to undo it. */
	BOOT_MODULE,
	/* In one whose file has none: what it allocates is meant to stay. */
	BOOT_BUILT_IN,
};

enum boot_phase kernel_boot_phase(void);

struct kernel_initcall {
	int (*call)(void);
	/* Linux's numbers: 1 core, 4 subsys, 5 fs, 6 module, 7 late. */
	unsigned int level;
	const struct source_record *file;
};

struct kernel_exitcall {
	void (*call)(void);
	const struct source_record *file;
};

#define KERNEL_INITCALL(fn, nr)                                        \
	static const struct kernel_initcall fn##_initcall = {          \
		.call = fn, .level = nr, .file = &cqfuzz_source_record \
	};                                                             \
	TABLE_ADD(cqfuzz_initcalls, fn##_initcall)

#define KERNEL_EXITCALL(fn)                                   \
	static const struct kernel_exitcall fn##_exitcall = { \
		.call = fn, .file = &cqfuzz_source_record     \
	};                                                    \
	TABLE_ADD(cqfuzz_exitcalls, fn##_exitcall)

#endif
