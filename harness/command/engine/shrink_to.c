// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/engine/shrink_to.h"

#include "command/engine/session.h"
#include "program/shrink.h"

static struct finding wanted;
static int kept_option, kept_value;

/* Known or new counts too: a new finding must not shrink into a known one. */
static const struct finding *find_wanted(const struct run_result *result)
{
	for (unsigned int i = 0; i < result->nr_findings; i++) {
		const struct finding *finding = &result->findings[i];

		if (finding->known == wanted.known &&
		    !strcmp(finding->signature, wanted.signature))
			return finding;
	}
	return NULL;
}

static void consult(void *original, const struct program *candidate,
		    bool record, struct shrink_verdict *verdict)
{
	const struct run_options options = { .record = record };
	struct run_result result;

	/* The shrinker gives up if it does not see the finding at first. */
	if (candidate == original)
		session_replay(candidate, options, wanted.signature, &result);
	else
		session_run(candidate, options, &result);
	verdict->same = find_wanted(&result) &&
			(kept_option == KEEP_NO_OPTION ||
			 candidate->device[kept_option] == kept_value);
	verdict->steps = result.steps;
	verdict->recorded = result.recorded;
}

const struct finding *shrink_to(struct program *program, int kept,
				const struct finding *finding,
				struct run_options options,
				struct run_result *result)
{
	struct shrink_oracle oracle = { .run = consult, .context = program };

	wanted = *finding;
	kept_option = kept;
	if (kept != KEEP_NO_OPTION)
		kept_value = program->device[kept];
	program_shrink(program, &oracle, NULL);
	session_replay(program, options, wanted.signature, result);
	return find_wanted(result);
}
