// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Iterators over one buffer, which is the user's or the kernel's. */
#include <linux/mm.h>
#include <linux/uaccess.h>
#include <linux/uio.h>

#include "check/heap.h"
#include "kernel/linux/gap.h"
#include "kernel/linux/stand_in.h"

void iov_iter_kvec(struct iov_iter *iter, unsigned int direction,
		   const struct kvec *kvec, unsigned long count, size_t size)
{
	if (count > 1)
		gap_reached("iterators over several buffers");
	*iter = (struct iov_iter){ .iter_type = ITER_KVEC,
				   .data_source = direction,
				   .kvec = kvec,
				   .nr_segs = count,
				   .count = size };
}

static u8 *position(const struct iov_iter *iter)
{
	return (iter_is_ubuf(iter) ? (u8 __force *)iter->ubuf :
				     (u8 *)iter->kvec->iov_base) +
	       iter->iov_offset;
}

void iov_iter_advance(struct iov_iter *iter, size_t size)
{
	size = min(size, iter->count);
	iter->iov_offset += size;
	iter->count -= size;
}

void iov_iter_revert(struct iov_iter *iter, size_t size)
{
	iter->iov_offset -= size;
	iter->count += size;
}

size_t _copy_from_iter(void *to, size_t size, struct iov_iter *iter)
{
	size = min(size, iter->count);
	if (iter_is_ubuf(iter)) {
		size -= copy_from_user(to, position(iter), size);
	} else if (size) {
		heap_check(to);
		heap_check_read(position(iter), size);
		memcpy(to, position(iter), size);
	}
	iov_iter_advance(iter, size);
	return size;
}

size_t _copy_to_iter(const void *from, size_t size, struct iov_iter *iter)
{
	if (!iter_is_ubuf(iter))
		gap_reached("copies to an iterator over kernel memory");
	size = min(size, iter->count);
	size -= copy_to_user(position(iter), from, size);
	iov_iter_advance(iter, size);
	return size;
}

size_t copy_page_from_iter(struct page *page, size_t offset, size_t size,
			   struct iov_iter *iter)
{
	return _copy_from_iter(page_address(page) + offset, size, iter);
}

size_t copy_page_to_iter(struct page *page, size_t offset, size_t size,
			 struct iov_iter *iter)
{
	return _copy_to_iter(page_address(page) + offset, size, iter);
}

int iov_iter_npages(const struct iov_iter *iter, int most)
{
	return min_t(int, PFN_UP(offset_in_page(position(iter)) + iter->count),
		     most);
}

/* The caller gives the array. */
STAND_IN(ssize_t, iov_iter_extract_pages, struct iov_iter *iter,
	 struct page ***pages, size_t size, unsigned int most,
	 unsigned int flags, size_t *offset)
{
	int count;

	if (!*pages || !iter_is_ubuf(iter))
		gap_reached("this use of iov_iter_extract_pages");
	*offset = offset_in_page(position(iter));
	count = pin_user_pages_fast((unsigned long)position(iter) - *offset,
				    iov_iter_npages(iter, most), FOLL_WRITE,
				    *pages);
	if (count < 0)
		return count;
	size = min3(size, iter->count, count * PAGE_SIZE - *offset);
	iov_iter_advance(iter, size);
	return size;
}
