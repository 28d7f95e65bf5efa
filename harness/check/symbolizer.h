/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A conversation with llvm-symbolizer. The sanitizers have their own, but the
 * plain build has none, and ThreadSanitizer's must stay off to be fast.
 */
#ifndef CQFUZZ_CHECK_SYMBOLIZER_H
#define CQFUZZ_CHECK_SYMBOLIZER_H

#include "check/symbols.h"

/* Innermost first; @role is left unset. The strings are never freed. */
unsigned int symbolizer_ask(uintptr_t pc, struct frame *frames,
			    unsigned int max_frames);

#endif
