/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The command line. The front end and the engine both parse it with this, so the
 * front end can pass its flags on. Every value has been checked against the
 * tables in flags.c before a command sees it.
 */
#ifndef CQFUZZ_COMMAND_OPTIONS_H
#define CQFUZZ_COMMAND_OPTIONS_H

#include "base/text.h"
#include "program/header.h"

enum command {
	COMMAND_REVIEW,
	COMMAND_FUZZ,
	COMMAND_RUN,
	COMMAND_SHRINK,
	COMMAND_EXPLAIN,
	COMMAND_EXPORT,
	COMMAND_CONFIRM,
	COMMAND_SWEEP,
	COMMAND_EXPLORE,
	COMMAND_GENERATE,
	COMMAND_LIST,
	COMMAND_BUILD,
	NR_COMMANDS,
	COMMAND_NONE = NR_COMMANDS,
};

enum sanitizer {
	SANITIZER_ADDRESS,
	SANITIZER_THREAD,
	NR_SANITIZERS,
	SANITIZER_ANY = NR_SANITIZERS,
};

struct option_number {
	bool given;
	uint32_t value;
};

/* A flag that was not given is NULL, 0 or false. Strings point into argv. */
struct options {
	enum command command;
	/* These are files or targets, and the command takes that many. */
	const char **operands;
	unsigned int nr_operands;
	/* This has each flag that was given, as "--NAME" or "--NAME=VALUE". */
	struct strings flag_words;

	const char *linux_tree;
	/* The operands of review are among its patches too. */
	struct strings patches, modules;
	const char *commits;
	enum sanitizer sanitizer;
	/* The front end fills in the default for --linux. */
	const char *known;
	const char *out;
	const char *html;
	double time;
	double search;
	struct option_number seed;
	struct option_number jobs;
	struct option_number step;
	struct option_number count;
	struct option_number preemptions;
	bool threads;
	bool keep_going;
	bool no_corpus;
	bool no_shrink;
	bool gdb;
	bool trace;
	bool calls;
	bool evidence;
	bool results;
	bool show_known;
	bool lenient;
	bool coverage;
	bool json;
	bool help;
	bool version;
};

/* Exits with a message on bad usage. Of a repeated flag, the last counts. */
void options_parse(int argc, char **argv, struct options *options);

const char *command_name(enum command command);
const char *sanitizer_name(enum sanitizer sanitizer);
/* Returns SANITIZER_ANY if there is none of that name. */
enum sanitizer sanitizer_by_name(const char *name);

#endif
