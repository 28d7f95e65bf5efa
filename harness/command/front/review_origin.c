// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Decides whether a finding is on both sides of a series. Most are, and a short
 * trial of their program on the other side shows it. Each of the rest is shrunk,
 * and gets a control: a trial on its own side, which tells how hard it is to hit.
 * The harder it is, the longer the other side is searched before it counts as gone.
 */
#include "command/ending.h"
#include "command/front/review.h"

#define GLANCE_RUNS 100
#define CONTROL_RUNS 1500
#define LEAST_RUNS 1500
#define MOST_RUNS 12000
/* Were the bug on the other side, blind runs should hit it about this often. */
#define EXPECTED_HITS 12
/* Fewer blind hits than this say too little about how often they come. */
#define LEAST_BLIND_HITS 3
/* A finding that has only moved is not this many times rarer on the other side. */
#define RARER_BY 20
#define FATAL_SECONDS "30"

static const char *const side_names[NR_SIDES] = {
	[SIDE_BEFORE] = "without the series",
	[SIDE_AFTER] = "with the series",
};

static const struct build *other_build(const struct review *review,
				       enum side side, enum sanitizer sanitizer)
{
	return &review->campaigns[other_side(side)].builds[sanitizer];
}

enum trial_goal judgement_goal(const struct judgement *judgement)
{
	return judgement->found->reason ? TRIAL_UNTIL_ANY : TRIAL_UNTIL_NEW;
}

/* A known bug can share its signature with a new one, and has many signatures. */
static bool is_sighting_of(const struct sighting *sighting,
			   const struct found *found)
{
	if (!strcmp(sighting->signature, found->signature))
		return found->reason || !sighting->bug;
	return found->reason && sighting->bug &&
	       !strcmp(sighting->bug, found_bug(found));
}

static bool campaign_met(const struct campaign *campaign, const char *signature)
{
	for (unsigned int i = 0; i < campaign->nr_found; i++)
		if (!strcmp(campaign->found[i].signature, signature))
			return true;
	return false;
}

/*
 * A run ends at its first bug, so a new one on the other side may hide a bug that Linux
 * is known to have. The series has then neither brought that one nor fixed it.
 */
static bool has_hidden(const struct judgement *judgement,
		       const struct sighting *other)
{
	return judgement->found->reason && !other->bug;
}

/* Returns whether a changed line has a function that only @signature has, and not @other. */
static bool diff_names(const char *diff, const char *signature,
		       const char *other)
{
	const struct strings these = signature_functions(signature);
	const struct strings those = signature_functions(other);
	char *rest = format("%s", diff), *line;

	while ((line = strsep(&rest, "\n")))
		for (unsigned int i = 0; i < these.count; i++)
			if ((*line == '+' || *line == '-') &&
			    !strings_have(&those, these.items[i]) &&
			    strstr(line, format("%s(", these.items[i])))
				return true;
	return false;
}

/*
 * A patch that renames or splits a function changes a signature, and one that
 * edits a statement can take a finding off the known list.
 */
static bool has_moved(const struct judgement *judgement,
		      const struct sighting *own, const struct sighting *other)
{
	if (strcmp(own->kind, other->kind) != 0)
		return false;
	if (!strcmp(own->signature, other->signature))
		return strcmp(own->statements, other->statements) != 0;
	return diff_names(judgement->diff, own->signature, other->signature) ||
	       diff_names(judgement->diff, other->signature, own->signature);
}

/*
 * Returns whether the same small program has @other on the other side only, and about
 * as often. A signature that both sides have is another bug, which this one may just hide.
 */
static bool takes_its_place(const struct judgement *judgement,
			    const struct trial *trial,
			    const struct sighting *other)
{
	const struct found *found = judgement->found;
	const struct sighting *own = trial_find(
		&judgement->control, found->signature, found_bug(found));

	if (!own ||
	    other->hits * RARER_BY * judgement->control.runs <
		    own->blind_hits * trial->runs ||
	    trial_find(&judgement->control, other->signature, other->bug) ||
	    (strcmp(own->signature, other->signature) != 0 &&
	     campaign_met(judgement->campaign, other->signature)))
		return false;
	return has_moved(judgement, own, other) || has_hidden(judgement, other);
}

static const struct sighting *find_again(const struct judgement *judgement,
					 const struct trial *trial)
{
	const struct sighting *moved = NULL;

	for (unsigned int i = 0; i < trial->nr_sightings; i++) {
		if (is_sighting_of(&trial->sightings[i], judgement->found))
			return &trial->sightings[i];
		if (takes_its_place(judgement, trial, &trial->sightings[i]))
			moved = &trial->sightings[i];
	}
	return moved;
}

bool judgement_recurs(const struct judgement *judgement,
		      const struct trial *trial)
{
	return find_again(judgement, trial);
}

static void call_preexisting(struct judgement *judgement, const char *evidence)
{
	judgement->origin = ORIGIN_PREEXISTING;
	judgement->evidence = evidence;
}

