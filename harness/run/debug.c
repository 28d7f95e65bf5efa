// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What a debugger calls, and breaks on. */
#include <stdio.h>

#include "check/symbols.h"
#include "run/run.h"
#include "sim/control.h"

__attribute__((noinline)) void run_breakpoint(void)
{
	/* Or the optimiser would drop the calls. */
	__asm__ volatile("");
}

__attribute__((used, retain)) void run_print_actors(void)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];
	struct actor_status status;

	for (enum actor actor = 0; actor < NR_ACTORS; actor++) {
		unsigned int count;

		if (!sim_actor_status(actor, &status))
			continue;
		fprintf(stderr, "%s:%u on CPU%u %s%s\n", sim_actor_name(actor),
			status.where.at.unit, status.where.cpu,
			status.waits_for    ? "waits for " :
			actor == sim_self() ? "is running" :
					      "is preempted",
			status.waits_for ?: "");
		count = symbols_expand(&status.where.stack, frames);
		for (unsigned int i = 0; i < count; i++)
			if (frames[i].role >= ROLE_PRIMITIVE)
				fprintf(stderr, "    %s  %s:%u\n",
					frames[i].function, frames[i].file,
					frames[i].line);
	}
}
