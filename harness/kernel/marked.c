// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This is the one primitive that is compiled for ThreadSanitizer, which has to
 * see the atomic accesses and who made them. The edges are stated apart from
 * those.
 *
 * ThreadSanitizer has no barriers. So a release barrier releases to a new key,
 * which each later marked write attaches to its location, and whoever acquires
 * that location acquires the key.
 */
#include "kernel/marked.h"

#include "sim/sim.h"

#ifdef CQFUZZ_TSAN
/* Atomics and calls are still instrumented; the bookkeeping is not. */
#pragma clang attribute push(__attribute__((no_sanitize("thread"))), \
			     apply_to = function)
#endif

/* Below the pragma, for its inline functions. */
#include "check/dependency.h"
#include "check/race.h"

#ifdef CQFUZZ_TSAN
#define BUCKET_BITS 11
/* No object lies below the first, and user space ends at the second. */
#define LOWEST_POINTER ((unsigned long)__executable_start)
#define POINTER_LIMIT (1UL << 47)

extern const char __executable_start[];

/* This is the last barrier after which @actor wrote to a location. */
struct attached_barrier {
	struct attached_barrier *next;
	enum actor actor;
	const void *key;
};

/* A location has one of these once a write to it has released something. */
struct location {
	struct location *next;
	const volatile void *address;
	struct attached_barrier *barriers;
	/* These have read it since their last acquire barrier. */
	actor_set readers;
	/* A write to it came after the barrier that it attached. */
	bool has_late_write;
};

struct relaxed_read {
	struct relaxed_read *next;
	struct location *location;
};

static struct ordering {
	/* This is the key of the last release barrier, or NULL. */
	const void *barrier;
	bool barrier_attached, release_next;
	struct relaxed_read *reads;
	const volatile void *last_read;
} orderings[NR_ACTORS + 1];

static struct location *buckets[1 << BUCKET_BITS];
static struct relaxed_read *spare_reads;

static struct location **link_to(const volatile void *address)
{
	struct location **link =
		&buckets[(uintptr_t)address * 0x9e3779b97f4a7c15ULL >>
			 (64 - BUCKET_BITS)];

	while (*link && (*link)->address != address)
		link = &(*link)->next;
	return link;
}

static void acquire_barriers(const struct location *location)
{
	for (const struct attached_barrier *barrier = location->barriers;
	     barrier; barrier = barrier->next)
		if (barrier->actor != sim_self())
			sim_follow(barrier->key);
}

static void acquire(const volatile void *address, struct location *location)
{
	sim_acquire(address);
	if (!location)
		return;
	acquire_barriers(location);
	/*
	 * The reader also follows the write that it has seen, and so may free
	 * the location. No key covers that write, so it is forgotten.
	 */
	if (location->has_late_write)
		race_forget((uintptr_t)address & ~7UL, 8);
	location->has_late_write = false;
}

static void remember_read(struct location *location)
{
	struct ordering *own = &orderings[sim_self()];
	struct relaxed_read *read;

	if (location->readers & actor_bit(sim_self()))
		return;
	location->readers |= actor_bit(sim_self());
	read = spare_reads ?: sim_scratch(sizeof(*read));
	spare_reads = read->next;
	read->location = location;
	read->next = own->reads;
	own->reads = read;
}

/* @may_be_pointer is true for a READ_ONCE() of a pointer's size. */
static void before_read(const volatile void *address, enum marked_order order,
			bool may_be_pointer)
{
	struct location *location = *link_to(address);
	unsigned long value;

	orderings[sim_self()].last_read = address;
	dependency_marked_read((uintptr_t)address);
	if (order & MARKED_ACQUIRE) {
		acquire(address, location);
		return;
	}
	if (!location)
		return;
	remember_read(location);
	value = may_be_pointer ? *(const volatile unsigned long *)address : 0;
	if (value < LOWEST_POINTER || value >= POINTER_LIMIT)
		return;
	/* check/dependency.h makes up for what this orders too much. */
	sim_follow(address);
	acquire_barriers(location);
	dependency_begin(value);
}

static void attach_barrier(struct location *location, struct ordering *own)
{
	struct attached_barrier **link = &location->barriers;

	while (*link && (*link)->actor != sim_self())
		link = &(*link)->next;
	if (!*link)
		*link = sim_scratch(sizeof(**link));
	(*link)->actor = sim_self();
	(*link)->key = own->barrier;
	own->barrier_attached = true;
	location->has_late_write = true;
}

