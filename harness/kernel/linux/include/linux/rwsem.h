/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Keeps an rwsem's subclass, which Linux drops without lockdep. */
#ifndef CQFUZZ_LINUX_OVER_RWSEM_H
#define CQFUZZ_LINUX_OVER_RWSEM_H

#include_next <linux/rwsem.h>

#include "kernel/lockdep.h"

#undef down_read_nested
#undef down_read_killable_nested
#undef down_write_nested
#undef down_write_killable_nested
#undef down_write_nest_lock

#define down_read_nested(sem, subclass) \
	down_read(lock_in_subclass(sem, subclass))
#define down_read_killable_nested(sem, subclass) \
	down_read_killable(lock_in_subclass(sem, subclass))
#define down_write_nested(sem, subclass) \
	down_write(lock_in_subclass(sem, subclass))
#define down_write_killable_nested(sem, subclass) \
	down_write_killable(lock_in_subclass(sem, subclass))
#define down_write_nest_lock(sem, outer) \
	down_write_nested(sem, KERNEL_NEST_LOCK)

#endif
