// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The generator, the mutator and the edits beneath them. */
#include "fixture.h"

#include "program/edit.h"
#include "program/generate.h"
#include "program/mutate.h"

#define SEEDS 4000

static struct program program, other;

static void generated_programs_are_valid_and_repeatable(void **state)
{
	const struct vocabulary *words = vocabulary();

	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		const struct target *target =
			words->targets[seed % words->nr_targets];

		program_generate(&program, target, seed);
		assert_valid(&program);
		assert_true(program.nr_ops > 0);
		assert_non_null(program.schedule.strategy);
		program_generate(&other, NULL, seed + 1);
		program_generate(&other, target, seed);
		assert_true(program_equal(&program, &other));
	}
}

static void every_runnable_op_is_generated_and_no_other(void **state)
{
	const struct vocabulary *words = vocabulary();

	for (unsigned int i = 0; i < words->nr_ops; i++) {
		const struct op_def *def = words->ops[i];
		bool seen = false;

		for (unsigned int seed = 0; seed < SEEDS && !seen; seed++) {
			program_generate(&program, NULL, seed);
			seen = find_named(&program, def->name) >= 0;
		}
		if (seen != (def->run != NULL))
			fail_msg("%s: generated is %d", def->name, seen);
	}
}

static void target_gets_its_ops_and_their_makers(void **state)
{
	program_generate(&program, vocabulary_target("lids"), 0);
	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		program_mutate(&program, seed);
		for (unsigned int i = 0; i < program.nr_ops; i++)
			assert_non_null(strstr("tap_lid make_lid make_box",
					       program.ops[i].def->name));
	}
}

/* A misspelt name in a table would otherwise just do nothing. */
static void tables_name_only_what_exists(void **state)
{
	const struct vocabulary *words = vocabulary();

	for (unsigned int t = 0; t < words->nr_targets; t++) {
		for (const struct target_weight *row =
			     words->targets[t]->weights;
		     row->name; row++) {
			/* A group that only --module fills. */
			bool known = !strcmp(row->name, "*") ||
				     !strcmp(row->name, "module");

			for (unsigned int i = 0; i < words->nr_ops; i++)
				known |= !strcmp(row->name,
						 words->ops[i]->name) ||
					 !strcmp(row->name,
						 words->ops[i]->group);
			if (!known)
				fail_msg("no operation or group %s", row->name);
		}
	}
}

static void fault_hints_name_real_sites(void **state)
{
	const struct vocabulary *words = vocabulary();

	for (unsigned int i = 0; i < words->nr_ops; i++) {
		const char *hint = words->ops[i]->faults;
		char text[128];

		while (hint && *hint) {
			int length = (int)strcspn(hint, " ");

			snprintf(text, sizeof(text), "cqfuzz 1\nfault %.*s\n",
				 length, hint);
			parse_or_fail(text, &program);
			hint += length + (hint[length] == ' ');
		}
	}
}

static bool is_used_out_of_life(unsigned int index)
{
	struct anchor here = program_op_anchor(&program, index);

	for (unsigned int i = 0; i < program.nr_ops; i++) {
		const struct op *op = &program.ops[i];

		if (program_op_anchor(&program, i).actor != here.actor)
			continue;
		if (i > index && op_uses(&program.ops[index], (int)i))
			return true;
		if (i < index && op->def->destroys &&
		    op_uses(&program.ops[index], op->args[0]))
			return true;
	}
	return false;
}

static void lifecycles_are_mostly_but_not_always_sensible(void **state)
{
	unsigned int total = 0, disorderly = 0, usual_size = 0;

	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		program_generate(&program, vocabulary_target("toys"), seed);
		total += program.nr_ops;
		usual_size += program.nr_ops >= 3 && program.nr_ops <= 25;
		for (unsigned int i = 0; i < program.nr_ops; i++)
			disorderly += is_used_out_of_life(i);
	}
	assert_in_range(disorderly, 1, total / 10);
	assert_true(usual_size > SEEDS * 9 / 10);
}

static void mutation_keeps_programs_valid_and_small(void **state)
{
	static struct program twin;
	unsigned int only_rescheduled = 0;

	for (unsigned int seed = 0; seed < 10 * SEEDS; seed++) {
		if (seed % 50 == 0)
			parse_or_fail(sample_text, &program);
		if (seed % 100 == 0)
			program.target = NULL;
		program_copy(&other, &program);
		program_copy(&twin, &program);
		program_mutate(&program, seed);
		program_mutate(&twin, seed);
		assert_valid(&program);
		assert_true(program_equal(&program, &twin));
		assert_in_range(program.nr_ops, 1, 64);
		schedule_copy(&other.schedule, &program.schedule);
		only_rescheduled += program_equal(&program, &other);
	}
	assert_in_range(only_rescheduled, 2 * SEEDS, 6 * SEEDS);
}

