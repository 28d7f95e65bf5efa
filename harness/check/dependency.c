// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file remembers recent plain writes, and the pointers that each actor has
 * fetched since its last real acquire.
 */
#include "check/dependency.h"

#ifdef CQFUZZ_TSAN

#include <string.h>

#include "check/blocks.h"
#include "check/finding_list.h"
#include "sim/sched.h"

#define WRITE_SLOTS 512U
#define MAX_TARGETS 8U

static struct recent_write {
	uintptr_t address;
	const void *pc;
	uint64_t nr_acquires;
	unsigned int step;
	uint16_t unit;
	uint8_t actor, cpu;
} writes[WRITE_SLOTS];

static struct fetches {
	/* The rest is valid while this is the actor's last acquire. */
	uint64_t since;
	/* The actor has read through a pointer, so any address may depend on it. */
	bool followed;
	unsigned int count;
	const struct heap_block *targets[MAX_TARGETS];
} fetches[NR_ACTORS + 1];

static struct recent_write *slot_of(uintptr_t address)
{
	return &writes[address / 4 % WRITE_SLOTS];
}

static struct fetches *own_fetches(void)
{
	struct fetches *own = &fetches[sim_self()];

	return own->since && own->since == sim_last_acquire[sim_self()] ? own :
									  NULL;
}

void dependency_begin(uintptr_t pointer)
{
	struct fetches *own = &fetches[sim_self()];
	const struct heap_block *target = heap_block_at(pointer);

	if (sim_has_real_threads || !sim_in_actor())
		return;
	if (!own_fetches()) {
		own->since = sim_last_acquire[sim_self()];
		own->followed = false;
		own->count = 0;
	}
	/* Outside the heap, the bounds of the object are not known. */
	if (target && own->count < MAX_TARGETS)
		own->targets[own->count++] = target;
	else
		own->followed = true;
}

static void note_read(struct fetches *own, uintptr_t address)
{
	for (unsigned int i = 0; !own->followed && i < own->count; i++)
		own->followed = address - own->targets[i]->start <
				own->targets[i]->size;
}

void dependency_marked_read(uintptr_t address)
{
	if (own_fetches())
		note_read(own_fetches(), address);
}

void dependency_write(uintptr_t address, const void *pc)
{
	const enum actor self = sim_self();

	*slot_of(address) = (struct recent_write){
		.address = address,
		.pc = pc,
		.nr_acquires = sim_nr_acquires,
		.step = sim.steps,
		.unit = sim_actors[self].unit,
		.actor = self,
		.cpu = sim_actors[self].cpu,
	};
}

/*
 * Tells whether the code names a static variable outright, so that no load has
 * a say in @address. The compiler then puts "lea variable(%rip), %rdi" just
 * before its call to the sanitizer.
 */
static bool is_named_outright(uintptr_t address, const unsigned char *pc)
{
	static const unsigned char lea[] = { 0x48, 0x8d, 0x3d };
	const unsigned char *call = pc - 5;
	int32_t offset;

	memcpy(&offset, call - sizeof(offset), sizeof(offset));
	return !memcmp(call - sizeof(offset) - sizeof(lea), lea, sizeof(lea)) &&
	       (uintptr_t)call + offset == address;
}

/* ThreadSanitizer may have reported this race itself, as a known one. */
static bool is_reported(uintptr_t address)
{
	for (unsigned int i = 0; i < run_findings.count; i++)
		if (run_findings.items[i].address / 8 == address / 8)
			return true;
	return false;
}

static void report(const struct recent_write *write)
{
	const struct moment earlier = {
		.at = { write->actor, write->unit },
		.cpu = write->cpu,
		.step = write->step,
		.stack = { 1, { (uintptr_t)write->pc - 1 } },
	};
	struct finding *finding = finding_begin(
		"data-race", write->address,
		"nothing orders this read after an earlier write: its address does not depend on the pointer that was fetched");
	struct moment now;

	moment_capture(&now);
	finding_add_access(finding, &now, "", ACCESS_READ);
	finding_add_access(finding, &earlier, "earlier ", ACCESS_WRITE);
	finding_report(finding, SIGNED_BY_ALL);
}

void dependency_read(uintptr_t address, const void *pc)
{
	struct fetches *own = own_fetches();
	const struct recent_write *write = slot_of(address);

	if (!own)
		return;
	note_read(own, address);
	if (write->address == address && write->actor != sim_self() &&
	    write->nr_acquires >= own->since &&
	    (!own->followed || is_named_outright(address, pc)) &&
	    sim_in_actor() && !is_reported(address))
		report(write);
}

#endif
