/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * An export is the folder that `cqfuzz export` writes and `cqfuzz confirm` runs.
 * It is made from plans, which the engine draws up (report/plan.h).
 */
#ifndef CQFUZZ_COMMAND_FRONT_EXPORT_H
#define CQFUZZ_COMMAND_FRONT_EXPORT_H

#include "base/json.h"
#include "command/front/code.h"

/* So many attempts vary a reproducer's delays. One more may run on a single CPU. */
#define EXPORT_VARIED_ATTEMPTS 4

struct export
{
	const struct options *options;
	/* The export is for this code. */
	struct code code;
	/* The plans are of this, which lacks the last patches if they hide the finding. */
	struct code planned;
	json_t *plans;
	const char *out;
	/* These sentences say what the reproducer lacks, and where it only differs. */
	struct strings needs, differences;
	struct strings files;
};

static inline json_t *export_plan(const struct export *export)
{
	return json_array_get(export->plans, 0);
}

/* Returns what a place is to export/delay.h: "delay", "pause" or "fault". */
static inline const char *export_place_word(const json_t *place)
{
	const char *type = text_of(place, "type");

	if (!strcmp(type, "wide"))
		return "pause";
	return strcmp(type, "fault") ? "delay" : "fault";
}

/*
 * Returns whether the plan has delays, and only in the background. They can then be tried
 * on one CPU too, where work waits for its task to sleep as it does in the simulator.
 */
bool export_can_share_cpu(const json_t *plan);

/* export.c: gets the plans and writes the folder. It exits on an error. */
void export_make(struct export *export, const struct options *options);
/* Returns a new file of the folder, which export_close_file() closes. */
FILE *export_open_file(struct export *export, const char *name);
void export_close_file(FILE *file);
/* Returns the finding's signature, or the one that the file was saved with. */
const char *export_signature(const struct export *export);
/* Returns the name of the file in export/kconfig/ that suits the finding. */
const char *export_detector(const struct export *export);
/* Returns the kind of finding that a real kernel would report. */
const char *export_kind(const struct export *export);
/* Returns the name of the script in export/consumers/ that it needs, or NULL. */
const char *export_consumer(const struct export *export);
void export_print_limits(FILE *out, const struct export *export);
/* Returns a new object with what both commands print for --json. */
json_t *export_json(const struct export *export);

/*
 * reproducer.c: writes repro.c, and repro_module.c if there are kernel operations.
 * Each step of the plans gets a "number". A plan that the reproducer does not follow
 * in full gets "is_inexact".
 */
void export_write_reproducer(struct export *export);

/* delay_patch.c: writes delays.patch, if the plan has places. */
void export_write_delays(struct export *export);

/* results.c: compares the steps in a console's @log with the plans. */
enum exit_code results_compare(const struct export *export, const char *log,
			       json_t *answer);

#endif
