/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* How a target that runs alone ends at a finding. */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_CRASH_H
#define CQFUZZ_SEARCH_LIBFUZZER_CRASH_H

#include "check/finding.h"

/* Reports in the sanitizers' layout, and lets libFuzzer save the input. */
NORETURN void crash_with(const struct finding *finding, unsigned long runs,
			 double seconds);

#endif