static void call_one_sided(struct judgement *judgement, const char *evidence)
{
	judgement->origin = judgement->side == SIDE_AFTER ? ORIGIN_INTRODUCED :
							    ORIGIN_FIXED;
	judgement->evidence = evidence;
}

static void call_undecided(struct review *review, struct judgement *judgement)
{
	call_preexisting(judgement, "It could not be judged.");
	review->broken = true;
}

static bool settle_if_seen(struct judgement *judgement,
			   const struct trial *trial)
{
	const struct sighting *again = find_again(judgement, trial);

	if (!again)
		return false;
	call_preexisting(
		judgement,
		format("Its program also fails %s%s.",
		       side_names[other_side(judgement->side)],
		       strcmp(again->signature, judgement->found->signature) ?
			       format(", as %s", printable(again->signature)) :
			       ""));
	return true;
}

static void glance(struct review *review, enum side side,
		   enum sanitizer sanitizer, enum trial_goal goal)
{
	struct judgement **batch = allocate(review->nr_judgements + 1,
					    sizeof(struct judgement *));
	struct strings files = { 0 };
	const struct trial *trials;

	for (unsigned int i = 0; i < review->nr_judgements; i++) {
		struct judgement *each = review->judgements[i];

		if (each->evidence || each->found->fatal ||
		    each->found->worker->sanitizer != sanitizer ||
		    judgement_goal(each) != goal)
			continue;
		batch[files.count] = each;
		strings_add(&files, each->found->original);
	}
	trials = trials_run(other_build(review, side, sanitizer), goal,
			    GLANCE_RUNS, &files);
	for (unsigned int i = 0; i < files.count; i++)
		settle_if_seen(batch[i], &trials[i]);
	free(batch);
}

static void shrink(struct found *found)
{
	const int stem = (int)(strrchr(found->original, '.') - found->original);
	const char *shrunk = format("%.*s.min.prog", stem, found->original);
	char *output;

	if (process_capture(build_engine(found->worker->build,
					 STRINGS("shrink", "--out", shrunk),
					 STRINGS(found->original)),
			    true, &output) <= EXIT_FINDING &&
	    exists(shrunk))
		found->shrunk = shrunk;
}

/* A run that takes its process down can only be tried as it is. */
static void judge_fatal(const struct review *review,
			struct judgement *judgement)
{
	const struct found *found = judgement->found;
	struct process process = build_engine(
		other_build(review, judgement->side, found->worker->sanitizer),
		STRINGS("run", "--lenient"), STRINGS(found->original));
	const char *other = side_names[other_side(judgement->side)];
	struct strings argv = { 0 };
	char *output;

	strings_add_all(&argv, STRINGS("timeout", "-s", "KILL", FATAL_SECONDS));
	strings_add_all(&argv, process.argv);
	process.argv = argv.items;
	if (process_capture(process, true, &output) == EXIT_CLEAN)
		call_one_sided(judgement,
			       format("Its program passes %s.", other));
	else
		call_preexisting(judgement,
				 format("Its program also fails %s.", other));
}

static unsigned int runs_needed(const struct trial *control,
				const struct sighting *own)
{
	const unsigned int runs = own->blind_hits < LEAST_BLIND_HITS ?
					  MOST_RUNS :
					  EXPECTED_HITS * control->runs /
						  own->blind_hits;

	if (runs < LEAST_RUNS)
		return LEAST_RUNS;
	return runs < MOST_RUNS ? runs : MOST_RUNS;
}

static void judge_fully(struct review *review, struct judgement *judgement)
{
	struct found *found = judgement->found;
	const enum sanitizer sanitizer = found->worker->sanitizer;
	const struct trial *control = &judgement->control;
	const struct sighting *own;
	struct trial other;

	shrink(found);
	judgement->control = trial_run(found->worker->build, TRIAL_COUNT,
				       CONTROL_RUNS, judged_file(judgement));
	own = trial_find(control, found->signature, found_bug(found));
	if (control->runs && !own) {
		call_preexisting(
			judgement,
			"It did not come again on either side, so nothing ties it to the series.");
		return;
	}
	if (!own) {
		call_undecided(review, judgement);
		return;
	}
	judgement->other_runs = runs_needed(control, own);
	other = trial_run(judgement->side == SIDE_AFTER && !found->reason ?
				  review_twin(review, sanitizer) :
				  other_build(review, judgement->side,
					      sanitizer),
			  judgement_goal(judgement), judgement->other_runs,
			  judged_file(judgement));
	if (settle_if_seen(judgement, &other))
		return;
	if (!other.runs || stop_signal) {
		call_undecided(review, judgement);
		return;
	}
	judgement->is_conclusive = own->blind_hits >= LEAST_BLIND_HITS &&
				   own->blind_hits * other.runs >=
					   EXPECTED_HITS * control->runs;
	call_one_sided(
		judgement,
		format("Its program fails in %u of %u runs %s, and in 0 of %u %s.",
		       own->hits, control->runs, side_names[judgement->side],
		       other.runs,
		       judgement->side == SIDE_AFTER ? "without" : "with it"));
}

