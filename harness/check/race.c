// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/race.h"

#ifdef CQFUZZ_TSAN

#include <string.h>

#include <sanitizer/tsan_interface.h>

#include "check/blocks.h"
#include "check/finding_list.h"
#include "sim/sched.h"
#include "base/raw.h"

/*
 * For a larger range, the runtime clears shadow memory with a slow system call.
 */
#define FORGET_CHUNK (32UL << 10)
#define WRITE_SLOTS 4096U
#define RACED_SLOTS 256U
#define RACES_PER_WORD 3
#define MAX_LOGGED (1U << 22)

/* The runtime has no public call for either of these. */
struct tsan_report;
bool tsan_on_report(struct tsan_report *report, bool suppressed) __asm__(
	"_ZN6__tsan8OnReportEPKNS_10ReportDescEb");
void tsan_reset_range(
	void *fiber, uintptr_t pc, uintptr_t start,
	size_t size) __asm__("_ZN6__tsan16MemoryResetRangeEPNS_11ThreadStateEmmm");
void __tsan_write_range(uintptr_t start, size_t size);

/*
 * ThreadSanitizer keeps the stack of an earlier access, but not its time. A
 * diagram needs the time, so a traced run logs every access.
 */
struct logged_access {
	uintptr_t start;
	uint32_t size;
	bool write;
	uint8_t cpu;
	unsigned int step;
	struct anchor at;
};

_Thread_local bool race_has_work, race_allowed;

static struct logged_access *history;
static unsigned int nr_logged;
static bool logging;

/* Any run keeps the step of recent writes, for the known list's conditions. */
static struct {
	uint32_t address, step;
	enum actor actor;
} last_writes[WRITE_SLOTS];

/* These words of the heap have raced so many times in this run. */
static struct {
	uint32_t word, count;
} raced[RACED_SLOTS];

/*
 * This holds the earlier access of a race that is noted but not yet reported.
 */
static _Thread_local struct {
	bool noted;
	/* The race was known, and the run has gone on since @passed_at. */
	bool passed;
	unsigned int passed_at;
	uintptr_t address;
	enum access_type type;
	struct moment when;
} earlier;

static _Thread_local const struct call_stack *free_asker;

void race_reset_thread(void)
{
	race_has_work = race_allowed = false;
	earlier.noted = earlier.passed = false;
}

void race_reset(bool tracing)
{
	if (tracing && !history)
		history = raw_reserve(MAX_LOGGED * sizeof(*history));
	memset(raced, 0, sizeof(raced));
	nr_logged = 0;
	logging = tracing;
	race_reset_thread();
	race_has_work = tracing;
}

void race_forget(uintptr_t start, size_t size)
{
	for (size_t done = 0; done < size; done += FORGET_CHUNK)
		tsan_reset_range(__tsan_get_current_fiber(), 0, start + done,
				 size - done < FORGET_CHUNK ? size - done :
							      FORGET_CHUNK);
}

static enum actor actor_of(struct tsan_report *report, int tid)
{
	int nr_threads, unused_count, unused, thread;
	const char *name;
	uint64_t os_id;
	/* The runtime writes one frame even if it is given room for none. */
	void *frame;

	__tsan_get_report_data(report, &name, &unused_count, &unused, &unused,
			       &unused, &unused, &nr_threads, &unused, &frame,
			       1);
	for (int i = 0; i < nr_threads; i++) {
		__tsan_get_report_thread(report, i, &thread, &os_id, &unused,
					 &name, &unused, &frame, 1);
		for (enum actor actor = 0;
		     thread == tid && name && actor < NR_ACTORS; actor++)
			if (!strcmp(name, sim_actor_name(actor)))
				return actor;
	}
	return ACTOR_INIT;
}

/*
 * A patched build counts which lines run. ThreadSanitizer leaves those counters
 * alone, except where the optimiser has merged the stores to two of them.
 */
static bool is_line_counter(const char *address)
{
	extern const char __start___llvm_prf_cnts[] __attribute__((weak));
	extern const char __stop___llvm_prf_cnts[] __attribute__((weak));

	return address >= __start___llvm_prf_cnts &&
	       address < __stop___llvm_prf_cnts;
}

/*
 * Returning true keeps the runtime from printing the report. The runtime holds its
 * locks here, for which the owner of the real threads' big lock may be waiting. So this
 * must call nothing that takes the big lock, as the functions of sim/sched.c do.
 */
bool tsan_on_report(struct tsan_report *report, bool suppressed)
{
	void *trace[STACK_MAX_FRAMES] = { 0 }, *address;
	struct call_stack *stack = &earlier.when.stack;
	int tid, size, write, atomic, nr_accesses, unused;
	const char *type;

	__tsan_get_report_data(report, &type, &unused, &unused, &nr_accesses,
			       &unused, &unused, &unused, &unused, &address, 1);
	if (!sim_in_run() || strcmp(type, "data-race") != 0 || nr_accesses < 2)
		return suppressed;
	if (earlier.noted)
		return true;

	__tsan_get_report_mop(report, 1, &tid, &address, &size, &write, &atomic,
			      trace, STACK_MAX_FRAMES);
	if (is_line_counter(address))
		return true;
	earlier.noted = true;
	earlier.address = (uintptr_t)address;
	earlier.type = write ? ACCESS_WRITE : ACCESS_READ;
	earlier.when = (struct moment){ .at.actor = actor_of(report, tid) };
	for (; stack->depth < STACK_MAX_FRAMES && trace[stack->depth];
	     stack->depth++)
		stack->pcs[stack->depth] = (uintptr_t)trace[stack->depth] - 1;
	race_has_work = true;
	return true;
}

