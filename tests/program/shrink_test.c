// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The oracle here is a toy scheduler: each operation has two points, and the
 * bug is a box that one task burns while another is in the midst of shaking it.
 */
#include "fixture.h"

#include "program/generate.h"
#include "program/shrink.h"
#include "base/random.h"
#include "sim/strategy.h"

#define POINTS_PER_OP 2
#define LEAST_SHAKES 13

struct toy_run {
	const struct program *program;
	struct rng rng;
	unsigned int points_passed[SIM_MAX_TASKS];
	/* How many tasks are shaking the box that each operation makes. */
	unsigned int shakers[PROGRAM_MAX_OPS];
	struct schedule recorded;
};

static bool has_ended(const struct toy_run *run, unsigned int task)
{
	return run->points_passed[task] ==
	       POINTS_PER_OP * run->program->tasks[task].nr_ops;
}

static unsigned int first_running(const struct toy_run *run)
{
	unsigned int task = 0;

	while (task < run->program->nr_tasks && has_ended(run, task))
		task++;
	return task;
}

static struct sim_switch next_point(const struct toy_run *run,
				    unsigned int task)
{
	unsigned int passed = run->points_passed[task];

	return (struct sim_switch){
		.in = { ACTOR_TASK + task, passed / POINTS_PER_OP + 1 },
		.point = POINT_KFREE,
		.nth = passed % POINTS_PER_OP + 1,
	};
}

static unsigned int pick_task(struct toy_run *run, unsigned int task)
{
	const struct schedule *schedule = &run->program->schedule;
	struct sim_switch here = next_point(run, task);
	unsigned int next = task;

	if (schedule->strategy)
		next = rng_below(&run->rng, run->program->nr_tasks);
	for (unsigned int i = 0; i < schedule->nr_switches; i++) {
		here.to = schedule->switches[i].to;
		if (!memcmp(&here, &schedule->switches[i], sizeof(here)))
			next = here.to - ACTOR_TASK;
	}
	if (next == task || next >= run->program->nr_tasks ||
	    has_ended(run, next))
		return task;
	here.to = ACTOR_TASK + next;
	run->recorded.switches[run->recorded.nr_switches++] = here;
	return next;
}

/* Passes one point, and says if the bug struck. */
static bool step(struct toy_run *run, unsigned int task)
{
	struct sim_switch here = next_point(run, task);
	const struct op *op =
		&run->program->ops[program_op_index(run->program, here.in)];

	run->points_passed[task]++;
	if (!strcmp(op->def->name, "shake_box") && op->args[1] >= LEAST_SHAKES)
		run->shakers[op->args[0]] += here.nth == 1 ? 1 : -1U;
	return !strcmp(op->def->name, "burn_box") && run->shakers[op->args[0]];
}

static void run_race(void *context, const struct program *program, bool record,
		     struct shrink_verdict *verdict)
{
	static struct toy_run run;
	unsigned int task;

	memset(&run, 0, offsetof(struct toy_run, recorded.switches));
	run.program = program;
	rng_seed(&run.rng, program->schedule.seed);
	task = first_running(&run);
	while (task < program->nr_tasks && !verdict->same) {
		task = pick_task(&run, task);
		verdict->same = step(&run, task);
		verdict->steps++;
		if (has_ended(&run, task))
			task = first_running(&run);
	}
	verdict->recorded = record ? &run.recorded : NULL;
}

/* A lid, and a fault that reaches its box's maker, on a blue device. */
static void run_fault(void *context, const struct program *program, bool record,
		      struct shrink_verdict *verdict)
{
	static const struct schedule no_switches;
	int lid = find_named(program, "make_lid");

	verdict->recorded = &no_switches;
	if (lid < 0 || program_device(program, &toy_mode_option) != 2)
		return;
	for (unsigned int i = 0; i < program->nr_faults; i++) {
		const struct fault *fault = &program->faults[i];

		verdict->same |= !strcmp(fault->site->name, "toy_jam") &&
				 (fault->in.actor == ACTOR_NONE ||
				  program_op_index(program, fault->in) ==
					  program->ops[lid].args[0]);
	}
}

