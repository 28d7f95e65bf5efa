/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A checksum of what has yet to be given back: each live block by its size, and
 * each queued item, counted reference and hardware object by its kind. It does not
 * depend on addresses or on order. So two runs that have the same sum as their
 * tasks end most likely leave the same things for the kernel's shutdown.
 */
#ifndef CQFUZZ_CHECK_REMAINS_H
#define CQFUZZ_CHECK_REMAINS_H

#include "base/random.h"

extern uint64_t remains_sum;

/* @kind is a size, or the address of a constant that describes the thing. */
static inline void remains_add(uintptr_t kind)
{
	remains_sum += random_mix(kind);
}

static inline void remains_remove(uintptr_t kind)
{
	remains_sum -= random_mix(kind);
}

#endif
