// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/finding_list.h"

#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "check/blocks.h"
#include "check/endless_loop.h"
#include "check/fault_plan.h"
#include "check/signature.h"
#include "sim/control.h"

extern const struct fault_warning *const __start_cqfuzz_fault_warnings[]
	__attribute__((weak));
extern const struct fault_warning *const __stop_cqfuzz_fault_warnings[]
	__attribute__((weak));

struct finding_list run_findings;

static bool (*known_filter)(const struct finding *finding);

static struct {
	struct anchor unit;
	unsigned int count;
} excused_warnings[NR_ACTORS + 1];
static bool any_warning_excused;

void findings_reset(bool (*is_known)(const struct finding *finding))
{
	known_filter = is_known;
	run_findings.count = 0;
	endless_loop_reset();
	if (any_warning_excused)
		memset(excused_warnings, 0, sizeof(excused_warnings));
	any_warning_excused = false;
}

struct finding *finding_begin(const char *kind, uintptr_t address,
			      const char *fmt, ...)
{
	const struct heap_block *block = heap_block_at(address);
	struct finding *finding;
	va_list args;

	/*
	 * If known findings have filled the list, the newest of them makes way.
	 */
	if (run_findings.count == RUN_MAX_FINDINGS)
		run_findings.count--;
	finding = &run_findings.items[run_findings.count];

	finding->kind = kind;
	va_start(args, fmt);
	vsnprintf(finding->message, sizeof(finding->message), fmt, args);
	va_end(args);
	finding->address = address;
	finding->block = block ? block->start : 0;
	finding->block_size = block ? block->size : 0;
	finding->block_name[0] = '\0';
	if (block && block->prefix)
		snprintf(finding->block_name, sizeof(finding->block_name),
			 "%s%u", block->prefix, block->index);
	finding->nr_parties = 0;
	finding->is_survivable = false;
	return finding;
}

void finding_add_party(struct finding *finding, const struct moment *when,
		       const char *fmt, ...)
{
	struct finding_party *party = &finding->parties[finding->nr_parties];
	va_list args;

	if (finding->nr_parties == FINDING_MAX_PARTIES)
		return;
	finding->nr_parties++;
	party->when = *when;
	party->access = ACCESS_UNKNOWN;
	va_start(args, fmt);
	vsnprintf(party->role, sizeof(party->role), fmt, args);
	va_end(args);
}

void finding_add_access(struct finding *finding, const struct moment *when,
			const char *prefix, enum access_type type)
{
	finding_add_party(finding, when, "%s%s by", prefix, access_name(type));
	finding->parties[finding->nr_parties - 1].access = type;
}

static bool is_repeat(const struct finding *finding)
{
	for (const struct finding *earlier = run_findings.items;
	     earlier < finding; earlier++)
		if (!strcmp(earlier->signature, finding->signature))
			return true;
	return false;
}

bool finding_submit(struct finding *finding, enum signed_by signers)
{
	const struct heap_block *block = heap_block_at(finding->address);
	/* A leak has no party so far, so its allocation will name it. */
	unsigned int nr_signers = finding->nr_parties ?: 1;

	if (block)
		finding_add_party(finding, block->allocated_at, "allocated by");
	if (signers != SIGNED_BY_ALL && nr_signers > signers + 1)
		nr_signers = signers + 1;
	signature_make(finding, nr_signers, signers == SIGNED_BY_ALL);

	finding->known = known_filter(finding);
	if (!finding->known || !is_repeat(finding))
		run_findings.count++;
	return finding->known;
}

static void add_running_actor(struct finding *finding)
{
	struct moment now;

	if (!sim_in_actor())
		return;
	moment_capture(&now);
	finding_add_party(finding, &now, "noticed by");
}

static struct finding *begin_with(const char *kind, const volatile void *object,
				  const char *role, const struct moment *other,
				  const char *fmt, va_list args)
{
	struct finding *finding;
	char message[sizeof(finding->message)];

	vsnprintf(message, sizeof(message), fmt, args);
	finding = finding_begin(kind, (uintptr_t)object, "%s", message);
	add_running_actor(finding);
	if (other)
		finding_add_party(finding, other, "%s", role);
	return finding;
}

void check_fail_with(const char *kind, const volatile void *object,
		     const char *role, const struct moment *other,
		     const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	finding_submit(begin_with(kind, object, role, other, fmt, args),
		       SIGNED_BY_FIRST_TWO);
	va_end(args);
	sim_abandon();
}

void finding_report(struct finding *finding, enum signed_by signers)
{
	finding->is_survivable = true;
	if (!finding_submit(finding, signers))
		sim_abandon();
}

void check_report_with(const char *kind, const volatile void *object,
		       const char *role, const struct moment *other,
		       const char *fmt, ...)
{
	struct finding *finding;
	va_list args;

	va_start(args, fmt);
	finding = begin_with(kind, object, role, other, fmt, args);
	va_end(args);
	finding_report(finding, SIGNED_BY_FIRST_TWO);
}

void check_excuse_warnings(unsigned int count)
{
	excused_warnings[sim_self()].unit = sim_anchor();
	excused_warnings[sim_self()].count = count;
	any_warning_excused = true;
}

static bool answers_a_fault(const char *text)
{
	for (const struct fault_warning *const *each =
		     __start_cqfuzz_fault_warnings;
	     each != __stop_cqfuzz_fault_warnings; each++)
		if (!fnmatch((*each)->text, text, FNM_EXTMATCH) &&
		    (!(*each)->sites || faults_struck_at((*each)->sites)))
			return true;
	return false;
}

void check_warn(const char *file, int line, const char *text)
{
	typeof(*excused_warnings) *excused = &excused_warnings[sim_self()];
	struct finding *finding;

	if (excused->count && excused->unit.unit == sim_anchor().unit &&
	    answers_a_fault(text ?: "")) {
		excused->count--;
		trace_note(NULL, "warns, as the injected fault allows");
		return;
	}
	finding = finding_begin("warning", 0, "WARN at %s:%d%s%s", file, line,
				text && *text ? ": " : "", text ?: "");
	add_running_actor(finding);
	finding_report(finding, SIGNED_BY_FIRST);
}
