// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A sorted list of chunks. Each call has one point and then acts at once, so a
 * reader never sees half a change and a chunk needs no grace period. That is
 * also why this file is compiled without instrumentation.
 */
#include <linux/slab.h>
#include <linux/xarray.h>

#include "sim/sim.h"

#define CHUNK_SLOTS 8UL

struct xa_chunk {
	struct xa_chunk *next;
	unsigned long first;
	/* An empty chunk is freed, so that an empty array holds no memory. */
	unsigned int used;
	void *slots[CHUNK_SLOTS];
};

/* Where the chunk for @index is, or belongs. */
static struct xa_chunk **link_for(struct xarray *xa, unsigned long index)
{
	struct xa_chunk **link = &xa->xa_head;

	while (*link && (*link)->first + (CHUNK_SLOTS - 1) < index)
		link = &(*link)->next;
	return link;
}

static void **slot_for(struct xarray *xa, unsigned long index)
{
	struct xa_chunk *chunk = *link_for(xa, index);

	if (!chunk || chunk->first > index)
		return NULL;
	return &chunk->slots[index % CHUNK_SLOTS];
}

static void *raw_entry(struct xarray *xa, unsigned long index)
{
	void **slot = slot_for(xa, index);

	return slot ? *slot : NULL;
}

static void *visible(void *entry)
{
	return entry == XA_ZERO_ENTRY ? NULL : entry;
}

static void *load_slot(void **slot)
{
	if (!slot || !visible(*slot))
		return NULL;
	sim_acquire(slot);
	return *slot;
}

void *xa_load(struct xarray *xa, unsigned long index)
{
	sim_point(POINT_XA_LOAD, xa);
	return load_slot(slot_for(xa, index));
}

static void *find_from(struct xarray *xa, unsigned long from,
		       unsigned long *index, unsigned long max)
{
	for (struct xa_chunk *chunk = *link_for(xa, from); chunk;
	     chunk = chunk->next) {
		for (unsigned long i = 0; i < CHUNK_SLOTS; i++) {
			const unsigned long at = chunk->first + i;

			if (at > max)
				return NULL;
			if (at < from || !visible(chunk->slots[i]))
				continue;
			*index = at;
			return load_slot(&chunk->slots[i]);
		}
	}
	return NULL;
}

void *xa_find(struct xarray *xa, unsigned long *index, unsigned long max,
	      unsigned int filter)
{
	sim_point(POINT_XA_LOAD, xa);
	return find_from(xa, *index, index, max);
}

void *xa_find_after(struct xarray *xa, unsigned long *index, unsigned long max,
		    unsigned int filter)
{
	sim_point(POINT_XA_LOAD, xa);
	return *index < max ? find_from(xa, *index + 1, index, max) : NULL;
}

bool xa_empty(const struct xarray *xa)
{
	sim_point(POINT_XA_LOAD, xa);
	return !xa->xa_head;
}

/* One change to an array. It starts again each time that it has allocated. */
struct change {
	struct xarray *xa;
	gfp_t gfp;
	struct xa_chunk *spare;
	int error;
};

static struct change begin_change(struct xarray *xa, gfp_t gfp)
{
	lockdep_assert_held(&xa->xa_lock);
	sim_point(POINT_XA_STORE, xa);
	return (struct change){ .xa = xa, .gfp = gfp };
}

static int end_change(struct change *change)
{
	kfree(change->spare);
	return change->error;
}

static void allocate_spare(struct change *change)
{
	const bool sleeps = change->gfp & __GFP_DIRECT_RECLAIM;
	struct xarray *xa = change->xa;
	const bool irq = xa->xa_flags & XA_FLAGS_LOCK_IRQ;

	if (sleeps && irq)
		xa_unlock_irq(xa);
	else if (sleeps)
		xa_unlock(xa);
	change->spare = kzalloc(sizeof(*change->spare), change->gfp);
	if (sleeps && irq)
		xa_lock_irq(xa);
	else if (sleeps)
		xa_lock(xa);
	if (!change->spare)
		change->error = -ENOMEM;
}

