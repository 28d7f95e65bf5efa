/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The parser turns text into a program; docs/format.md has the grammar. What it
 * returns is always valid, and what it refuses gets a line and a cause.
 */
#ifndef CQFUZZ_PROGRAM_PARSE_H
#define CQFUZZ_PROGRAM_PARSE_H

#include "program/file.h"
#include "program/header.h"
#include "program/program.h"

#define SOURCE_MAX_COMMENTS 256

/* A comment points into the text, without its "#", outer blanks or a NUL. */
struct source_comment {
	unsigned int line;
	const char *text;
	size_t length;
};

/* Messages use this to point into the text. Lines count from 1. */
struct program_source {
	struct program_header header;
	unsigned int op_lines[PROGRAM_MAX_OPS];
	unsigned int fault_lines[PROGRAM_MAX_FAULTS];
	unsigned int switch_lines[SIM_MAX_SWITCHES];
	/*
	 * Only the first comments are kept, and the header is not among them.
	 */
	unsigned int nr_comments;
	struct source_comment comments[SOURCE_MAX_COMMENTS];
};

/* @text needs no NUL. @source and @error may be NULL. */
bool program_parse(const char *text, size_t size, struct program *program,
		   struct program_source *source, struct program_error *error);

/*
 * Reads any bytes as a valid program, perhaps an empty one, by dropping each
 * line that is wrong and whatever depends on it. Returns how many were dropped.
 * What program_parse() accepts is read the same. @source may be NULL.
 */
unsigned int program_parse_lenient(const char *text, size_t size,
				   struct program *program,
				   struct program_source *source);

#endif
