/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A signature names a finding by its kind and by one function for each party,
 * as in "use-after-free:ib_cq_poll_work:ib_free_cq". It holds no address, line
 * or path, so it survives edits nearby. Users store signatures, so the rules
 * that make them must not change.
 */
#ifndef CQFUZZ_CHECK_SIGNATURE_H
#define CQFUZZ_CHECK_SIGNATURE_H

#include "check/finding.h"

/* Names the first @nr_signers parties, in their own order unless @sorted. */
void signature_make(struct finding *finding, unsigned int nr_signers,
		    bool sorted);

/*
 * Returns whether any frame is in the code under test, a driver or a consumer.
 */
bool stack_has_kernel_code(const struct call_stack *stack);

#endif
