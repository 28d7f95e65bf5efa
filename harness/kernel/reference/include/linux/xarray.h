/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A sparse array of pointers. Writers take its lock; readers need only RCU.
 * Storing at an index that is in use or reserved never allocates. In an array
 * made with XA_FLAGS_ALLOC, a stored NULL keeps its index reserved.
 *
 * Edge: a store -> a load that returns that entry.
 */
#ifndef _LINUX_XARRAY_H
#define _LINUX_XARRAY_H

#include <linux/err.h>
#include <linux/gfp.h>
#include <linux/rcupdate.h>
#include <linux/spinlock.h>

#define XA_FLAGS_LOCK_IRQ 0x1U
#define XA_FLAGS_ALLOC 0x2U
#define XA_FLAGS_ALLOC1 (XA_FLAGS_ALLOC | 0x4U)

/* Reserves an index, and reads as NULL. */
#define XA_ZERO_ENTRY ((void *)0x406)
#define XA_PRESENT 8

struct xarray {
	spinlock_t xa_lock;
	unsigned int xa_flags;
	struct xa_chunk *xa_head;
};

struct xa_limit {
	u32 max;
	u32 min;
};

#define XA_LIMIT(low, high) ((struct xa_limit){ .min = low, .max = high })
#define xa_limit_32b XA_LIMIT(0, UINT_MAX)
#define xa_limit_31b XA_LIMIT(0, INT_MAX)

#define DEFINE_XARRAY_FLAGS(name, flags) \
	struct xarray name = { .xa_flags = flags }
#define DEFINE_XARRAY(name) DEFINE_XARRAY_FLAGS(name, 0)
#define DEFINE_XARRAY_ALLOC(name) DEFINE_XARRAY_FLAGS(name, XA_FLAGS_ALLOC)

#define xa_init_flags(xa, flags)                                             \
	do {                                                                 \
		*(xa) = (struct xarray){ .xa_flags = flags };                \
		__init_in_class(kernel_spin_lock_init, &(xa)->xa_lock, #xa); \
	} while (0)
#define xa_init(xa) xa_init_flags(xa, 0)

#define xa_lock(xa) spin_lock(&(xa)->xa_lock)
#define xa_unlock(xa) spin_unlock(&(xa)->xa_lock)
#define xa_lock_irq(xa) spin_lock_irq(&(xa)->xa_lock)
#define xa_unlock_irq(xa) spin_unlock_irq(&(xa)->xa_lock)
#define xa_lock_irqsave(xa, flags) spin_lock_irqsave(&(xa)->xa_lock, flags)
#define xa_unlock_irqrestore(xa, flags) \
	spin_unlock_irqrestore(&(xa)->xa_lock, flags)

#define xa_is_err(entry) IS_ERR(entry)
#define xa_err(entry) PTR_ERR_OR_ZERO(entry)

void *xa_load(struct xarray *xa, unsigned long index);
void *xa_find(struct xarray *xa, unsigned long *index, unsigned long max,
	      unsigned int filter);
void *xa_find_after(struct xarray *xa, unsigned long *index, unsigned long max,
		    unsigned int filter);
bool xa_empty(const struct xarray *xa);
void xa_destroy(struct xarray *xa);

#define xa_for_each(xa, index, entry)                                       \
	for (index = 0, entry = xa_find(xa, &index, ULONG_MAX, XA_PRESENT); \
	     entry; entry = xa_find_after(xa, &index, ULONG_MAX, XA_PRESENT))

/* The caller holds the lock, which these drop for an allocation that sleeps. */
void *__xa_store(struct xarray *xa, unsigned long index, void *entry,
		 gfp_t gfp);
void *__xa_cmpxchg(struct xarray *xa, unsigned long index, void *old,
		   void *entry, gfp_t gfp);
int __xa_insert(struct xarray *xa, unsigned long index, void *entry, gfp_t gfp);
int __xa_alloc(struct xarray *xa, u32 *id, void *entry, struct xa_limit limit,
	       gfp_t gfp);
int __xa_alloc_cyclic(struct xarray *xa, u32 *id, void *entry,
		      struct xa_limit limit, u32 *next, gfp_t gfp);
void *__xa_erase(struct xarray *xa, unsigned long index);

#define __xa_locked(how, fn, xa, ...)                   \
	({                                              \
		struct xarray *__xa = (xa);             \
		typeof(fn(__xa, __VA_ARGS__)) __result; \
                                                        \
		xa_lock##how(__xa);                     \
		__result = fn(__xa, __VA_ARGS__);       \
		xa_unlock##how(__xa);                   \
		__result;                               \
	})

#define xa_store(...) __xa_locked(, __xa_store, __VA_ARGS__)
#define xa_store_irq(...) __xa_locked(_irq, __xa_store, __VA_ARGS__)
#define xa_cmpxchg(...) __xa_locked(, __xa_cmpxchg, __VA_ARGS__)
#define xa_insert(...) __xa_locked(, __xa_insert, __VA_ARGS__)
#define xa_insert_irq(...) __xa_locked(_irq, __xa_insert, __VA_ARGS__)
#define xa_alloc(...) __xa_locked(, __xa_alloc, __VA_ARGS__)
#define xa_alloc_cyclic(...) __xa_locked(, __xa_alloc_cyclic, __VA_ARGS__)
#define xa_erase(...) __xa_locked(, __xa_erase, __VA_ARGS__)
#define xa_erase_irq(...) __xa_locked(_irq, __xa_erase, __VA_ARGS__)

#endif