/* False if the caller has to look at the array again and retry. */
static bool try_store(struct change *change, unsigned long index, void *entry)
{
	struct xa_chunk **link = link_for(change->xa, index), *chunk = *link;
	void **slot;

	if (!chunk || chunk->first > index) {
		if (!entry)
			return true;
		if (!change->spare) {
			allocate_spare(change);
			return change->error;
		}
		chunk = change->spare;
		change->spare = NULL;
		chunk->first = index - index % CHUNK_SLOTS;
		chunk->next = *link;
		*link = chunk;
	}
	slot = &chunk->slots[index % CHUNK_SLOTS];
	chunk->used += !!entry - !!*slot;
	sim_release(slot);
	*slot = entry;
	if (!chunk->used) {
		*link = chunk->next;
		kfree(chunk);
	}
	return true;
}

void *__xa_store(struct xarray *xa, unsigned long index, void *entry, gfp_t gfp)
{
	struct change change = begin_change(xa, gfp);
	void *old;

	if (!entry && xa->xa_flags & XA_FLAGS_ALLOC)
		entry = XA_ZERO_ENTRY;
	do {
		old = raw_entry(xa, index);
	} while (!try_store(&change, index, entry));
	return end_change(&change) ? ERR_PTR(change.error) : visible(old);
}

/* Returns what was there, a reservation included, or an ERR_PTR(). */
static void *exchange(struct xarray *xa, unsigned long index, void *old,
		      void *entry, gfp_t gfp)
{
	struct change change = begin_change(xa, gfp);
	void *seen;

	do {
		seen = raw_entry(xa, index);
	} while (seen == old && !try_store(&change, index, entry));
	return end_change(&change) ? ERR_PTR(change.error) : seen;
}

void *__xa_cmpxchg(struct xarray *xa, unsigned long index, void *old,
		   void *entry, gfp_t gfp)
{
	return visible(exchange(xa, index, old, entry, gfp));
}

int __xa_insert(struct xarray *xa, unsigned long index, void *entry, gfp_t gfp)
{
	void *seen = exchange(xa, index, NULL, entry ?: XA_ZERO_ENTRY, gfp);

	return seen && !IS_ERR(seen) ? -EBUSY : PTR_ERR_OR_ZERO(seen);
}

void *__xa_erase(struct xarray *xa, unsigned long index)
{
	struct change change = begin_change(xa, GFP_NOWAIT);
	void *old = raw_entry(xa, index);

	try_store(&change, index, NULL);
	return visible(old);
}

int __xa_alloc(struct xarray *xa, u32 *id, void *entry, struct xa_limit limit,
	       gfp_t gfp)
{
	struct change change = begin_change(xa, gfp);
	unsigned long index;

	if (WARN_ON(!(xa->xa_flags & XA_FLAGS_ALLOC)))
		return -EINVAL;
	if (!limit.min && (xa->xa_flags & XA_FLAGS_ALLOC1) == XA_FLAGS_ALLOC1)
		limit.min = 1;
	do {
		index = limit.min;
		while (index <= limit.max && raw_entry(xa, index))
			index++;
		if (index > limit.max) {
			change.error = -EBUSY;
			break;
		}
		/* Before the entry can be found. */
		*id = index;
	} while (!try_store(&change, index, entry ?: XA_ZERO_ENTRY));
	return end_change(&change);
}

int __xa_alloc_cyclic(struct xarray *xa, u32 *id, void *entry,
		      struct xa_limit limit, u32 *next, gfp_t gfp)
{
	const struct xa_limit rest = XA_LIMIT(max(limit.min, *next), limit.max);
	int ret = __xa_alloc(xa, id, entry, rest, gfp);

	if (ret == -EBUSY && rest.min > limit.min)
		ret = __xa_alloc(xa, id, entry, limit, gfp) ?: 1;
	if (ret >= 0)
		*next = *id + 1;
	return ret;
}

void xa_destroy(struct xarray *xa)
{
	struct xa_chunk *chunk, *next;
	unsigned long flags;

	xa_lock_irqsave(xa, flags);
	sim_point(POINT_XA_STORE, xa);
	chunk = xa->xa_head;
	xa->xa_head = NULL;
	xa_unlock_irqrestore(xa, flags);
	for (; chunk; chunk = next) {
		next = chunk->next;
		kfree(chunk);
	}
}
