/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Keeps one copy of each moment for good. The boots of different devices have most of
 * theirs in common, and those would otherwise be half of each snapshot.
 */
#ifndef CQFUZZ_CHECK_SHARED_MOMENT_H
#define CQFUZZ_CHECK_SHARED_MOMENT_H

#include "sim/trace.h"

const struct moment *moment_share(const struct moment *moment);

#endif
