// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/crash.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "check/signature.h"
#include "check/symbols.h"

#ifdef CQFUZZ_TSAN
#define TOOL "ThreadSanitizer"
#else
#define TOOL "AddressSanitizer"
#endif

/*
 * ClusterFuzz tells crashes apart by their top three frames, so print only
 * those of kernel code, if the stack has any.
 */
static void print_stack(const struct call_stack *stack)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];
	unsigned int count = symbols_expand(stack, frames);
	const bool only_kernel_code = stack_has_kernel_code(stack);
	unsigned int shown = 0;

	for (unsigned int i = 0; i < count; i++) {
		if (only_kernel_code && !frame_is_kernel_code(&frames[i]))
			continue;
		fprintf(stderr, "    #%u 0x%zx in %s %s:%u\n", shown++,
			(size_t)stack->pcs[0], frames[i].function,
			frames[i].file, frames[i].line);
	}
	fputc('\n', stderr);
}

void crash_with(const struct finding *finding, unsigned long runs,
		double seconds)
{
	fprintf(stderr, "==%d==ERROR: " TOOL ": %s on address 0x%zx\n%s\n",
		getpid(), finding->kind, (size_t)finding->address,
		finding->message);
	for (unsigned int i = 0; i < finding->nr_parties; i++) {
		if (i)
			fprintf(stderr, "%s:\n", finding->parties[i].role);
		print_stack(&finding->parties[i].when.stack);
	}
	fprintf(stderr, "SUMMARY: " TOOL ": %s\n", finding->signature);
	fprintf(stderr,
		"Found by run %lu, after %.4f s. For a diagram: cqfuzz explain FILE\n",
		runs, seconds);
	abort();
}
