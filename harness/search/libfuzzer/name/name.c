// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Compiled once for each target: the only part in which their binaries differ. */
#include "search/libfuzzer/input.h"

const char fuzz_target_name[] = FUZZ_TARGET;