/* This follows the write, so that whoever acquires is ordered after that too. */
static void after_write(const volatile void *address, enum marked_order order)
{
	struct ordering *own = &orderings[sim_self()];
	const bool releases = order & MARKED_RELEASE || own->release_next;
	struct location **link;

	own->release_next = false;
	if (!releases && !own->barrier)
		return;
	link = link_to(address);
	if (!*link) {
		*link = sim_scratch(sizeof(**link));
		(*link)->address = address;
	}
	if (releases)
		sim_release(address);
	else
		attach_barrier(*link, own);
}

static void no_write(void)
{
	orderings[sim_self()].release_next = false;
}

void marked_fence(enum marked_order order)
{
	struct ordering *own = &orderings[sim_self()];

	while (order & MARKED_ACQUIRE && own->reads) {
		struct relaxed_read *read = own->reads;

		own->reads = read->next;
		read->location->readers &= ~actor_bit(sim_self());
		acquire(read->location->address, read->location);
		read->next = spare_reads;
		spare_reads = read;
	}
	if (!(order & MARKED_RELEASE))
		return;
	if (!own->barrier || own->barrier_attached)
		own->barrier = sim_scratch(1);
	own->barrier_attached = false;
	sim_release(own->barrier);
}

void marked_release_next(void)
{
	orderings[sim_self()].release_next = true;
}

void marked_acquire_last(void)
{
	const volatile void *address = orderings[sim_self()].last_read;

	if (address)
		acquire(address, *link_to(address));
}

#else

static void before_read(const volatile void *address, enum marked_order order,
			bool may_be_pointer)
{
}

static void after_write(const volatile void *address, enum marked_order order)
{
}

static void no_write(void)
{
}

void marked_fence(enum marked_order order)
{
}

void marked_release_next(void)
{
}

void marked_acquire_last(void)
{
}

#endif

void marked_allow_races(bool allowed)
{
	race_set_allowed(allowed);
}

#define FOR_SIZE(size, statement)                    \
	do {                                         \
		if ((size) == 8) {                   \
			typedef unsigned long word;  \
			statement;                   \
		} else if ((size) == 4) {            \
			typedef unsigned int word;   \
			statement;                   \
		} else if ((size) == 2) {            \
			typedef unsigned short word; \
			statement;                   \
		} else {                             \
			typedef unsigned char word;  \
			statement;                   \
		}                                    \
	} while (0)

static unsigned long load(const volatile void *address, unsigned int size)
{
	unsigned long value;

	FOR_SIZE(size, value = __atomic_load_n((const volatile word *)address,
					       __ATOMIC_RELAXED));
	race_accessed(address, size, ACCESS_READ);
	return value;
}

/* Nobody else runs between a load and a store: there is no point there. */
static void store(volatile void *address, unsigned int size,
		  enum marked_order order, unsigned long value)
{
	FOR_SIZE(size, __atomic_store_n((volatile word *)address, (word)value,
					__ATOMIC_RELAXED));
	race_accessed(address, size, ACCESS_WRITE);
	after_write(address, order);
	if (order == MARKED_FULL)
		marked_fence(MARKED_FULL);
}

unsigned long marked_load(enum sim_point point, const volatile void *address,
			  unsigned int size, enum marked_order order)
{
	sim_point(point, address);
	before_read(address, order,
		    point == POINT_READ_ONCE && size == sizeof(void *));
	return load(address, size);
}

void marked_store(enum sim_point point, volatile void *address,
		  unsigned int size, enum marked_order order,
		  unsigned long value)
{
	sim_point(point, address);
	store(address, size, order, value);
}

static unsigned long apply(enum marked_op op, unsigned long old,
			   unsigned long operand)
{
	switch (op) {
	case MARKED_ADD:
		return old + operand;
	case MARKED_AND:
		return old & operand;
	case MARKED_OR:
		return old | operand;
	case MARKED_XOR:
		return old ^ operand;
	case MARKED_SWAP:
		break;
	}
	return operand;
}

unsigned long marked_modify(enum sim_point point, volatile void *address,
			    unsigned int size, enum marked_order order,
			    enum marked_op op, unsigned long operand)
{
	unsigned long old;

	sim_point(point, address);
	before_read(address, order, false);
	old = load(address, size);
	store(address, size, order, apply(op, old, operand));
	return old;
}

unsigned long marked_cmpxchg(volatile void *address, unsigned int size,
			     enum marked_order order, unsigned long expected,
			     unsigned long value)
{
	unsigned long old;
	bool equal;

	sim_point(POINT_CMPXCHG, address);
	/* A plain read, which ThreadSanitizer does not see: the edge comes first. */
	FOR_SIZE(size, equal = *(volatile word *)address == (word)expected);
	before_read(address, equal ? order : MARKED_RELAXED, false);
	old = load(address, size);
	if (equal)
		store(address, size, order, value);
	else
		no_write();
	return old;
}

#ifdef CQFUZZ_TSAN
#pragma clang attribute pop
#endif
