// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/known_condition.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "check/symbols.h"
#include "program/build_info.h"
#include "search/step_log.h"

struct condition_parser {
	struct known_condition *condition;
	char *rest;
	unsigned int line;
	struct program_error *error;
};

#define refuse(parser, ...) \
	program_error_set((parser)->error, (parser)->line, __VA_ARGS__)

/* Returns NULL at the end of the line, or at a comment. */
static char *next_token(struct condition_parser *parser)
{
	char *word = strtok_r(parser->rest, " \t", &parser->rest);

	if (!word || *word != '#')
		return word;
	*parser->rest = '\0';
	return NULL;
}

/* Returns a setting that @condition can name, or NULL past the last one. */
static const struct arg_def *
setting_def(const struct known_condition *condition, unsigned int index)
{
	const struct vocabulary *words = vocabulary();

	if (condition->kind == CONDITION_DEVICE)
		return index < words->nr_device_options ?
			       &words->device_options[index]->arg :
			       NULL;
	if (index >= OP_MAX_ARGS || condition->op->args[index].kind == ARG_NONE)
		return NULL;
	return &condition->op->args[index];
}

static bool parse_value(const struct arg_def *def, const char *text, int *value)
{
	char *end;
	long number;

	if (def->kind == ARG_CHOICE) {
		for (*value = 0; def->choices[*value]; ++*value)
			if (!strcasecmp(def->choices[*value], text))
				return true;
		return false;
	}
	number = strtol(text, &end, 10);
	*value = (int)number;
	return *text && !*end && number >= def->min && number <= def->max;
}

static bool parse_setting(struct condition_parser *parser, char *values,
			  struct known_setting *setting)
{
	const char *name = strsep(&values, "=");
	const struct arg_def *def;

	if (!values)
		return refuse(parser, "expected NAME=VALUE, not '%.40s'", name);
	while ((def = setting_def(parser->condition, setting->index)) &&
	       strcasecmp(def->name, name) != 0)
		setting->index++;
	if (!def || def->kind == ARG_OBJECT)
		return refuse(parser, "%s has no number or choice '%.40s'",
			      parser->condition->op ?
				      parser->condition->op->name :
				      "the device",
			      name);
	while (values) {
		const char *text = strsep(&values, "|");

		if (setting->nr_values == SETTING_MAX_VALUES)
			return refuse(parser, "more than %d values",
				      SETTING_MAX_VALUES);
		if (!parse_value(def, text,
				 &setting->values[setting->nr_values++]))
			return refuse(parser, "%s cannot be '%.40s'", def->name,
				      text);
	}
	return true;
}

static bool parse_settings(struct condition_parser *parser)
{
	struct known_condition *condition = parser->condition;

	for (char *word; (word = next_token(parser));) {
		if (condition->nr_settings == CONDITION_MAX_SETTINGS)
			return refuse(parser, "more than %d settings",
				      CONDITION_MAX_SETTINGS);
		if (!parse_setting(
			    parser, word,
			    &condition->settings[condition->nr_settings++]))
			return false;
	}
	return true;
}

static bool parse_device(struct condition_parser *parser)
{
	parser->condition->kind = CONDITION_DEVICE;
	if (!parse_settings(parser))
		return false;
	return parser->condition->nr_settings ||
	       refuse(parser, "'device' needs a NAME=VALUE");
}

static bool parse_op(struct condition_parser *parser)
{
	const struct vocabulary *words = vocabulary();
	const char *name = next_token(parser) ?: "";

	parser->condition->kind = CONDITION_OP;
	for (unsigned int i = 0; i < words->nr_ops; i++) {
		if (!strcasecmp(words->ops[i]->name, name)) {
			parser->condition->op = words->ops[i];
			return parse_settings(parser);
		}
	}
	return refuse(parser, "no operation is called '%.40s'", name);
}

static bool parse_function(struct condition_parser *parser)
{
	parser->condition->kind = CONDITION_FUNCTION;
	parser->condition->pattern = next_token(parser);
	if (!parser->condition->pattern || next_token(parser))
		return refuse(parser, "'function' takes one name");
	return true;
}

