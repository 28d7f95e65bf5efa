/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Tracks objects that the kernel still points to, such as queued work items, as
 * CONFIG_DEBUG_OBJECTS does. Freeing or initialising the memory of a watched
 * object is a finding at once, even if nothing would have touched it later.
 */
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
bool kernel_is_watched(const void *object);

/* kfree() calls this, which reports a watched object inside the block. */
void kernel_check_unwatched(const void *block, size_t size);
/* INIT_WORK() and its like call this for the same check. */
void kernel_check_may_init(const void *object, size_t size);

#endif
