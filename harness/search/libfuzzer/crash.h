/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Ends a fuzz target that runs without `cqfuzz fuzz`, as under OSS-Fuzz, at a
 * new finding. The report has the layout of a sanitizer's, so that ClusterFuzz
 * can parse it and group it with others.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_CRASH_H
#define CQFUZZ_SEARCH_LIBFUZZER_CRASH_H

#include "check/finding.h"

/* Prints the report and aborts, upon which libFuzzer saves the input. */
NORETURN void crash_with(const struct finding *finding, unsigned long runs,
			 double seconds);

#endif
