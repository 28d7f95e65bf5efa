// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Tells which findings of a review are symptoms of one bug. It is asked only about
 * those of one origin, so it can join more than campaign_group() has.
 */
#include "command/front/review.h"

const char *found_bug(const struct found *found)
{
	return found->reason ? format("%.*s", bug_name_length(found->reason),
				      found->reason) :
			       NULL;
}

unsigned int found_rank(const struct found *found)
{
	return found->fatal ? 2 : found->clearest != found;
}

/* A signature is a kind, and then functions that ":" and "<" separate. */
struct strings signature_functions(const char *signature)
{
	char *rest = format("%s", signature);
	struct strings functions = { 0 };

	strsep(&rest, ":");
	while (rest)
		strings_add(&functions, strsep(&rest, ":<"));
	return functions;
}

static bool share_a_function(const struct found *one, const struct found *other)
{
	const struct strings these = signature_functions(one->signature);
	const struct strings those = signature_functions(other->signature);

	for (unsigned int i = 0; i < these.count; i++)
		if (strings_have(&those, these.items[i]))
			return true;
	return false;
}

/* One shrunk program has room for little more than one cause. */
static bool program_shows(const struct judgement *judgement,
			  const struct found *found)
{
	return trial_find(&judgement->control, found->signature, NULL);
}

bool is_same_bug(const struct judgement *one, const struct judgement *other)
{
	const struct found *first = one->found, *second = other->found;

	if (first->class != second->class)
		return false;
	if (first->reason)
		return !strcmp(found_bug(first), found_bug(second));
	return first->clearest == second->clearest ||
	       !strcmp(first->signature, second->signature) ||
	       share_a_function(first, second) || program_shows(one, second) ||
	       program_shows(other, first);
}
