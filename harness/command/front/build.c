// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Make cannot take spaces in a path, so each build has a stage: a folder of
 * links to the sources, in which every path is short and relative. That also
 * gives the debug information the same file names in all builds.
 */
#include "command/front/build.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/front/folder.h"
#include "program/build_info.h"
#include "command/front/make.h"
#include "command/front/places.h"
#include "command/front/process.h"
#include "base/writer.h"

#define PATCHED_STAGES_KEPT 16
#define STAMP "obj/objects.stamp"
/* In a patched stage: the date of the plain stage's stamp when it was copied. */
#define ORIGIN "origin"

static void add_link(const char *stage, const char *name, const char *target)
{
	if (symlink(target, format("%s/%s", stage, name)) && errno != EEXIST)
		die_errno("cannot make a link in %s", stage);
}

static void link_sources(const struct code *code, const char *stage)
{
	if (!make_folders(stage))
		die_errno("cannot make %s", stage);
	for (const char *const *part = source_parts; *part; part++) {
		const char *link = format("%s/%s", stage, *part);

		/* The checkout has moved, with this cache in it. */
		if (!exists(link))
			unlink(link);
		add_link(stage, *part,
			 format("%s/%s", sources_folder(), *part));
	}
	if (!code->tree)
		return;
	if (!make_folders(format("%s/headers", code->home)))
		die_errno("cannot write to %s", code->home);
	add_link(stage, "tree", code->tree);
	add_link(stage, "headers", format("%s/headers", code->home));
	add_link(stage, "linux", "obj/linux");
}

static bool same_date(const char *one, const char *other)
{
	struct stat a, b;

	return !stat(one, &a) && !stat(other, &b) &&
	       a.st_mtim.tv_sec == b.st_mtim.tv_sec &&
	       a.st_mtim.tv_nsec == b.st_mtim.tv_nsec;
}

/* The patches may have been applied before the plain objects were built. */
static void touch_patched_files(const struct code *code, const char *stage)
{
	for (unsigned int i = 0; i < code->series.files.count; i++) {
		const char *file = code->series.files.items[i];

		utimensat(AT_FDCWD, format("%s/%s", stage, file), NULL, 0);
		utimensat(AT_FDCWD, format("%s/overlay/%s", stage, file), NULL,
			  0);
	}
}

static void replace_stage(const struct code *code, const char *plain,
			  const char *fresh, const char *stage)
{
	process_must(STRINGS("cp", "-a", "--reflink=auto",
			     format("%s/obj", plain), fresh));
	touch_patched_files(code, fresh);
	link_sources(code, fresh);
	remove_tree(stage);
	if (rename(fresh, stage))
		die_errno("cannot make %s", stage);
}

/*
 * A patched stage starts with a copy of the plain one's objects, and starts
 * again whenever those change.
 */
static void prepare_patched(const struct make_job *plain, const char *stage)
{
	const struct code *code = plain->code;
	const char *fresh = format("%s/fresh", code->home);
	const char *stamp = format("%s/" STAMP, plain->stage);
	const char *origin = format("%s/" ORIGIN, stage);
	bool is_new = !exists(origin);
	bool plain_builds;

	/* Say that a patch does not apply before spending time on a build. */
	remove_tree(fresh);
	if (is_new)
		series_apply(&code->series, code->tree, fresh);
	plain_builds = make_try_objects(plain);
	if (plain_builds && same_date(origin, stamp))
		return;
	if (!is_new)
		series_apply(&code->series, code->tree, fresh);
	if (!make_folders(format("%s/obj", plain->stage)))
		die_errno("cannot write to %s", plain->stage);
	replace_stage(code, plain->stage, fresh, stage);
	if (plain_builds)
		process_must(STRINGS("touch", "-r", stamp, origin));
}

static const char *patched_stage(const struct make_job *plain)
{
	const struct series *series = &plain->code->series;
	const char *parent = format("%s/patched", plain->code->home);
	const char *key = basename(plain->stage);
	const char *stage;

	for (unsigned int i = 0; i < series->count; i++)
		key = format("%s %s %s", key, series->patches[i].sha,
			     series->patches[i].is_module ?
				     basename(series->patches[i].path) :
				     "");
	stage = format("%s/%s", parent, short_hash(key));
	if (!make_folders(parent))
		die_errno("cannot make %s", parent);
	prepare_patched(plain, stage);
	folder_hold(stage);
	folder_prune(parent, PATCHED_STAGES_KEPT);
	return stage;
}

static const char *link_binaries(const struct make_job *job,
				 const char *const *names)
{
	const char *folder = format("%s/%s", scratch_folder(),
				    sanitizer_name(job->sanitizer));

	if (!make_folders(folder))
		die_errno("cannot make %s", folder);
	for (; *names; names++) {
		const char *built = format("%s/obj/%s", job->stage, *names);
		const char *own = format("%s/%s", folder, *names);

		unlink(own);
		if (link(built, own))
			process_must(STRINGS("cp", built, own));
	}
	return folder;
}

static struct strings environment_for(const struct make_job *job)
{
	static char text[8192];
	struct writer out = { .text = text, .size = sizeof(text) };
	struct program_header header = job->code->header;
	struct strings environment = { 0 };
	const char *symbolizer = format("external_symbolizer_path=\"%s\"",
					symbolizer_path());

	snprintf(header.sanitizer, sizeof(header.sanitizer), "%s",
		 sanitizer_name(job->sanitizer));
	program_header_write(&out, &header);
	writer_finish(&out);
	/* The user's own sanitizer settings would change what is found. */
	strings_add_all(&environment,
			STRINGS(format(BUILD_INFO_HEADER "=%s", text),
				format(BUILD_INFO_ROOT "=%s", job->stage),
				format("ASAN_OPTIONS=%s", symbolizer),
				format("TSAN_OPTIONS=%s", symbolizer),
				"UBSAN_OPTIONS", "LSAN_OPTIONS",
				"ASAN_SYMBOLIZER_PATH", "DEBUGINFOD_URLS"));
	return environment;
}

void build_make(struct build *build, const struct code *code,
		enum sanitizer sanitizer, const char *const *names)
{
	struct make_job job = {
		.code = code,
		.sanitizer = sanitizer,
		.stage = format("%s/%s%s%s-%.8s", code->home,
				sanitizer_name(sanitizer),
				code->coverage ? "-coverage" : "",
				code->threads ? "-threads" : "",
				short_hash(clang_command())),
		.lock = folder_lock(code->home,
				    "waiting for another build of this code"),
	};

	link_sources(code, job.stage);
	if (code->series.count) {
		job.stage = patched_stage(&job);
		job.patched = true;
	}
	make_binaries(&job, names);
	if (job.patched && same_date(format("%s/" ORIGIN, job.stage),
				     format("%s/" STAMP, job.stage)))
		say("warning: the patches change no file that the %s build compiles",
		    sanitizer_name(sanitizer));
	build->root = job.stage;
	build->binaries = link_binaries(&job, names);
	build->environment = environment_for(&job);
	close(job.lock);
}

struct strings build_names(const struct strings *targets)
{
	struct strings names = { 0 };

	for (unsigned int i = 0; i < targets->count; i++)
		strings_add(&names, format("fuzz-%s", targets->items[i]));
	return names;
}
