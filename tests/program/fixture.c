// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "fixture.h"

#include "check/fault.h"
#include "run/op.h"
#include "program/print.h"

static const struct object_type box = { .prefix = "box" };
static const struct object_type lid = { .prefix = "lid" };
static const struct object_type key = { .prefix = "toykey", .is_handle = true };
static const struct object_type tag = { .prefix = "toytag", .is_handle = true };

static const char *const colours[] = { "red", "green", "blue", NULL };

static int skip_op(struct op_call *call)
{
	return OP_SKIPPED;
}

#define DEFINE_TOY(id, ...) \
	DEFINE_OP(id, .group = "toy", .run = skip_op, __VA_ARGS__)

DEFINE_TOY(make_box, .makes = &box, .faults = "toy_jam",
	   .args = { CHOICE_ARG(colour, colours, 0),
		     NUMBER_ARG(size, -1, 8, 1000, 4) });
DEFINE_TOY(make_lid, .makes = &lid,
	   .args = { OBJECT_ARG(box, box), OPTIONAL_ARG(spare, box),
		     OPTIONAL_ARG(under, lid) });
DEFINE_TOY(shake_box,
	   .args = { OBJECT_ARG(box, box), NUMBER_ARG(times, 1, 40, 300, 1) });
DEFINE_TOY(tap_lid, .args = { OBJECT_ARG(lid, lid) });
DEFINE_TOY(burn_box, .destroys = true, .args = { OBJECT_ARG(box, box) });
DEFINE_TOY(burn_lid, .destroys = true, .args = { OBJECT_ARG(lid, lid) });
DEFINE_TOY(cut_key, .makes = &key);
DEFINE_TOY(cut_tag, .makes = &tag);
DEFINE_TOY(turn_key, .args = { OBJECT_ARG(key, key) });
#define DIAL(id) NUMBER_ARG(id, 0, 9, 99, 0)

/* This has as many arguments as an operation can, and the last is an object. */
DEFINE_TOY(wrap_box, .weight = 2,
	   .args = { OBJECT_ARG(box, box), DIAL(a), DIAL(b), DIAL(c), DIAL(d),
		     DIAL(e), DIAL(f), DIAL(g), DIAL(h), DIAL(i), DIAL(j),
		     OPTIONAL_ARG(lid, lid) });
DEFINE_TOY(toy_idle, .weight = 5);
DEFINE_OP(toy_lacking, .group = "toy");

DEFINE_DEVICE_OPTION(toy_mode, "", .kind = ARG_CHOICE, .choices = colours);
DEFINE_FAULT_SITE(toy_jam, "");

DEFINE_TARGET(toys, .weights = (const struct target_weight[]){ { "toy", 100 },
							       { NULL, 0 } });
DEFINE_TARGET(lids,
	      .weights = (const struct target_weight[]){ { "*", 100 },
							 { "*", 0 },
							 { "tap_lid", 50 },
							 { NULL, 0 } });

const char sample_text[] = "cqfuzz 1\n"
			   "target toys\n"
			   "device toy_mode=blue\n"
			   "\n"
			   "task a\n"
			   "  box0 = make_box colour=green size=-1\n"
			   "  tap_lid lid7\n"
			   "  burn_box box0\n"
			   "\n"
			   "task b\n"
			   "  lid7 = make_lid box0 spare=box0\n"
			   "  toytag0 = cut_tag\n"
			   "  turn_key toytag0\n"
			   "  toy_lacking\n"
			   "\n"
			   "fault toy_jam in a:1 nth=2 sticky\n"
			   "fault toy_jam in irq0\n"
			   "fault toy_jam\n"
			   "schedule random seed=4294967295\n"
			   "switch in a:3 before kfree nth=2 to irq1\n"
			   "switch in irq1:2 before exit to b\n";

void parse_or_fail(const char *text, struct program *program)
{
	struct program_error error;

	if (!program_parse(text, strlen(text), program, NULL, &error))
		fail_msg("line %u: %s\n%s", error.line, error.message, text);
}

const char *printed(const struct program *program)
{
	static char text[PROGRAM_MAX_BYTES];

	assert_true(program_print(program, NULL, text, sizeof(text)) <
		    sizeof(text));
	return text;
}

void assert_valid(const struct program *program)
{
	static struct program again;
	const char *text = printed(program);

	parse_or_fail(text, &again);
	if (!program_equal(program, &again))
		fail_msg("reads back differently:\n%s", text);
}

int find_named(const struct program *program, const char *name)
{
	for (unsigned int i = 0; i < program->nr_ops; i++)
		if (!strcmp(program->ops[i].def->name, name))
			return (int)i;
	return -1;
}