/*
 * For each race on the heap, the runtime would read the process's memory map in
 * search of a global's name, which takes longer than the rest of a run.
 */
struct tsan_location;
struct tsan_location *real_name_global(uintptr_t address) __asm__(
	"__real__ZN6__tsan13SymbolizeDataEm");
struct tsan_location *
name_global(uintptr_t address) __asm__("__wrap__ZN6__tsan13SymbolizeDataEm");

struct tsan_location *name_global(uintptr_t address)
{
	return sim_in_run() ? NULL : real_name_global(address);
}

void race_note_write(uintptr_t address)
{
	last_writes[address / 4 % WRITE_SLOTS] =
		(typeof(*last_writes)){ address, sim.steps, sim_self() };
}

static void date_earlier_access(void)
{
	const typeof(*last_writes) *write =
		&last_writes[earlier.address / 4 % WRITE_SLOTS];

	earlier.when.cpu = sim_cpu_of(earlier.when.at.actor);
	if (earlier.type == ACCESS_WRITE &&
	    write->actor == earlier.when.at.actor &&
	    write->address == (uint32_t)earlier.address)
		earlier.when.step = write->step;
	for (unsigned int i = nr_logged; i--;) {
		const struct logged_access *access = &history[i];

		if (access->at.actor == earlier.when.at.actor &&
		    access->write == (earlier.type == ACCESS_WRITE) &&
		    earlier.address - access->start < access->size) {
			earlier.when.at = access->at;
			earlier.when.cpu = access->cpu;
			earlier.when.step = access->step;
			return;
		}
	}
}

/* A flag may race for each packet, and a report takes as long as a short run. */
static bool has_raced_enough(uintptr_t address)
{
	const uint32_t word = address / 8;
	typeof(*raced) *slot = &raced[word % RACED_SLOTS];

	if (slot->word != word)
		*slot = (typeof(*slot)){ word, 0 };
	return ++slot->count >= RACES_PER_WORD;
}

static void raise_race(enum access_type type)
{
	const struct heap_block *block = heap_block_at(earlier.address);
	const char *now_does = access_name(type),
		   *did = access_name(earlier.type);
	struct finding *finding;
	struct moment now;

	if (earlier.noted)
		date_earlier_access();
	earlier.noted = false;
	/* The runtime marks a word that has raced, never to check it again. */
	if (!block || !has_raced_enough(earlier.address))
		race_forget(earlier.address & ~7UL, 8);

	if (block)
		finding = finding_begin(
			"data-race", earlier.address,
			"nothing orders this %s after an earlier %s, at offset %zu of a block of %zu bytes",
			now_does, did, earlier.address - block->start,
			block->size);
	else
		finding = finding_begin(
			"data-race", earlier.address,
			"nothing orders this %s after an earlier %s", now_does,
			did);
	moment_capture(&now);
	if (type == ACCESS_FREE && free_asker)
		now.stack = *free_asker;
	finding_add_access(finding, &now, "", type);
	finding_add_access(finding, &earlier.when, "earlier ", earlier.type);
	finding_report(finding, SIGNED_BY_ALL);
	earlier.passed = true;
	earlier.passed_at = sim.steps;
}

/*
 * After a known race, the runtime has forgotten the earlier access. Until the
 * next scheduling point nothing can have ordered it, so another access to the
 * same memory is a race of its own, which the known one must not hide.
 */
static bool races_again(uintptr_t address, size_t size, enum access_type type)
{
	earlier.passed &= earlier.passed_at == sim.steps;
	return earlier.passed && earlier.address - address < size &&
	       (type != ACCESS_READ || earlier.type != ACCESS_READ);
}

void race_after_access(uintptr_t address, size_t size, enum access_type type)
{
	if (earlier.noted || races_again(address, size, type))
		raise_race(type);
	race_has_work = logging || earlier.passed;
	if (logging && nr_logged < MAX_LOGGED)
		history[nr_logged++] = (struct logged_access){
			.start = address,
			.size = size,
			.write = type != ACCESS_READ,
			.cpu = sim_cpu(),
			.step = sim_steps(),
			.at = sim_anchor(),
		};
}

void race_free(uintptr_t start, size_t size, const struct call_stack *asker)
{
	free_asker = asker;
	__tsan_write_range(start, size);
	race_accessed((const void *)start, size, ACCESS_FREE);
}

/*
 * The search needs each race reported every time, and without the cost of
 * symbols. The harness is not under test, so its calls into libc neither race
 * nor order anything.
 */
const char *__tsan_default_options(void)
{
	return "symbolize=0:suppress_equal_stacks=0:ignore_interceptors_accesses=1:io_sync=0:detect_deadlocks=0:report_signal_unsafe=0:report_thread_leaks=0:atexit_sleep_ms=0";
}

#endif
