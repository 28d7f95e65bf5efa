// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/flags.h"

#include <limits.h>

const struct command_def command_defs[NR_COMMANDS] = {
	[COMMAND_REVIEW] = { "review", "[PATCH...]", 0, UINT_MAX,
			     "say what a patch series breaks and what it fixes",
			     "  cqfuzz review --linux ~/linux --patch series.mbox\n"
			     "  cqfuzz review --linux ~/linux --patch v2-*.patch --time 600\n"
			     "  cqfuzz review --linux ~/linux --commits origin/for-next..HEAD\n" },
	[COMMAND_FUZZ] = { "fuzz", "[TARGET...]", 0, UINT_MAX,
			   "search operations, schedules and faults for bugs",
			   "  cqfuzz fuzz\n"
			   "  cqfuzz fuzz cq --time 600 --linux ~/linux\n"
			   "  cqfuzz fuzz --linux ~/linux --patch series.mbox\n" },
	[COMMAND_RUN] = { "run", "FILE...", 1, UINT_MAX,
			  "run saved programs, or check a fix against them",
			  "  cqfuzz run race.prog\n"
			  "  cqfuzz run race.prog --patch fix.patch --search 10\n"
			  "  git bisect run cqfuzz run ~/race.prog --linux . --search 5\n" },
	[COMMAND_SHRINK] = { "shrink", "FILE", 1, 1,
			     "cut a program down to what its finding needs",
			     "  cqfuzz shrink race.prog --out small.prog\n" },
	[COMMAND_EXPLAIN] = { "explain", "FILE", 1, 1,
			      "show a finding as a CPU0 / CPU1 diagram",
			      "  cqfuzz explain race.prog\n"
			      "  cqfuzz explain race.prog --html race.html\n" },
	[COMMAND_EXPORT] = { "export", "FILE", 1, 1,
			     "write a reproducer, a patch of delays and a draft mail",
			     "  cqfuzz export race.prog --linux ~/linux --out race\n" },
	[COMMAND_CONFIRM] = { "confirm", "FILE", 1, UINT_MAX,
			      "run a finding on a real kernel in QEMU",
			      "  cqfuzz confirm race.prog --linux ~/linux\n"
			      "  cqfuzz confirm race.prog --linux ~/linux --patch fix.patch\n" },
	[COMMAND_SWEEP] = { "sweep", "FILE...", 1, UINT_MAX,
			    "fail each fault site that a program reaches",
			    "  cqfuzz sweep teardown.prog --linux ~/linux\n" },
	[COMMAND_EXPLORE] = { "explore", "FILE", 1, 1,
			      "run every schedule of a small program",
			      "  cqfuzz explore race.prog --patch fix.patch --preemptions 3\n" },
	[COMMAND_GENERATE] = { "generate", "[TARGET]", 0, 1,
			       "write random programs",
			       "  cqfuzz generate cq --seed 7\n"
			       "  cqfuzz generate --count 100 --out programs\n" },
	[COMMAND_LIST] = { "list", "", 0, 0,
			   "list targets, operations and fault sites",
			   "  cqfuzz list\n"
			   "  cqfuzz list --linux ~/linux --json\n" },
	[COMMAND_BUILD] = { "build", "[TARGET...]", 0, UINT_MAX,
			    "build plain libFuzzer binaries and print their paths",
			    "  \"$(cqfuzz build cq --sanitizer address)\" -runs=100000 corpus\n" },
};

#define REVIEW (1U << COMMAND_REVIEW)
#define FUZZ (1U << COMMAND_FUZZ)
#define RUN (1U << COMMAND_RUN)
#define SHRINK (1U << COMMAND_SHRINK)
#define EXPLAIN (1U << COMMAND_EXPLAIN)
#define EXPORT (1U << COMMAND_EXPORT)
#define CONFIRM (1U << COMMAND_CONFIRM)
#define SWEEP (1U << COMMAND_SWEEP)
#define GENERATE (1U << COMMAND_GENERATE)
#define BUILD (1U << COMMAND_BUILD)
#define EXPLORE (1U << COMMAND_EXPLORE)
#define READERS (RUN | SHRINK | EXPLAIN | EXPORT | CONFIRM | SWEEP | EXPLORE)
#define NO_COMMAND (1U << COMMAND_NONE)
#define EVERY (NO_COMMAND - 1)

#define FLAG(name, value, type, member, commands, help)            \
	{ name,	    value, type, offsetof(struct options, member), \
	  commands, help,  0,	 0 }
#define SWITCH(name, member, commands, help) \
	FLAG(name, NULL, FLAG_BOOL, member, commands, help)
#define NUMBER(member, min, max, commands, help)                         \
	{ #member,  "N",  FLAG_NUMBER, offsetof(struct options, member), \
	  commands, help, min,	       max }