static void run_unrecordable(void *context, const struct program *program,
			     bool record, struct shrink_verdict *verdict)
{
	run_race(context, program, false, verdict);
}

static struct program program, other;

static bool has_finding(const struct shrink_oracle *oracle,
			const struct program *candidate)
{
	struct shrink_verdict verdict = { 0 };

	oracle->run(NULL, candidate, false, &verdict);
	return verdict.same;
}

static void generate_failing(const struct shrink_oracle *oracle, uint64_t *seed)
{
	do
		program_generate(&program, vocabulary_target("toys"), ++*seed);
	while (!has_finding(oracle, &program));
}

static void assert_needs_every_line(const struct shrink_oracle *oracle)
{
	const char *text = printed(&program), *end;
	char shorter[4096];

	assert_true(has_finding(oracle, &program));
	for (const char *line = strstr(text, "task");
	     (end = strchr(line, '\n')); line = end + 1) {
		snprintf(shorter, sizeof(shorter), "%.*s%s", (int)(line - text),
			 text, end);
		if (line != end &&
		    program_parse(shorter, strlen(shorter), &other, NULL,
				  NULL) &&
		    has_finding(oracle, &other))
			fail_msg("still fails:\n%s", shorter);
	}
}

static void race_shrinks_to_its_essence(void **state)
{
	const struct shrink_oracle oracle = { .run = run_race };
	struct shrink_stats stats;
	uint64_t seed = 0;

	for (unsigned int i = 0; i < 100; i++) {
		generate_failing(&oracle, &seed);
		assert_true(program_shrink(&program, &oracle, &stats));
		assert_true(stats.explicit_schedule);
		assert_valid(&program);
		assert_needs_every_line(&oracle);
		assert_int_equal(program.nr_ops, 3);
		assert_int_equal(program.nr_faults, 0);
		assert_int_equal(program.schedule.nr_switches, 1);
		assert_non_null(strstr(printed(&program), "box0 = make_box\n"));
		assert_non_null(
			strstr(printed(&program), "shake_box box0 times=13\n"));
	}
}

static void fault_and_device_shrink_to_one_text(void **state)
{
	const struct shrink_oracle oracle = { .run = run_fault };
	uint64_t seed = 0;

	for (unsigned int i = 0; i < 50; i++) {
		generate_failing(&oracle, &seed);
		assert_true(program_shrink(&program, &oracle, NULL));
		assert_string_equal(
			printed(&program),
			"cqfuzz 1\ntarget toys\ndevice toy_mode=blue\n\n"
			"task a\n  box0 = make_box\n"
			"  lid0 = make_lid box0\n\n"
			"fault toy_jam in a:1\n");
	}
}

static void spent_budget_still_gives_a_minimal_result(void **state)
{
	const struct shrink_oracle oracle = { .run = run_race, .budget = 1 };
	struct shrink_stats stats;
	uint64_t seed = 0;

	for (unsigned int i = 0; i < 100; i++) {
		generate_failing(&oracle, &seed);
		assert_true(program_shrink(&program, &oracle, &stats));
		assert_needs_every_line(&oracle);
		assert_in_range(stats.runs, 2, 2000);
	}
}

static void shrinking_is_repeatable(void **state)
{
	const struct shrink_oracle oracle = { .run = run_race };
	struct shrink_stats first, second;
	uint64_t seed = 0;

	generate_failing(&oracle, &seed);
	program_copy(&other, &program);
	program_shrink(&program, &oracle, &first);
	program_shrink(&other, &oracle, &second);
	assert_true(program_equal(&program, &other));
	assert_int_equal(first.runs, second.runs);
}

