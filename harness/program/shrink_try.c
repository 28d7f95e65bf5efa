// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file decides whether a candidate is simpler, and whether it still has
 * the finding.
 */
#include "program/mutate.h"
#include "program/shrinker.h"
#include "sim/strategy.h"

#define STEPS_PER_CHARGED_RUN 1000
/* Schedules that have the finding differ in how far their switches shrink. */
#define HITS_PER_CANDIDATE 4
#define HITS_PER_MEASUREMENT 8

/* Each line or word of text costs this much. Smaller costs only break ties. */
#define COST_SETTING (UINT64_C(1) << 44)
#define COST_TASK (4 * COST_SETTING)
#define COST_SWITCH (12 * COST_SETTING)
#define COST_STATEMENT (16 * COST_SETTING)
#define COST_SEED ((SWITCHES_FOR_A_SEED + 1) * COST_SWITCH)

static uint64_t setting_cost(const struct arg_def *arg, int value)
{
	if (value == arg_default(arg))
		return 0;
	if (arg->kind != ARG_NUMBER)
		return COST_SETTING;
	return COST_SETTING + (uint64_t)((int64_t)value - arg->min);
}

static uint64_t op_cost(const struct program *program, unsigned int index)
{
	const struct op *op = &program->ops[index];
	unsigned int first = index + 1 - program_op_anchor(program, index).unit;
	uint64_t cost = COST_STATEMENT;

	for_each_arg(i, op->def) {
		cost += setting_cost(&op->def->args[i], op->args[i]);
		/* An object is easiest to follow from above, in the same task. */
		if (op->def->args[i].kind == ARG_OBJECT &&
		    op->args[i] != ARG_ABSENT)
			cost += op->args[i] < (int)first ||
				op->args[i] > (int)index;
	}
	return cost;
}

/* A fault that is tied to an operation says more, and survives more edits. */
static uint64_t fault_cost(const struct program *program,
			   const struct fault *fault)
{
	bool loose = program_op_index(program, fault->in) < 0;

	return COST_STATEMENT + (fault->sticky + loose) * COST_SETTING +
	       fault->nth;
}

uint64_t program_cost(const struct program *program)
{
	const struct schedule *schedule = &program->schedule;
	const struct vocabulary *words = vocabulary();
	uint64_t cost = program->nr_tasks * COST_TASK;

	for (unsigned int i = 0; i < words->nr_device_options; i++)
		cost += setting_cost(&words->device_options[i]->arg,
				     program->device[i]);
	for (unsigned int i = 0; i < program->nr_ops; i++)
		cost += op_cost(program, i);
	for (unsigned int i = 0; i < program->nr_faults; i++)
		cost += fault_cost(program, &program->faults[i]);
	cost += schedule->nr_switches * COST_SWITCH;
	if (schedule->strategy)
		cost += schedule_is_seeded(schedule) ? COST_SEED : COST_SWITCH;
	return cost;
}

struct shrink_verdict run_oracle(struct shrinker *shrinker,
				 const struct program *program, bool record)
{
	const struct shrink_oracle *oracle = shrinker->oracle;
	struct shrink_verdict verdict = { 0 };

	oracle->run(oracle->context, program, record, &verdict);
	shrinker->runs++;
	shrinker->spent += 1 + verdict.steps / STEPS_PER_CHARGED_RUN;
	return verdict;
}

struct shrink_steps list_steps(struct shrinker *shrinker,
			       const struct program *program)
{
	const struct shrink_oracle *oracle = shrinker->oracle;
	const struct shrink_steps run = oracle->list_steps(oracle->context,
							   program);

	shrinker->runs++;
	shrinker->spent += 1 + run.count / STEPS_PER_CHARGED_RUN;
	return run;
}

struct program *new_candidate(struct shrinker *shrinker)
{
	program_copy(&shrinker->candidate, &shrinker->best);
	return &shrinker->candidate;
}

bool accept_if_cheaper(struct shrinker *shrinker)
{
	/* Its switches have been too many once, and it is costly to see that again. */
	if (!schedule_is_seeded(&shrinker->best.schedule) ||
	    !schedule_is_seeded(&shrinker->candidate.schedule))
		simplify_schedule(shrinker, &shrinker->candidate);
	if (program_cost(&shrinker->candidate) >= program_cost(&shrinker->best))
		return false;
	program_copy(&shrinker->best, &shrinker->candidate);
	return true;
}

bool try_candidate(struct shrinker *shrinker)
{
	return (reproduces(shrinker, &shrinker->candidate) ||
		reproduces_stalled(shrinker)) &&
	       accept_if_cheaper(shrinker);
}

static bool reproduces_rescheduled(struct shrinker *shrinker)
{
	program_reschedule(&shrinker->candidate, rng_next(&shrinker->rng));
	return reproduces(shrinker, &shrinker->candidate);
}

bool try_rescheduled(struct shrinker *shrinker, unsigned int tries,
		     unsigned int hits)
{
	for (; tries && hits && has_budget(shrinker); tries--) {
		if (!reproduces_rescheduled(shrinker))
			continue;
		if (accept_if_cheaper(shrinker))
			return true;
		hits--;
	}
	return false;
}

bool try_with_search(struct shrinker *shrinker)
{
	return try_candidate(shrinker) ||
	       try_rescheduled(shrinker, shrinker->searches,
			       HITS_PER_CANDIDATE);
}

unsigned int measure_rarity(struct shrinker *shrinker, unsigned int limit)
{
	unsigned int tries = 0, hits = 0;

	new_candidate(shrinker);
	for (; tries < limit && hits < HITS_PER_MEASUREMENT &&
	       has_budget(shrinker);
	     tries++)
		hits += reproduces_rescheduled(shrinker);
	return hits ? tries / hits : limit;
}
