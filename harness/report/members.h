/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module names the memory of a finding as the source does: "cq->wc" in place
 * of an offset in a block. The statement that allocated the block gives its name,
 * and the debug information its type. What cannot be told for sure stays empty.
 */
#ifndef CQFUZZ_REPORT_MEMBERS_H
#define CQFUZZ_REPORT_MEMBERS_H

#include "report/report.h"

struct memory_names {
	/* The allocation was assigned to this, as in "cq" or "cq->wc". */
	struct phrase block;
	/* The block starts with this, as in "struct ib_cq". */
	struct phrase type;
	/* The finding's address is in this, as in "cq->comp_handler". */
	struct phrase member;
};

/* This starts other processes, so it is for a report that someone will read. */
void members_name(struct memory_names *names, const struct finding *finding);

#endif
