// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/calls.h"

void calls_from_stack(const struct call_stack *stack, struct calls *calls)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];
	unsigned int count = symbols_expand(stack, frames);

	calls->depth = 0;
	for (unsigned int i = count; i--;) {
		bool called_by_kernel_code =
			i + 1 < count && frame_is_kernel_code(&frames[i + 1]);

		if (frame_is_kernel_code(&frames[i]) ||
		    (frames[i].role == ROLE_PRIMITIVE && called_by_kernel_code))
			calls->frames[calls->depth++] = frames[i];
	}
}

bool calls_reach_tested(const struct calls *calls)
{
	for (unsigned int i = 0; i < calls->depth; i++)
		if (calls->frames[i].role == ROLE_TESTED)
			return true;
	return false;
}

void calls_drop_helpers(struct calls *calls)
{
	while (calls->depth > 1 && calls->frames[calls->depth - 1].role ==
					   calls->frames[calls->depth - 2].role)
		calls->depth--;
}

const struct frame *calls_site(const struct calls *calls)
{
	for (unsigned int i = calls->depth; i--;)
		if (frame_is_kernel_code(&calls->frames[i]))
			return &calls->frames[i];
	return NULL;
}

struct frame stack_site(const struct call_stack *stack)
{
	struct calls calls;

	calls_from_stack(stack, &calls);
	return *(calls_site(&calls) ?: &(struct frame){ 0 });
}