/* The code does not change while a process runs, so this is decided once. */
static bool parse_linux(struct condition_parser *parser)
{
	const char *pattern = next_token(parser);
	static struct program_header built;

	if (!pattern || next_token(parser))
		return refuse(parser,
			      "'linux' takes one version, such as 7.2.*");
	build_info_header(&built);
	parser->condition->kind = CONDITION_LINUX;
	parser->condition->is_this_linux = !fnmatch(pattern, built.version, 0);
	return true;
}

static bool parse_words(struct condition_parser *parser, const char *after,
			struct known_words *words)
{
	char *text = next_token(parser);

	do {
		const char *word = strsep(&text, "|");

		if (!word || !*word)
			return refuse(
				parser,
				"'%s' takes a word, or several joined by |",
				after);
		if (words->count == COUNT_OF(words->items))
			return refuse(parser, "more than %zu alternatives",
				      COUNT_OF(words->items));
		words->items[words->count++] = word;
	} while (text);
	return true;
}

/* Reads "in FUNCTION [at TEXT]" to the end of the line. @word is the first. */
static bool parse_places(struct condition_parser *parser, const char *word)
{
	struct known_condition *condition = parser->condition;

	do {
		struct known_place *place =
			&condition->places[condition->nr_places];

		if (!word || strcasecmp(word, "in") != 0)
			return refuse(parser,
				      "expected 'in FUNCTION', not '%.40s'",
				      word ?: "");
		if (condition->nr_places++ == CONDITION_MAX_PLACES)
			return refuse(parser, "more than %d functions",
				      CONDITION_MAX_PLACES);
		if (!parse_words(parser, "in", &place->functions))
			return false;
		word = next_token(parser);
		if (word && !strcasecmp(word, "at")) {
			if (!parse_words(parser, "at", &place->texts))
				return false;
			word = next_token(parser);
		}
	} while (word);
	return true;
}

static bool parse_fault(struct condition_parser *parser)
{
	const struct vocabulary *words = vocabulary();
	const char *pattern = next_token(parser), *place = next_token(parser);

	if (!pattern || (place && strcasecmp(place, "in") != 0))
		return refuse(parser, "'fault' takes one site, or *");
	parser->condition->kind = CONDITION_FAULT;
	parser->condition->pattern = pattern;
	for (unsigned int i = 0; i < words->nr_fault_sites; i++)
		if (!fnmatch(pattern, words->fault_sites[i]->name, 0))
			return !place || parse_places(parser, place);
	return refuse(parser, "no fault site matches '%.40s'", pattern);
}

static bool parse_party(struct condition_parser *parser)
{
	struct known_condition *condition = parser->condition;
	const char *word = next_token(parser);

	condition->kind = CONDITION_PARTY;
	for (enum access_type type = ACCESS_READ; type <= ACCESS_FREE; type++)
		if (word && !strcasecmp(word, access_name(type)))
			condition->access = type;
	if (condition->access != ACCESS_UNKNOWN)
		word = next_token(parser);
	if (word && !strcasecmp(word, "locked")) {
		if (condition->access != ACCESS_WRITE || condition->negated)
			return refuse(
				parser,
				"'locked' can only follow 'when party write'");
		condition->locked = true;
		step_log_want_spinlocks();
		word = next_token(parser);
	}
	return parse_places(parser, word);
}

static bool parse_kind(struct condition_parser *parser)
{
	parser->condition->kind = CONDITION_KIND;
	if (!parse_words(parser, "kind", &parser->condition->kinds))
		return false;
	return !next_token(parser) || refuse(parser, "'kind' takes one word");
}

static bool parse_after(struct condition_parser *parser)
{
	parser->condition->kind = CONDITION_AFTER;
	parser->condition->pattern = next_token(parser);
	return (parser->condition->pattern && !next_token(parser)) ||
	       refuse(parser, "'after' takes the name that starts a reason");
}

static bool parse_step(struct condition_parser *parser)
{
	const char *name = next_token(parser) ?: "";

	parser->condition->kind = CONDITION_STEP;
	/* The simulator's own points, which come first, are on no object. */
	for (enum sim_point point = POINT_EXIT + 1; point < NR_POINTS;
	     point++) {
		if (!strcasecmp(name, sim_point_name(point))) {
			parser->condition->point = point;
			step_log_want(point);
			return parse_places(parser, next_token(parser));
		}
	}
	return refuse(parser, "no step on an object is called '%.40s'", name);
}

