// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/remains.h"

/* The sum is part of each snapshot, as the static variables of kernel code are. */
#include "sim/statics.h"

uint64_t remains_sum;
