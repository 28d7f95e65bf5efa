/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Resolves code addresses through a child process that runs llvm-symbolizer.
 * The sanitizers have a symbolizer of their own, but the plain build has none,
 * and ThreadSanitizer is fast only with its own turned off.
 */
#ifndef CQFUZZ_CHECK_SYMBOLIZER_H
#define CQFUZZ_CHECK_SYMBOLIZER_H

#include "check/symbols.h"

/*
 * Fills @frames with the calls inlined at @pc, innermost first, and returns
 * their number. It leaves their roles unset. The strings are never freed.
 */
unsigned int symbolizer_ask(uintptr_t pc, struct frame *frames,
			    unsigned int max_frames);

#endif
