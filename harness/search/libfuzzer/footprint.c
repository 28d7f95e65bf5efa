// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/footprint.h"

#include <string.h>

#include "base/random.h"
#include "check/blocks.h"
#include "search/libfuzzer/novelty.h"
#include "search/libfuzzer/tuning.h"
#include "sim/sched.h"

#define MAX_TOUCHES 16384
#define NR_NOTED (1U << 15)
/* A larger block is mostly an array or a buffer, whose parts are all alike. */
#define MAX_OFFSET 8192
/* So many frames reach from a primitive, or from the heap, to the code that matters. */
#define PATH_DEPTH 9
#define ORIGIN_DEPTH 5
#define NO_OP (-1)

static struct touch touches[MAX_TOUCHES];
static struct footprint footprint = { .touches = touches };
/* A touch that is in its slot has been noted in this run. */
static uint16_t noted[NR_NOTED];

static struct {
	const struct program *program;
	/* A task works for its operation, and any other actor for whoever woke it. */
	struct cause {
		int op;
		uint32_t kind;
		/*
		 * The operation has allocated the blocks from the first of these on. Nobody
		 * else can know of those from the second on, as it has published nothing since.
		 */
		unsigned int first_fresh, first_private;
	} causes[NR_ACTORS];
	uint64_t locks[NR_ACTORS];
	enum actor last;
	actor_set awake;
} run;

/* Returns false for an address on a stack, which means nothing in another run. */
static bool name_field(uintptr_t address, const struct heap_block *block,
		       struct field *field)
{
	const uintptr_t offset = address -
				 (block ? block->start : (uintptr_t)name_field);

	*field = block ? (struct field){ block->size, offset % MAX_OFFSET } :
			 (struct field){ 0, offset };
	return offset < WHOLE_BLOCK;
}

bool field_has(struct field field, uintptr_t address)
{
	struct field here;

	return name_field(address, heap_block_at(address), &here) &&
	       here.size == field.size &&
	       (here.offset == field.offset || field.offset == WHOLE_BLOCK);
}

static uint32_t origin_of(const struct heap_block *block)
{
	const struct call_stack *stack = &block->allocated_at->stack;

	return stack_hash(stack, 0,
			  stack->depth < ORIGIN_DEPTH ? stack->depth :
							ORIGIN_DEPTH);
}

void footprint_begin_run(const struct program *program)
{
	run = (typeof(run)){ .program = program };
	for (enum actor actor = 0; actor < NR_ACTORS; actor++)
		run.causes[actor].op = NO_OP;
	footprint.nr_touches = 0;
	memset(footprint.last_steps, 0, sizeof(footprint.last_steps));
	memset(noted, 0, sizeof(noted));
}

static void add(struct touch touch, const struct heap_block *block)
{
	/* What a maker does to its new object is no example of the same code elsewhere. */
	const uint32_t path = touch.path * 4 + touch.is_fresh * 2 +
			      touch.is_deferred;
	const uint64_t hash =
		random_mix(((uint64_t)path << 32 | touch.field.offset) +
			   touch.field.size * 0x10001ULL);
	const uint16_t tag = hash >> 48 | 1;

	if (noted[hash % NR_NOTED] == tag ||
	    footprint.nr_touches == MAX_TOUCHES)
		return;
	noted[hash % NR_NOTED] = tag;
	touch.path = path;
	touch.origin = block ? origin_of(block) : 0;
	touches[footprint.nr_touches++] = touch;
}

static void note(uintptr_t address, enum access_type type, uint32_t path)
{
	const enum actor self = sim_self();
	const struct cause *cause = &run.causes[self];
	const struct heap_block *block = heap_block_at(address);
	struct touch touch = {
		.path = path,
		.locks = run.locks[self],
		.op = cause->op,
		.writes = type != ACCESS_READ,
		.is_fresh = block && block >= heap.blocks + cause->first_fresh,
		.is_deferred = !actor_is_task(self),
	};

	if (touch.op == NO_OP || !name_field(address, block, &touch.field))
		return;
	if (block && block >= heap.blocks + cause->first_private)
		return;
	if (type != ACCESS_FREE)
		add(touch, block);
	if (!block)
		return;
	touch.field.offset = WHOLE_BLOCK;
	touch.writes = type == ACCESS_FREE;
	/* One example of a use will do for each kind of operation. */
	if (!touch.writes)
		touch.path = cause->kind;
	add(touch, block);
}

void footprint_note_access(uintptr_t address, enum access_type type,
			   uintptr_t pc)
{
	if (sim_in_actor())
		note(address, type,
		     pc - (uintptr_t)note +
			     (random_mix(run.locks[sim_self()]) >> 32));
}

static void follow_causes(struct anchor now)
{
	const actor_set awake = sim.busy & ~sim.blocked;
	int op;

	for_each_actor(actor, awake & ~run.awake)
		if (actor >= ACTOR_ADAPTER)
			run.causes[actor] = run.causes[run.last];
	run.awake = awake;
	run.last = now.actor;
	if (!actor_is_task(now.actor))
		return;
	op = program_op_index(run.program, now);
	footprint.last_steps[op] = sim.steps;
	if (op == run.causes[now.actor].op)
		return;
	run.causes[now.actor] =
		(struct cause){ op, op_kind(&run.program->ops[op]),
				heap.nr_blocks, heap.nr_blocks };
	/* A trylock that failed has left its bit. */
	run.locks[now.actor] = 0;
}

static void follow_locks(const struct step_place *place)
{
	const enum sim_point point = place->at.point;
	const uintptr_t address = (uintptr_t)place->object;
	uint64_t *locks = &run.locks[place->at.in.actor];
	struct field field;
	uint64_t bit;

	name_field(address, heap_block_at(address), &field);
	bit = 1ULL << random_mix((uint64_t)field.size << 32 | field.offset) %
			      64;
	if (point == POINT_SPIN_LOCK || point == POINT_MUTEX_LOCK)
		*locks |= bit;
	else if (point == POINT_SPIN_UNLOCK || point == POINT_MUTEX_UNLOCK)
		*locks &= ~bit;
}

/* Lists, xarrays and RCU pointers are all written with WRITE_ONCE(). */
static void follow_publishing(const struct step_place *place)
{
	struct cause *cause = &run.causes[place->at.in.actor];
	const struct heap_block *block =
		heap_block_at((uintptr_t)place->object);
	const enum sim_point point = place->at.point;

	if ((point == POINT_WRITE_ONCE || point == POINT_XA_STORE ||
	     point == POINT_FD_INSTALL || point == POINT_QUEUE_WORK) &&
	    !(block && block >= heap.blocks + cause->first_private))
		cause->first_private = heap.nr_blocks;
}

void footprint_note_step(const struct step_place *place)
{
	const enum sim_point point = place->at.point;
	const uintptr_t address = (uintptr_t)place->object;

	follow_causes(place->at.in);
	follow_locks(place);
	follow_publishing(place);
	if (point == POINT_KFREE)
		note(address, ACCESS_FREE, sim_call_path(PATH_DEPTH));
	else if (!WATCHES_FOR_RACES || point == POINT_READ_ONCE ||
		 point == POINT_WRITE_ONCE)
		note(address,
		     sim_point_effect(point) == EFFECT_WRITE ? ACCESS_WRITE :
							       ACCESS_READ,
		     sim_call_path(PATH_DEPTH));
}

const struct footprint *footprint_of_run(void)
{
	return &footprint;
}
