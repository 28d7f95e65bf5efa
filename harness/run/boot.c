// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "run/boot.h"

#include <string.h>

#include "base/random.h"
#include "check/fault_plan.h"
#include "check/finding_list.h"
#include "check/heap_snapshot.h"
#include "kernel/boot.h"
#include "sim/snapshot.h"

/* simdev's options make 256 kinds of device, and each takes a quarter of a megabyte. */
#define MAX_KEPT 264
#define MAX_KEPT_BYTES (128UL << 20)

struct snapshot {
	/* What it is the end of. A load does not depend on the device. */
	struct snapshot_key {
		uint64_t selection;
		enum world_phase phase;
		unsigned int cpus;
		int device[PROGRAM_MAX_DEVICE_OPTIONS];
	} key;
	uint64_t key_hash;
	unsigned long last_used;
	struct sim_snapshot sim;
	struct heap_snapshot heap;
	/* The visits to fault sites on the way here. */
	struct saved_memory visits;
};

static struct snapshot kept[MAX_KEPT];
static unsigned int nr_kept;
/* The end of a phase that is no use to other runs, as a fault struck in it. */
static struct snapshot passing;
static unsigned long nr_uses;

static struct {
	const struct program *program;
	enum world_phase first, last;
} next;

static bool is_used(const char *subsystem)
{
	return program_uses(next.program, subsystem);
}

static struct snapshot_key key_of(const struct program *program,
				  enum world_phase phase)
{
	struct snapshot_key key = {
		kernel_select(is_used), phase, program_cpus(program), { 0 }
	};

	if (phase == PHASE_PROBE)
		memcpy(key.device, program->device,
		       vocabulary()->nr_device_options * sizeof(*key.device));
	return key;
}

static uint64_t hash_of(const struct snapshot_key *key)
{
	uint64_t hash = random_mix(key->selection) + key->phase * 8UL +
			key->cpus;

	for (unsigned int i = 0; i < vocabulary()->nr_device_options; i++)
		hash = hash * 31 + key->device[i];
	return hash;
}

static struct snapshot *find(const struct snapshot_key *key)
{
	const uint64_t hash = hash_of(key);

	for (struct snapshot *each = kept; each < kept + nr_kept; each++)
		if (each->key_hash == hash &&
		    !memcmp(&each->key, key, sizeof(*key)))
			return each;
	return NULL;
}

/* Returns an unused slot, or else the snapshot that was used longest ago. */
static struct snapshot *spare_slot(void)
{
	struct snapshot *oldest = kept;

	if (nr_kept < MAX_KEPT && memory_saved_in_all() < MAX_KEPT_BYTES)
		return &kept[nr_kept++];
	for (struct snapshot *each = kept; each < kept + nr_kept; each++)
		if (each->last_used < oldest->last_used)
			oldest = each;
	return oldest;
}

static const struct snapshot *find_usable(const struct program *program,
					  enum world_phase phase)
{
	const struct snapshot_key key = key_of(program, phase);
	struct snapshot *snapshot = find(&key);

	if (!snapshot ||
	    !faults_skip(snapshot->visits.copy,
			 snapshot->visits.size / sizeof(struct fault_visit)))
		return NULL;
	snapshot->last_used = ++nr_uses;
	return snapshot;
}

static const struct snapshot *take_snapshot(const struct program *program,
					    enum world_phase phase, bool keep)
{
	const struct snapshot_key key = key_of(program, phase);
	struct snapshot *snapshot = keep ? find(&key) ?: spare_slot() :
					   &passing;
	unsigned int count;
	const struct fault_visit *visits = faults_visits(&count);

	snapshot->key = key;
	snapshot->key_hash = hash_of(&key);
	snapshot->last_used = ++nr_uses;
	sim_take_snapshot(&snapshot->sim);
	if (keep)
		heap_share_moments();
	heap_take_snapshot(&snapshot->heap);
	memory_save(&snapshot->visits, (void *)visits, count * sizeof(*visits));
	return snapshot;
}

static void start_world(void)
{
	world_run(next.program, next.first, next.last);
}

static enum sim_outcome run_from(const struct snapshot *snapshot,
				 enum world_phase last,
				 struct sim_config config)
{
	next.first = snapshot ? snapshot->key.phase + 1 : PHASE_LOAD;
	next.last = last;
	if (snapshot)
		heap_restore(&snapshot->heap);
	else
		heap_reset();
	config.snapshot = snapshot ? &snapshot->sim : NULL;
	/* A boot is worth reading about only if something went wrong in it. */
	config.continues_trace = faults_struck() || run_findings.count;
	return sim_run(&config, start_world);
}

enum sim_outcome boot_and_run(const struct program *program,
			      const struct sim_config *config)
{
	static const struct schedule default_schedule;
	static int has_users_initcall = -1;
	const struct snapshot *snapshot;
	struct sim_config boot = *config;

	next.program = program;
	if (has_users_initcall < 0)
		has_users_initcall = kernel_has_users_initcall();
	/* What a user's module starts as it loads has to race with the tasks. */
	if (has_users_initcall)
		return run_from(NULL, PHASE_TASKS, *config);

	boot.schedule = &default_schedule;
	/* A later run with stacks may start from these snapshots. */
	boot.without_stacks = false;
	snapshot = find_usable(program, PHASE_PROBE);
	if (!snapshot) {
		faults_record_visits(true);
		snapshot = find_usable(program, PHASE_LOAD);
	}
	for (enum world_phase phase = snapshot ? snapshot->key.phase + 1 :
						 PHASE_LOAD;
	     phase < PHASE_TASKS; phase++) {
		const enum sim_outcome outcome = run_from(snapshot, phase,
							  boot);

		if (outcome != SIM_AT_REST)
			return outcome;
		snapshot = take_snapshot(program, phase,
					 !faults_struck() &&
						 !run_findings.count);
	}
	faults_record_visits(config->record);
	return run_from(snapshot, PHASE_TASKS, *config);
}