static void a_rival_is_the_last_task_and_its_victim_is_not(void **state)
{
	unsigned int added = 0;

	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		int victim;

		program_generate(&program, NULL, seed);
		program_copy(&other, &program);
		victim = program_add_rival(&program, seed);
		assert_valid(&program);
		assert_int_equal(program_add_rival(&other, seed), victim);
		assert_true(program_equal(&program, &other));
		if (victim == ARG_ABSENT)
			continue;
		/* Neighbouring tasks start on different CPUs. */
		assert_int_equal(program_op_anchor(&program, victim).actor,
				 ACTOR_TASK + program.nr_tasks - 2);
		added++;
	}
	assert_true(added > SEEDS / 2);
}

static unsigned int ops_of_last_task(const struct program *of)
{
	return of->tasks[of->nr_tasks - 1].nr_ops;
}

static void a_slice_keeps_the_victim_and_its_rival(void **state)
{
	unsigned int before = 0, after = 0;

	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		int victim, sliced;

		program_generate(&program, NULL, seed);
		victim = program_add_rival(&program, seed);
		if (victim == ARG_ABSENT)
			continue;
		program_copy(&other, &program);
		sliced = program_slice(&other, victim);
		assert_valid(&other);
		assert_ptr_equal(other.ops[sliced].def,
				 program.ops[victim].def);
		assert_int_equal(ops_of_last_task(&other),
				 ops_of_last_task(&program));
		assert_int_equal(program_op_anchor(&other, sliced).actor,
				 ACTOR_TASK + other.nr_tasks - 2);
		before += program.nr_ops;
		after += other.nr_ops;
	}
	assert_true(after < before * 4 / 5);
}

static void an_ending_destroys_every_object(void **state)
{
	for (unsigned int seed = 0; seed < SEEDS / 10; seed++) {
		parse_or_fail(
			"cqfuzz 1\ntarget toys\ntask a\nbox0 = make_box\n"
			"lid0 = make_lid box0\nbox1 = make_box\ntap_lid lid0\n",
			&program);
		assert_int_equal(program_add_ending(&program, seed), 3);
		assert_non_null(strstr(
			printed(&program),
			"task b\n  burn_box box1\n  burn_lid lid0\n  burn_box box0\n"));
	}
}

static void generate_in_one_task(struct program *into, unsigned int seed)
{
	static struct edit edit;

	program_generate(into, NULL, seed);
	schedule_init(&into->schedule);
	edit_begin(&edit, into);
	for (unsigned int i = 0; i < into->nr_ops; i++)
		edit.places[i] = (struct place){ 0, i };
	edit_commit(&edit);
	program_remove_empty_tasks(into);
}

static void a_borrowed_rival_does_what_its_donor_did(void **state)
{
	static struct program donor;
	unsigned int added = 0, faithful = 0;

	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		struct loan loans[2] = { { &donor, 0 }, { &donor, 0 } };
		int index, victim;

		generate_in_one_task(&program, seed);
		generate_in_one_task(&donor, ~seed);
		program_copy(&other, &program);
		index = (int)(seed % program.nr_ops);
		loans[0].op = (int)(seed / 7 % donor.nr_ops);
		victim = program_borrow_rival(&program, index, loans,
					      1 + seed % 2, seed);
		assert_valid(&program);
		if (victim == ARG_ABSENT)
			continue;
		added++;
		assert_int_equal(program.nr_tasks, 2);
		assert_int_equal(victim + 1, program.tasks[1].first_op);
		assert_ptr_equal(program.ops[victim].def, other.ops[index].def);
		faithful += program.ops[victim + 1].def ==
			    donor.ops[loans[0].op].def;
		program_borrow_rival(&other, index, loans, 1 + seed % 2, seed);
		assert_true(program_equal(&program, &other));
	}
	assert_true(added > SEEDS / 2);
	/* A maker that the lead-up needs is made before the victim instead. */
	assert_true(faithful > added * 9 / 10);
}

