// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/signature.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/symbols.h"

struct site {
	char name[120];
};

static const struct frame *first_of(const struct frame *frames,
				    const struct frame *end,
				    enum source_role least)
{
	for (; frames < end; frames++)
		if (frames->role >= least)
			return frames;
	return NULL;
}

/* Stored signatures and known lists have these functions by an earlier name. */
static const char *released_name(const char *function)
{
	return strcmp(function, "audit_check_settled") ? function :
							 "ledger_check_settled";
}

/*
 * A driver serves many callers, and the bug is as often theirs. So a site in one
 * is named by its entry point and the caller: "simdev_poll_cq<ib_cq_poll_work".
 */
static void name_site(const struct call_stack *stack, struct site *site)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];
	const struct frame *end = frames + symbols_expand(stack, frames);
	const struct frame *top = first_of(frames, end, ROLE_DRIVER);
	const struct frame *entry = top, *caller = NULL;

	while (top && top->role != ROLE_TESTED &&
	       (caller = first_of(entry + 1, end, ROLE_DRIVER)) &&
	       caller->role == top->role)
		entry = caller;
	/* Name the adapter or the audit, and not the detector that it called. */
	if (!top)
		top = first_of(frames, end, ROLE_MODEL);
	if (caller)
		snprintf(site->name, sizeof(site->name), "%s<%s",
			 entry->function, caller->function);
	else
		snprintf(site->name, sizeof(site->name), "%s",
			 top ? released_name(top->function) : "unknown");
}

static int compare_sites(const void *a, const void *b)
{
	return strcmp(((const struct site *)a)->name,
		      ((const struct site *)b)->name);
}

void signature_make(struct finding *finding, unsigned int nr_signers,
		    bool sorted)
{
	struct site sites[FINDING_MAX_PARTIES];
	const size_t room = sizeof(finding->signature);
	size_t length = snprintf(finding->signature, room, "%s", finding->kind);

	if (nr_signers > finding->nr_parties)
		nr_signers = finding->nr_parties;
	for (unsigned int i = 0; i < nr_signers; i++)
		name_site(&finding->parties[i].when.stack, &sites[i]);
	if (sorted)
		qsort(sites, nr_signers, sizeof(*sites), compare_sites);
	for (unsigned int i = 0; i < nr_signers && length < room; i++)
		length += snprintf(finding->signature + length, room - length,
				   ":%s", sites[i].name);
}

bool stack_has_kernel_code(const struct call_stack *stack)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];

	return first_of(frames, frames + symbols_expand(stack, frames),
			ROLE_DRIVER);
}