static bool parse_steps(struct condition_parser *parser)
{
	parser->condition->kind = CONDITION_STEPS_ANYWHERE;
	if (strcasecmp(next_token(parser) ?: "", "anywhere") != 0 ||
	    next_token(parser) || parser->condition->negated)
		return refuse(parser, "expected 'when steps anywhere'");
	return true;
}

bool known_condition_parse(struct known_condition *condition, char *text,
			   unsigned int line, struct program_error *error)
{
	struct condition_parser parser = { condition, text, line, error };
	const char *kind = next_token(&parser) ?: "";

	if (!strcasecmp(kind, "device"))
		return parse_device(&parser);
	if (!strcasecmp(kind, "op"))
		return parse_op(&parser);
	if (!strcasecmp(kind, "fault"))
		return parse_fault(&parser);
	if (!strcasecmp(kind, "function"))
		return parse_function(&parser);
	if (!strcasecmp(kind, "kind"))
		return parse_kind(&parser);
	if (!strcasecmp(kind, "linux"))
		return parse_linux(&parser);
	if (!strcasecmp(kind, "after"))
		return parse_after(&parser);
	if (!strcasecmp(kind, "party"))
		return parse_party(&parser);
	if (!strcasecmp(kind, "step"))
		return parse_step(&parser);
	if (!strcasecmp(kind, "steps"))
		return parse_steps(&parser);
	return refuse(
		&parser,
		"expected device, op, fault, function, kind, linux, after, party or step, not '%.40s'",
		kind);
}

static bool setting_allows(const struct known_setting *setting, int value)
{
	for (unsigned int i = 0; i < setting->nr_values; i++)
		if (setting->values[i] == value)
			return true;
	return false;
}

static bool settings_hold(const struct known_condition *condition,
			  const int *values)
{
	for (unsigned int i = 0; i < condition->nr_settings; i++) {
		const struct known_setting *setting = &condition->settings[i];

		if (!setting_allows(setting, values[setting->index]))
			return false;
	}
	return true;
}

static bool has_device(const struct known_condition *condition,
		       const struct program *program)
{
	const struct vocabulary *words = vocabulary();
	int values[PROGRAM_MAX_DEVICE_OPTIONS] = { 0 };

	for (unsigned int i = 0; i < words->nr_device_options; i++)
		values[i] = program_device(program, words->device_options[i]);
	return settings_hold(condition, values);
}

static bool has_op(const struct known_condition *condition,
		   const struct program *program)
{
	for (unsigned int i = 0; i < program->nr_ops; i++)
		if (program->ops[i].def == condition->op &&
		    settings_hold(condition, program->ops[i].args))
			return true;
	return false;
}

static bool fault_struck(const char *pattern, const struct program *program,
			 uint32_t faults_struck)
{
	for (unsigned int i = 0; i < program->nr_faults; i++)
		if ((faults_struck & (1U << i)) &&
		    !fnmatch(pattern, program->faults[i].site->name, 0))
			return true;
	return false;
}

static bool has_function(const char *pattern, const struct finding *finding)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];

	for (unsigned int i = 0; i < finding->nr_parties; i++) {
		unsigned int depth =
			symbols_expand(&finding->parties[i].when.stack, frames);

		while (depth--)
			if (!fnmatch(pattern, frames[depth].function, 0))
				return true;
	}
	return false;
}

bool known_condition_holds(const struct known_condition *condition,
			   const struct finding *finding,
			   const struct program *program,
			   uint32_t faults_struck)
{
	bool met = false;

	switch (condition->kind) {
	case CONDITION_DEVICE:
		met = has_device(condition, program);
		break;
	case CONDITION_FUNCTION:
		met = has_function(condition->pattern, finding);
		break;
	case CONDITION_OP:
		met = has_op(condition, program);
		break;
	case CONDITION_FAULT:
		if (condition->nr_places)
			return true;
		met = fault_struck(condition->pattern, program, faults_struck);
		break;
	case CONDITION_KIND:
		for (unsigned int i = 0; i < condition->kinds.count; i++)
			met |= !strcasecmp(condition->kinds.items[i],
					   finding->kind);
		break;
	case CONDITION_LINUX:
		met = condition->is_this_linux;
		break;
	case CONDITION_AFTER:
	case CONDITION_PARTY:
	case CONDITION_STEP:
	case CONDITION_STEPS_ANYWHERE:
		return true;
	}
	return met != condition->negated;
}
