/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * References to objects that outlive a run: tasks, address spaces, pages, inodes
 * and modules. Dropping one too many is a "refcount" finding at once. One that
 * is left at the end is a "reference-leak", unless a block that was never freed
 * points to the object: the search for memory leaks then judges that block.
 */
#ifndef CQFUZZ_KERNEL_LINUX_REFERENCES_H
#define CQFUZZ_KERNEL_LINUX_REFERENCES_H

#include "base/types.h"

/* @what names the object, as in "an inode". Neither call is a point. */
void reference_get(const void *object, const char *what);
void reference_put(const void *object, const char *what);

/* For a final check: @excess references to @object have not been dropped. */
void reference_check(const void *object, const char *what, int excess);
NORETURN void reference_underflow(const char *what);

#endif
