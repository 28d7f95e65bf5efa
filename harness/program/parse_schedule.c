// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file reads faults, strategies and switches, and the places that they
 * name.
 */
#include "program/parser.h"

static bool parse_actor(struct parser *parser, struct word word,
			enum actor *actor)
{
	struct names actors = actor_names(parser->program);
	unsigned int index;

	if (!parse_name(parser, &actors, word, &index))
		return false;
	*actor = index;
	return true;
}

static const char *diversion_at(const void *table, unsigned int index)
{
	return DIVERT_CLOCK + index < NR_SWITCH_TARGETS ?
		       sim_actor_name(DIVERT_CLOCK + index) :
		       NULL;
}

/* A switch leads to an actor, or to a diversion such as "+clock". */
static bool parse_switch_target(struct parser *parser, enum actor *target)
{
	static const struct names diversions = { "diversion", diversion_at,
						 NULL };
	const struct names actors = actor_names(parser->program);
	const struct word word = next_name(&parser->line);
	unsigned int index;

	if (!word.length || word.text[0] != '+' ||
	    names_find(&actors, word) >= 0)
		return parse_actor(parser, word, target);
	if (!parse_name(parser, &diversions, word, &index))
		return false;
	*target = DIVERT_CLOCK + index;
	return true;
}

static bool parse_anchor(struct parser *parser, struct anchor *anchor)
{
	struct word name = next_name(&parser->line);
	struct word unit = cut_unit(&name);
	const struct task *task;
	int64_t number = 0;

	if (!parse_actor(parser, name, &anchor->actor) ||
	    (unit.length && !parse_number(parser, "the place after ':'", unit,
					  1, PROGRAM_MAX_COUNT, &number)))
		return false;
	anchor->unit = (unsigned int)number;
	if (!actor_is_task(anchor->actor))
		return true;
	task = &parser->program->tasks[anchor->actor - ACTOR_TASK];
	if (anchor->unit > task->nr_ops)
		return parser_fail(
			parser, "task %s has no operation %u: it has only %u",
			task->name, anchor->unit, task->nr_ops);
	return true;
}

/* Reads the "=VALUE" that follows @key, which is "nth" or "seed". */
static bool parse_assigned(struct parser *parser, const char *key, int64_t min,
			   int64_t max, unsigned int *value)
{
	int64_t number;

	if (!parse_equals(parser, key) ||
	    !parse_number(parser, key, next_word(&parser->line), min, max,
			  &number))
		return false;
	*value = (unsigned int)number;
	return true;
}

static bool parse_nth(struct parser *parser, unsigned int *nth)
{
	return parse_assigned(parser, "nth", 1, PROGRAM_MAX_COUNT, nth);
}

static bool parse_fault_clause(struct parser *parser, struct fault *fault,
			       uint32_t *given)
{
	static const char *const words[] = { "in", "nth", "sticky", NULL };
	struct names clauses = listed_names("word", words);
	struct word word = next_word(&parser->line);
	unsigned int clause;

	if (!parse_name(parser, &clauses, word, &clause) ||
	    !parse_once(parser, words[clause], clause, given))
		return false;
	if (word_is(word, "in"))
		return parse_anchor(parser, &fault->in);
	if (word_is(word, "nth"))
		return parse_nth(parser, &fault->nth);
	fault->sticky = true;
	return true;
}

bool parse_fault(struct parser *parser)
{
	struct program *program = parser->program;
	struct fault fault = { .in.actor = ACTOR_NONE, .nth = 1 };
	uint32_t given = 0;
	unsigned int site;

	if (!parse_name(parser, &fault_site_names, next_word(&parser->line),
			&site))
		return false;
	fault.site = vocabulary()->fault_sites[site];
	while (!line_is_done(&parser->line))
		if (!parse_fault_clause(parser, &fault, &given))
			return false;
	if (parser->source)
		parser->source->fault_lines[program->nr_faults] =
			parser->line.number;
	program->faults[program->nr_faults++] = fault;
	return true;
}

bool parse_schedule(struct parser *parser)
{
	struct schedule *schedule = &parser->program->schedule;
	unsigned int strategy, seed = 0;

	if (schedule->strategy)
		return parser_fail(parser, "schedule is given twice");
	if (!parse_name(parser, &strategy_names, next_word(&parser->line),
			&strategy))
		return false;
	if (!line_is_done(&parser->line) &&
	    !(parse_keyword(parser, "seed") &&
	      parse_assigned(parser, "seed", 0, UINT32_MAX, &seed) &&
	      parse_end(parser)))
		return false;
	schedule->strategy = sim_strategy(strategy);
	schedule->seed = seed;
	return true;
}

static bool parse_point(struct parser *parser, struct sim_switch *sw)
{
	unsigned int point;
	struct line rest;

	if (!parse_name(parser, &point_names, next_word(&parser->line), &point))
		return false;
	sw->point = point;
	sw->nth = 1;
	rest = parser->line;
	if (!word_is(next_word(&rest), "nth") && !take_char(&rest, '='))
		return true;
	return parse_keyword(parser, "nth") && parse_nth(parser, &sw->nth);
}

bool parse_switch(struct parser *parser)
{
	struct schedule *schedule = &parser->program->schedule;
	struct sim_switch sw;

	if (!parse_keyword(parser, "in") || !parse_anchor(parser, &sw.in) ||
	    !parse_keyword(parser, "before") || !parse_point(parser, &sw) ||
	    !parse_keyword(parser, "to") ||
	    !parse_switch_target(parser, &sw.to) || !parse_end(parser))
		return false;
	if (parser->source)
		parser->source->switch_lines[schedule->nr_switches] =
			parser->line.number;
	schedule->switches[schedule->nr_switches++] = sw;
	return true;
}
