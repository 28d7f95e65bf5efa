/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The files of the parser share this state and these helpers. Each helper
 * consumes the words that it accepts. Other modules include parse.h.
 */
#ifndef CQFUZZ_PROGRAM_PARSER_H
#define CQFUZZ_PROGRAM_PARSER_H

#include "program/names.h"
#include "program/parse.h"

struct parsed_op {
	unsigned int line;
	/*
	 * These are looked up last, since an object may be made further down.
	 */
	struct word objects[OP_MAX_ARGS];
};

struct parser {
	struct program *program;
	struct program_source *source;
	struct program_error *error;
	bool lenient;
	unsigned int nr_dropped;

	struct line line;
	uint32_t device_options_given;
	unsigned int nr_fault_lines, nr_switch_lines;

	/* These arrays are large, so only their filled parts are valid. */
	struct parsed_op ops[PROGRAM_MAX_OPS];
	/* Faults and switches name tasks, so their lines are read last. */
	struct line fault_lines[PROGRAM_MAX_FAULTS];
	struct line switch_lines[SIM_MAX_SWITCHES];
};

/*
 * A function that returns false has set the error, and has added nothing to
 * the program.
 */
#define parser_fail(parser, ...)                                   \
	(program_error_set((parser)->error, (parser)->line.number, \
			   __VA_ARGS__),                           \
	 false)

/* Says whether parsing goes on without the line that has just failed. */
static inline bool parser_recovers(struct parser *parser)
{
	parser->nr_dropped++;
	return parser->lenient;
}

/* parse_words.c */

/* shown(word).text is the word, made safe and short enough for a message. */
struct shown_word {
	char text[PROGRAM_MAX_NAME];
};

struct shown_word shown(struct word word);
bool parser_fail_unknown(struct parser *parser, const struct names *names,
			 struct word word);
bool parse_name(struct parser *parser, const struct names *names,
		struct word word, unsigned int *index);
bool parse_keyword(struct parser *parser, const char *keyword);
bool parse_equals(struct parser *parser, const char *key);
bool parse_end(struct parser *parser);
bool parse_number(struct parser *parser, const char *key, struct word word,
		  int64_t min, int64_t max, int64_t *number);
/* Reads the next word as the value of a number or a choice. */
bool parse_value(struct parser *parser, const struct arg_def *arg, int *value);
/* Sets bit @index of @given, which must have been clear. */
bool parse_once(struct parser *parser, const char *key, unsigned int index,
		uint32_t *given);

/* Cuts ":5" off "a:5", and returns the "5"; or else an empty word. */
struct word cut_unit(struct word *anchor);

/* parse_op.c; @first has been taken from the line. */
bool parse_op(struct parser *parser, struct word first);
bool resolve_objects(struct parser *parser);

/* parse_schedule.c; the keyword has been taken from the line. */
bool parse_fault(struct parser *parser);
bool parse_schedule(struct parser *parser);
bool parse_switch(struct parser *parser);

/* parse.c reads each line of the program proper. */
bool parse_statement(struct parser *parser);

/* parse_envelope.c finds those lines in a file, a mail or a page. */
bool parse_envelope(struct parser *parser, const char *text, size_t size);

#endif
