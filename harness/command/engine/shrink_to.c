// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/engine/shrink_to.h"

#include "command/engine/session.h"
#include "program/shrink.h"
#include "search/places.h"
#include "search/step_log.h"

#define MAX_LISTED_STEPS (1U << 18)

static struct finding wanted;
static int kept_option, kept_value;
static struct step_place *listed;
static unsigned int nr_listed;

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

static void list_step(enum sim_point point, const volatile void *object,
		      uintptr_t site)
{
	const struct step_place *place = place_of_step(point, object, site);

	step_log_note(point, object, site);
	/* No switch can reach into the boot. */
	if (nr_listed < MAX_LISTED_STEPS &&
	    (nr_listed || actor_is_task(place->at.in.actor)))
		listed[nr_listed++] = *place;
}

static struct shrink_steps list_steps(void *original,
				      const struct program *candidate)
{
	struct run_result result;

	listed = listed ?: allocate(MAX_LISTED_STEPS, sizeof(*listed));
	nr_listed = 0;
	places_begin_run();
	session_run(candidate, (struct run_options){ .on_point = list_step },
		    &result);
	return (struct shrink_steps){ listed, nr_listed };
}

const struct finding *shrink_to(struct program *program, int kept,
				const struct finding *finding,
				struct run_options options,
				struct run_result *result)
{
	struct shrink_oracle oracle = { .run = consult,
					.list_steps = list_steps,
					.context = program };

	wanted = *finding;
	kept_option = kept;
	if (kept != KEEP_NO_OPTION)
		kept_value = program->device[kept];
	program_shrink(program, &oracle, NULL);
	session_replay(program, options, wanted.signature, result);
	return find_wanted(result);
}