const struct flag flags[] = {
	FLAG("commits", "A..B", FLAG_TEXT, commits, REVIEW,
	     "review these commits of the --linux repository"),
	FLAG("time", "SECONDS", FLAG_SECONDS, time, FUZZ | REVIEW,
	     "search this long, builds excluded (default: 60)"),
	FLAG("time", "SECONDS", FLAG_SECONDS, time, EXPLORE,
	     "give up after this long, per sanitizer (default: 60)"),
	FLAG("time", "SECONDS", FLAG_SECONDS, time, CONFIRM,
	     "end the VM after this long (default: 70 an attempt)"),
	SWITCH("results", results, CONFIRM,
	       "compare the results of single-task programs"),
	NUMBER(preemptions, 0, 1000, EXPLORE,
	       "at most this many in a schedule (default: 2)"),
	NUMBER(jobs, 1, 1024, FUZZ | REVIEW,
	       "processes at once (default: one per core)"),
	SWITCH("keep-going", keep_going, FUZZ, "do not stop at a new finding"),
	SWITCH("no-corpus", no_corpus, FUZZ,
	       "start from nothing, and keep no corpus"),
	SWITCH("no-shrink", no_shrink, FUZZ,
	       "leave findings as they were found"),
	FLAG("search", "SECONDS", FLAG_SECONDS, search, RUN,
	     "also try other schedules and fault positions"),
	SWITCH("gdb", gdb, RUN, "stop in gdb at the finding"),
	NUMBER(step, 1, UINT32_MAX, RUN, "with --gdb, stop before this step"),
	SWITCH("trace", trace, RUN, "print every step"),
	SWITCH("calls", calls, RUN, "print driver calls and results, for diff"),
	SWITCH("evidence", evidence, RUN,
	       "say what ties a finding to others of its bug"),
	SWITCH("show-known", show_known, FUZZ | REVIEW,
	       "list each known finding, with its reason"),
	FLAG("html", "FILE", FLAG_TEXT, html, EXPLAIN,
	     "also write a self-contained page"),
	NUMBER(count, 1, 1000000, GENERATE, "how many programs (default: 1)"),
	NUMBER(seed, 0, UINT32_MAX, FUZZ | REVIEW | RUN | GENERATE,
	       "the seed of the random choices"),
	FLAG("out", "DIR", FLAG_TEXT, out, FUZZ,
	     "findings and corpus go here (default: cqfuzz-out)"),
	FLAG("out", "DIR", FLAG_TEXT, out, REVIEW,
	     "findings and the answer go here (default: cqfuzz-out)"),
	FLAG("out", "DIR", FLAG_TEXT, out, RUN | SWEEP | EXPLORE,
	     "where to save the failing programs that it finds"),
	FLAG("out", "DIR", FLAG_TEXT, out, EXPORT | CONFIRM,
	     "the files go here (default: cqfuzz-out/export/NAME)"),
	FLAG("out", "DIR", FLAG_TEXT, out, GENERATE,
	     "write files here, not to standard output"),
	FLAG("out", "FILE", FLAG_TEXT, out, SHRINK,
	     "the result (default: NAME.min.prog)"),
	SWITCH("lenient", lenient, READERS,
	       "drop lines that do not parse, as fuzz targets do"),
	FLAG("known", "FILE", FLAG_TEXT, known, FUZZ | REVIEW | READERS,
	     "findings to count but not fail on"),
	FLAG("sanitizer", "NAME", FLAG_SANITIZER, sanitizer,
	     FUZZ | REVIEW | BUILD | EXPLORE,
	     "address or thread (default: both)"),
	FLAG("sanitizer", "NAME", FLAG_SANITIZER, sanitizer, READERS & ~EXPLORE,
	     "address or thread (default: the file's, or both)"),
	SWITCH("threads", threads, FUZZ | RUN | BUILD,
	       "use real threads, whose runs do not repeat"),
	SWITCH("coverage", coverage, BUILD, "count lines for llvm-cov"),
	FLAG("linux", "DIR", FLAG_TEXT, linux_tree, EVERY,
	     "test this Linux tree or tarball, not core/"),
	FLAG("patch", "FILE", FLAG_LIST, patches, EVERY,
	     "apply a diff or mail to a scratch copy; may repeat"),
	FLAG("module", "PATH", FLAG_LIST, modules, EVERY,
	     "add your own .c file, header or folder; may repeat"),
	SWITCH("json", json, EVERY, "print one JSON object on standard output"),
	SWITCH("help", help, EVERY | NO_COMMAND, "print this help"),
	SWITCH("version", version, EVERY | NO_COMMAND, "print the version"),
	{ 0 },
};

const unsigned int nr_flags = COUNT_OF(flags) - 1;
