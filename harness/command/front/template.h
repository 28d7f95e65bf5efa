/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The C files of export/user/ and export/kernel/ are libraries, of which a
 * reproducer gets only what it uses. A piece of such a file is what stands between
 * two blank lines at the top level. A piece that is not static, a macro or a type
 * comes with any other of its file, and so does one with module_init() or the like.
 */
#ifndef CQFUZZ_COMMAND_FRONT_TEMPLATE_H
#define CQFUZZ_COMMAND_FRONT_TEMPLATE_H

#include "base/json.h"

struct template_piece {
	const char *text;
	/* This is its index among the library's files. */
	unsigned int file;
	bool is_used, comes_along;
};

struct template
{
	struct strings files;
	struct template_piece *pieces;
	unsigned int nr_pieces;
	/* This maps each name that is defined to the index of its piece. */
	json_t *names;
};

/* Reads export/@folder, with @provider's header in place of rxe.h. */
void template_open(struct template *template, const char *folder,
		   const char *provider);

/* Returns the piece that defines @name, or NULL. */
const char *template_find(const struct template *template, const char *name);

/* Writes the includes and the pieces that @code needs, and then @code. */
void template_write(FILE *out, struct template *template, const char *code);

#endif
