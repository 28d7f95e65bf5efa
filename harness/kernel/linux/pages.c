// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models pages: those of the user's buffer, which can be pinned, and
 * a few for alloc_pages(). A physical address equals the virtual one, so Linux's
 * own conversions between pages and addresses work.
 */
#include <linux/mm.h>
#include <linux/slab.h>

#include "check/fault.h"
#include "check/finding.h"
#include "kernel/context.h"
#include "kernel/linux/address_space.h"
#include "kernel/linux/references.h"
#include "kernel/linux/stand_in.h"
#include "sim/sim.h"

#define A_PINNED_PAGE "a pinned page"

DECLARE_FAULT_SITE(pin_pages);

unsigned long page_offset_base, vmemmap_base, phys_base;
DEFINE_STATIC_KEY_FALSE(init_on_alloc);

/* The user's pages come first. Most runs need none, so they are made late. */
static struct page *pages;
static unsigned int nr_pages = USER_BUFFER_PAGES + 8;

/* Each page has one. The first page of a block counts the references to it. */
static struct page_use {
	struct page *head;
	struct moment *allocated_by;
} *uses;

static struct page *page_at(unsigned int index)
{
	if (!pages) {
		void *memory = sim_scratch_unfilled((nr_pages + 1) * PAGE_SIZE);

		pages = PTR_ALIGN((struct page *)sim_scratch((nr_pages + 1) *
							     sizeof(*pages)),
				  sizeof(*pages));
		uses = sim_scratch(nr_pages * sizeof(*uses));
		vmemmap_base = (unsigned long)pages -
			       PFN_UP((unsigned long)memory) * sizeof(*pages);
		memset(page_address(pages), 0, USER_BUFFER_PAGES * PAGE_SIZE);
	}
	return &pages[index];
}

void kernel_fix_pages(void)
{
	page_at(0);
}

void kernel_add_pages(unsigned int count)
{
	BUG_ON(pages);
	nr_pages += count;
}

DOES_NOTHING(is_vmalloc_addr);

bool can_do_mlock(void)
{
	return true;
}

/*
 * No two neighbours in the buffer are neighbours in memory, so each page gets a
 * scatterlist entry of its own.
 */
int pin_user_pages_fast(unsigned long start, int count, unsigned int flags,
			struct page **pinned)
{
	const bool is_large = start >= USER_LARGE_BUFFER;
	const unsigned long first =
		(start - (is_large ? USER_LARGE_BUFFER : USER_BUFFER)) >>
		PAGE_SHIFT;
	const unsigned long end = is_large ? USER_LARGE_BUFFER_PAGES :
					     USER_BUFFER_PAGES;

	kernel_might_sleep("pin_user_pages_fast()");
	if (first >= end || fault_strikes(&pin_pages_fault))
		return -EFAULT;
	count = min_t(int, count, end - first);
	for (int i = 0; i < count; i++) {
		pinned[i] = page_at(USER_BUFFER_PAGES - 1 -
				    (first + i) % USER_BUFFER_PAGES);
		reference_get(pinned[i], A_PINNED_PAGE);
	}
	return count;
}

void unpin_user_page(struct page *page)
{
	reference_put(page, A_PINNED_PAGE);
}

void unpin_user_pages_dirty_lock(struct page **pinned, unsigned long count,
				 bool make_dirty)
{
	while (count--)
		unpin_user_page(*pinned++);
}

void unpin_user_pages(struct page **pinned, unsigned long count)
{
	unpin_user_pages_dirty_lock(pinned, count, false);
}

void unpin_user_page_range_dirty_lock(struct page *page, unsigned long count,
				      bool make_dirty)
{
	while (count--)
		unpin_user_page(page++);
}

static bool are_free(unsigned int first, unsigned int count)
{
	for (unsigned int i = first; i < first + count; i++)
		if (uses[i].head && uses[i].head->_refcount.counter)
			return false;
	return true;
}

static struct page *take_pages(unsigned int first, unsigned int count)
{
	struct page *page = page_at(first);

	for (unsigned int i = first; i < nr_pages; i++)
		if (i < first + count)
			uses[i].head = page;
		else if (uses[i].head == page)
			uses[i].head = NULL;
		else
			break;
	page->_refcount.counter = 1;
	uses[first].allocated_by = sim_scratch(sizeof(struct moment));
	moment_capture(uses[first].allocated_by);
	memset(page_address(page), 0, count * PAGE_SIZE);
	return page;
}

static struct page *allocate_page(gfp_t flags, unsigned int order)
{
	/* An allocation of a page sleeps and fails as any other does. */
	void *trial = kmalloc(1, flags & GFP_KERNEL);
	const unsigned int count = 1U << order;

	kfree(trial);
	for (unsigned int i = USER_BUFFER_PAGES; trial && i + count <= nr_pages;
	     i++)
		if (IS_ALIGNED(page_to_pfn(page_at(i)), count) &&
		    are_free(i, count))
			return take_pages(i, count);
	return NULL;
}

/* The allocator's entry points have other names in each tree. */
#define PAGE_ALLOCATOR(name)                                           \
	STAND_IN(struct page *, name, gfp_t flags, unsigned int order) \
	{                                                              \
		return allocate_page(flags, order);                    \
	}                                                              \
	_Static_assert(1, "")

PAGE_ALLOCATOR(__alloc_pages);
PAGE_ALLOCATOR(__alloc_pages_noprof);

#ifdef CQFUZZ_HAVE_ALLOC_PAGES_NODE
struct page *alloc_pages_node_noprof(int node, gfp_t flags, unsigned int order)
{
	return allocate_page(flags, order);
}
#endif

void __free_pages(struct page *page, unsigned int order)
{
	if (!page->_refcount.counter--)
		reference_underflow("a page");
}

/* put_page() has dropped the last reference, which is all that freeing takes. */
DOES_NOTHING(__folio_put);

/* Callers that ask only for an address get heap memory, which is checked. */
STAND_IN(void *, __get_free_pages, gfp_t flags, unsigned int order)
{
	return kmalloc(PAGE_SIZE << order, flags);
}

STAND_IN(void *, get_free_pages_noprof, gfp_t flags, unsigned int order)
{
	return kmalloc(PAGE_SIZE << order, flags);
}

STAND_IN(void *, get_zeroed_page_noprof, gfp_t flags)
{
	return kzalloc(PAGE_SIZE, flags);
}
__asm__(".globl get_zeroed_page; .set get_zeroed_page, get_zeroed_page_noprof");

void free_pages(unsigned long address, unsigned int order)
{
	kfree((void *)address);
}

static void check_pages(void)
{
	for (unsigned int i = USER_BUFFER_PAGES; pages && i < nr_pages; i++)
		if (pages[i]._refcount.counter)
			check_report_with("memory-leak", NULL, "allocated by",
					  uses[i].allocated_by,
					  "a page is never freed");
}
DEFINE_FINAL_CHECK(check_pages);