static void a_borrowed_rival_mostly_takes_the_victims_object(void **state)
{
	const struct loan loan = { &other, 2 };
	unsigned int same = 0;

	parse_or_fail(
		"cqfuzz 1\ntask a\nbox0 = make_box\nlid0 = make_lid box0\n"
		"burn_lid lid0\n",
		&other);
	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		int victim;

		parse_or_fail(
			"cqfuzz 1\ntask a\nbox0 = make_box\nlid0 = make_lid box0\n"
			"lid1 = make_lid box0\ntap_lid lid1\n",
			&program);
		victim = program_borrow_rival(&program, 3, &loan, 1, seed);
		same += program.ops[victim + 1].args[0] ==
			program.ops[victim].args[0];
	}
	assert_in_range(same, SEEDS * 3 / 4, SEEDS * 99 / 100);
}

static void an_operation_is_hived_off_if_there_is_room(void **state)
{
	unsigned int split = 0;

	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		generate_in_one_task(&program, seed);
		assert_true(program_hive_off(&program, seed));
		assert_valid(&program);
		split += program.nr_tasks == 2;
		while (program_add_task(&program))
			;
		assert_false(program_hive_off(&program, seed));
	}
	assert_true(split > SEEDS * 3 / 4);
}

static void crossover_brings_in_the_donors_ops(void **state)
{
	unsigned int adopted = 0;

	program_init(&program);
	for (unsigned int seed = 0; seed < SEEDS; seed++) {
		program_generate(&other, NULL, seed);
		program_crossover(&program, &other, seed);
		assert_valid(&program);
		assert_in_range(program.nr_ops, 1, 64);
		adopted += find_named(&program, other.ops[0].def->name) >= 0;
	}
	assert_true(adopted > SEEDS / 4);
}

static void full_program_survives_edits(void **state)
{
	struct edit edit;

	parse_or_fail(sample_text, &other);
	edit_begin(&edit, &other);
	while (edit_add(&edit, &other.ops[0], edit.places[0]) != ARG_ABSENT)
		;
	edit_commit(&edit);
	for (unsigned int seed = 0; seed < 300; seed++) {
		program_copy(&program, &other);
		if (seed % 2)
			program_mutate(&program, seed);
		else
			program_crossover(&program, &other, seed);
		assert_valid(&program);
	}
}

static void anchors_follow_a_moved_op(void **state)
{
	struct edit edit;

	parse_or_fail(sample_text, &program);
	edit_begin(&edit, &program);
	edit.places[0] = (struct place){ .task = 1, .rank = 2 };
	edit_commit(&edit);
	assert_non_null(
		strstr(printed(&program), "fault toy_jam in b:2 nth=2"));
	assert_non_null(
		strstr(printed(&program), "switch in a:2 before kfree"));
	assert_non_null(
		strstr(printed(&program), "lid7 = make_lid box0 spare=box0"));
}

static void removal_takes_dependents_and_their_anchors(void **state)
{
	parse_or_fail(sample_text, &program);
	program_remove_task(&program, 0);
	assert_string_equal(strstr(printed(&program), "task"),
			    "task b\n  toytag0 = cut_tag\n  turn_key toytag0\n"
			    "  toy_lacking\n\n"
			    "fault toy_jam in irq0\nfault toy_jam\n"
			    "schedule random seed=4294967295\n"
			    "switch in irq1:2 before exit to b\n");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(generated_programs_are_valid_and_repeatable),
		cmocka_unit_test(every_runnable_op_is_generated_and_no_other),
		cmocka_unit_test(target_gets_its_ops_and_their_makers),
		cmocka_unit_test(tables_name_only_what_exists),
		cmocka_unit_test(fault_hints_name_real_sites),
		cmocka_unit_test(lifecycles_are_mostly_but_not_always_sensible),
		cmocka_unit_test(mutation_keeps_programs_valid_and_small),
		cmocka_unit_test(
			a_rival_is_the_last_task_and_its_victim_is_not),
		cmocka_unit_test(a_slice_keeps_the_victim_and_its_rival),
		cmocka_unit_test(an_ending_destroys_every_object),
		cmocka_unit_test(a_borrowed_rival_does_what_its_donor_did),
		cmocka_unit_test(
			a_borrowed_rival_mostly_takes_the_victims_object),
		cmocka_unit_test(an_operation_is_hived_off_if_there_is_room),
		cmocka_unit_test(crossover_brings_in_the_donors_ops),
		cmocka_unit_test(full_program_survives_edits),
		cmocka_unit_test(anchors_follow_a_moved_op),
		cmocka_unit_test(removal_takes_dependents_and_their_anchors),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