static void strategy_stays_if_the_run_cannot_be_recorded(void **state)
{
	const struct shrink_oracle oracle = { .run = run_unrecordable };
	struct shrink_stats stats;
	uint64_t seed = 0;

	generate_failing(&oracle, &seed);
	assert_true(program_shrink(&program, &oracle, &stats));
	assert_false(stats.explicit_schedule);
	assert_int_equal(program.nr_ops, 3);
	assert_needs_every_line(&oracle);
}

/* One seed has the bug, as does one stall. The worker's unit changes with any edit. */
#define LUCKY_SEED 77
#define NR_LISTED 40
#define STALLED_SITE 5

static struct sim_switch needed_stall(const struct program *candidate)
{
	return (struct sim_switch){ { ACTOR_WORKER, candidate->nr_ops + 1 },
				    POINT_KFREE,
				    STALLED_SITE,
				    ACTOR_TASK };
}

static void run_stalled(void *context, const struct program *candidate,
			bool record, struct shrink_verdict *verdict)
{
	const struct schedule *schedule = &candidate->schedule;
	const struct sim_switch needed = needed_stall(candidate);

	if (find_named(candidate, "burn_box") < 0)
		return;
	verdict->same = schedule_is_seeded(schedule) ?
				schedule->seed == LUCKY_SEED &&
					program_equal(candidate, &other) :
				schedule->strategy && schedule->nr_switches &&
					!memcmp(schedule->switches, &needed,
						sizeof(needed));
}

/* With a seed, the task takes all its steps before the worker's fifth. */
static struct shrink_steps list_stalled(void *context,
					const struct program *candidate)
{
	static struct step_place steps[NR_LISTED];
	const unsigned int task_from =
		schedule_is_seeded(&candidate->schedule) ? STALLED_SITE - 1 :
							   NR_LISTED / 2;
	unsigned int nth = 0;

	for (unsigned int i = 0; i < NR_LISTED; i++) {
		if (i >= task_from && i < task_from + NR_LISTED / 2) {
			steps[i] = (struct step_place){
				.at.in = { ACTOR_TASK, 1 },
				.others = actor_bit(ACTOR_WORKER)
			};
			continue;
		}
		steps[i] = (struct step_place){ needed_stall(candidate),
						actor_bit(ACTOR_TASK),
						.site = ++nth };
		steps[i].at.nth = nth;
	}
	return (struct shrink_steps){ steps, NR_LISTED };
}

static void a_seed_becomes_a_stall_that_follows_the_edits(void **state)
{
	const struct shrink_oracle oracle = { .run = run_stalled,
					      .list_steps = list_stalled };
	struct shrink_stats stats;
	uint64_t seed = 0;

	do
		program_generate(&program, vocabulary_target("toys"), ++seed);
	while (find_named(&program, "burn_box") < 0 || program.nr_ops < 6);
	program.schedule.strategy = &pos_strategy;
	program.schedule.seed = LUCKY_SEED;
	program_copy(&other, &program);
	assert_true(program_shrink(&program, &oracle, &stats));
	assert_true(stats.explicit_schedule);
	assert_int_equal(program.nr_ops, 2);
	assert_non_null(strstr(
		printed(&program),
		"schedule stall\nswitch in worker0:3 before kfree nth=5 to a\n"));
}

static void program_without_the_finding_is_left_alone(void **state)
{
	const struct shrink_oracle oracle = { .run = run_race };

	parse_or_fail(sample_text, &program);
	assert_false(program_shrink(&program, &oracle, NULL));
	assert_string_equal(printed(&program), sample_text);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(race_shrinks_to_its_essence),
		cmocka_unit_test(fault_and_device_shrink_to_one_text),
		cmocka_unit_test(spent_budget_still_gives_a_minimal_result),
		cmocka_unit_test(shrinking_is_repeatable),
		cmocka_unit_test(strategy_stays_if_the_run_cannot_be_recorded),
		cmocka_unit_test(a_seed_becomes_a_stall_that_follows_the_edits),
		cmocka_unit_test(program_without_the_finding_is_left_alone),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
