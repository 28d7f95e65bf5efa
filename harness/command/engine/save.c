// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/engine/save.h"

#include "base/files.h"
#include "command/engine/build.h"
#include "command/engine/session.h"
#include "program/print.h"

#define EXTENSION ".prog"

bool save_name(char name[PATH_MAX], const char *original, const char *folder,
	       const char *suffix)
{
	const char *stem = original;
	size_t length;

	if (!strcmp(original, "-") || !strncmp(original, "/dev/", 5))
		stem = "stdin";
	if (folder)
		stem = basename(stem);
	length = strlen(stem);
	if (length > strlen(EXTENSION) &&
	    !strcmp(stem + length - strlen(EXTENSION), EXTENSION))
		length -= strlen(EXTENSION);

	if (snprintf(name, PATH_MAX, "%s%s%.*s.%s" EXTENSION,
		     folder ? folder : "", folder ? "/" : "", (int)length, stem,
		     suffix) >= PATH_MAX) {
		say("%s: the name is too long", original);
		return false;
	}
	if (!folder || make_folders(folder))
		return true;
	say("cannot make %s: %m", folder);
	return false;
}

bool save_program(char name[PATH_MAX], enum save_mode mode,
		  const struct program *program,
		  const struct program_header *header)
{
	static char text[PROGRAM_MAX_BYTES];
	size_t size = program_print(program, header, text, sizeof(text));
	struct program_error error;
	char wanted[PATH_MAX];
	bool saved;

	snprintf(wanted, sizeof(wanted), "%s", name);
	saved = mode == SAVE_REPLACE ?
			program_file_replace(wanted, text, size, &error) :
			program_file_save(wanted, text, size, name, &error);
	if (saved)
		return true;

	program_error_print(stderr, wanted, &error);
	if (header)
		fprintf(stderr, "So that it is not lost, here it is:\n%s",
			text);
	return false;
}

void save_variant(struct report report, const char *folder, const char *suffix)
{
	struct program_header header;
	char name[PATH_MAX];

	build_header(&header, &report);
	if (save_name(name, report.path, folder, suffix) &&
	    save_program(name, SAVE_KEEP_OTHERS, report.program, &header))
		report.path = name;
	session_print_finding(&report);
}