/* Returns an earlier judgement with @origin on another symptom of this bug. */
static const struct judgement *find_leader(const struct review *review,
					   const struct judgement *judgement,
					   enum origin origin)
{
	for (struct judgement **each = review->judgements; *each != judgement;
	     each++)
		if ((*each)->origin == origin && is_same_bug(*each, judgement))
			return *each;
	return NULL;
}

/* Returns whether the campaign on the other side has met such a finding. */
static bool other_campaign_met(const struct review *review, enum side side,
			       const struct found *found)
{
	const struct campaign *other = &review->campaigns[other_side(side)];

	for (unsigned int i = 0; i < other->nr_found; i++)
		if (is_sighting_of(
			    &(struct sighting){
				    .signature = other->found[i].signature,
				    .bug = found_bug(&other->found[i]) },
			    found))
			return true;
	return false;
}

static void judge(struct review *review, struct judgement *judgement)
{
	const enum origin origin = judgement->side == SIDE_AFTER ?
					   ORIGIN_INTRODUCED :
					   ORIGIN_FIXED;
	const struct judgement *leader = find_leader(review, judgement, origin);
	const bool is_known = judgement->found->reason;

	if (leader) {
		judgement->leader = leader->leader ?: leader;
		call_one_sided(judgement, leader->evidence);
	} else if (is_known &&
		   find_leader(review, judgement, ORIGIN_PREEXISTING)) {
		call_preexisting(judgement, "Both sides have this known bug.");
	} else if (judgement->found->fatal) {
		judge_fatal(review, judgement);
	} else {
		judge_fully(review, judgement);
	}
}

static void add_judgement(struct review *review, enum side side,
			  struct found *found)
{
	struct judgement *judgement = allocate(1, sizeof(*judgement));

	*judgement = (struct judgement){ .found = found,
					 .side = side,
					 .campaign = &review->campaigns[side],
					 .diff = review->diff,
					 .origin = ORIGIN_PREEXISTING };
	/* What still comes with the series is not fixed, and has been judged. */
	if (side == SIDE_BEFORE && other_campaign_met(review, side, found))
		call_preexisting(judgement, "Both searches met it.");
	else if (side == SIDE_AFTER && found->reason && review->given->known)
		call_preexisting(judgement, "Your list knows it.");
	else if (!found->original)
		call_undecided(review, judgement);
	review->judgements = reallocate(review->judgements,
					review->nr_judgements + 1,
					sizeof(struct judgement *));
	review->judgements[review->nr_judgements++] = judgement;
}

static int compare_clarity(const void *a, const void *b)
{
	const struct found *one = (*(struct judgement *const *)a)->found;
	const struct found *other = (*(struct judgement *const *)b)->found;

	return (int)found_rank(one) - (int)found_rank(other) ?:
		       (one > other) - (one < other);
}

void review_judge(struct review *review, enum side side)
{
	struct campaign *campaign = &review->campaigns[side];
	const unsigned int first = review->nr_judgements;

	if (!campaign->nr_found)
		return;
	campaign_group(campaign);
	for (unsigned int i = 0; i < campaign->nr_found; i++)
		add_judgement(review, side, &campaign->found[i]);
	qsort(review->judgements + first, campaign->nr_found,
	      sizeof(struct judgement *), compare_clarity);
	for (enum sanitizer each = 0; each < NR_SANITIZERS; each++) {
		glance(review, side, each, TRIAL_UNTIL_NEW);
		glance(review, side, each, TRIAL_UNTIL_ANY);
	}
	for (unsigned int i = first; i < review->nr_judgements; i++)
		if (!review->judgements[i]->evidence)
			judge(review, review->judgements[i]);
}

/*
 * A race that is too rare for its control is not blamed on the series if the
 * unpatched code has shown it by another program. Nor is a known bug.
 */
static void doubt(const struct review *review, struct judgement *judgement)
{
	if (judgement->origin != ORIGIN_INTRODUCED ||
	    (judgement->is_conclusive && !judgement->found->reason) ||
	    !other_campaign_met(review, SIDE_AFTER, judgement->found))
		return;
	call_preexisting(judgement, "Both searches met it.");
	judgement->leader = NULL;
}

void review_reconcile(struct review *review)
{
	for (unsigned int i = 0; i < review->nr_judgements; i++) {
		struct judgement *each = review->judgements[i];
		const struct judgement *leader;

		doubt(review, each);
		/* A symptom that took its leader's word now needs its own trial. */
		if (each->leader && each->leader->origin != each->origin) {
			each->leader = NULL;
			judge(review, each);
			doubt(review, each);
		}
		leader = each->leader ?:
					find_leader(review, each, each->origin);
		each->leader = leader ? leader->leader : each;
	}
}
