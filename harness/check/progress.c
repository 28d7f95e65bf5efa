// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/progress.h"

#include "check/signature.h"
#include "check/finding_list.h"
#include "sim/control.h"

static struct actor_status statuses[NR_ACTORS];
static bool busy[NR_ACTORS + 1];

static void read_statuses(void)
{
	for (enum actor actor = 0; actor < NR_ACTORS; actor++)
		busy[actor] = sim_actor_status(actor, &statuses[actor]);
}

static void add_party(struct finding *finding, enum actor actor)
{
	const struct actor_status *status = &statuses[actor];

	if (status->waits_for)
		finding_add_party(finding, &status->where, "waits for %s",
				  status->waits_for);
	else
		finding_add_party(finding, &status->where, "kept going by");
}

/* Returns an actor that waits for itself, directly or through others. */
static enum actor find_cycle(void)
{
	for (enum actor first = 0; first < NR_ACTORS; first++) {
		enum actor actor = first;

		for (unsigned int hops = 0; hops < NR_ACTORS && busy[actor];
		     hops++) {
			actor = statuses[actor].holder;
			if (actor == first)
				return first;
		}
	}
	return ACTOR_NONE;
}

/*
 * Ranks how likely @actor is to be the cause rather than a victim. In a
 * livelock, one that still runs or polls comes first. Next comes one that waits
 * for nobody in particular, then one that waits for a busy lock holder, and
 * last one that is stuck in the harness alone.
 */
static unsigned int suspicion(enum actor actor, bool livelock)
{
	const struct actor_status *status = &statuses[actor];

	if (!busy[actor])
		return 0;
	if (!stack_has_kernel_code(&status->where.stack))
		return 1;
	if (livelock && (!status->waits_for || status->polls))
		return status->polls ? 5 : 4;
	/* A kernel thread that has nothing to do sleeps for ever, and rightly. */
	return busy[status->holder] || actor >= ACTOR_THREAD ? 2 : 3;
}

/* Among equals the first to stop is chosen, as the others may wait for it. */
static enum actor find_culprit(bool livelock)
{
	enum actor culprit = ACTOR_INIT;
	unsigned int highest = 0;

	for (enum actor actor = 0; actor < NR_ACTORS; actor++) {
		const unsigned int level = suspicion(actor, livelock);

		if (level > highest || (level && level == highest &&
					statuses[actor].where.step <
						statuses[culprit].where.step)) {
			culprit = actor;
			highest = level;
		}
	}
	return culprit;
}

static void report_stuck(const char *kind, bool livelock, const char *message)
{
	const enum actor culprit = find_culprit(livelock);
	struct finding *finding = finding_begin(
		kind, (uintptr_t)statuses[culprit].channel, "%s", message);

	add_party(finding, culprit);
	for (enum actor actor = 0; actor < NR_ACTORS; actor++)
		if (actor != culprit && suspicion(actor, livelock) > 1)
			add_party(finding, actor);
	finding_submit(finding, SIGNED_BY_FIRST);
}

void progress_report_deadlock(void)
{
	struct finding *finding;
	enum actor first, actor;

	read_statuses();
	first = find_cycle();
	if (first == ACTOR_NONE) {
		report_stuck("deadlock", false,
			     "nobody is left to end this wait");
		return;
	}
	finding = finding_begin(
		"deadlock", (uintptr_t)statuses[first].channel,
		statuses[first].holder == first ?
			"it waits for something that it holds itself" :
			"each of these waits for the next, and the last for the first");
	actor = first;
	do {
		add_party(finding, actor);
		actor = statuses[actor].holder;
	} while (actor != first);
	finding_submit(finding, SIGNED_BY_ALL);
}

void progress_report_livelock(void)
{
	read_statuses();
	report_stuck(
		"livelock", true,
		"this loop never ends, though everyone else has had their turn");
}
