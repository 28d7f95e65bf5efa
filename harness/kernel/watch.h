/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Objects that the kernel still points to, whose memory must not be freed. */
#ifndef CQFUZZ_KERNEL_WATCH_H
#define CQFUZZ_KERNEL_WATCH_H

#include "base/types.h"

/*
 * Until kernel_unwatch(), freeing the block around @object is a finding of
 * @kind ("free-while-queued"). @what is, say, "a queued tasklet", and @role
 * ("scheduled by") names the caller in the report. All three are string
 * constants. An object watched twice has to be unwatched twice.
 *
 * Neither is a point or an edge.
 */
void kernel_watch(const volatile void *object, const char *kind,
		  const char *what, const char *role);
void kernel_unwatch(const volatile void *object);

/* For kfree(): a finding if the block holds a watched object. */
void kernel_check_unwatched(const void *block, size_t size);
/* The same for INIT_WORK() and its like. */
void kernel_check_may_init(const void *object, size_t size);

#endif
