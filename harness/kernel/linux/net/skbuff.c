// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Socket buffers with one linear area, and their queues. */
#include <linux/skbuff.h>
#include <net/dst.h>

#include "check/finding.h"
#include "check/heap.h"
#include "kernel/linux/stand_in.h"

struct sk_buff *__alloc_skb(unsigned int size, gfp_t flags, int kind, int node)
{
	struct sk_buff *skb = kzalloc(sizeof(*skb), flags);

	if (!skb)
		return NULL;
	size = SKB_DATA_ALIGN(size);
	skb->head = kmalloc(size + sizeof(struct skb_shared_info), flags);
	if (!skb->head) {
		kfree(skb);
		return NULL;
	}
	skb->data = skb->head;
	skb->end = size;
	skb->truesize = SKB_TRUESIZE(size);
	skb->mac_header = skb->transport_header = (u16)~0U;
	skb->users.refs.counter = 1;
	memset(skb_shinfo(skb), 0, sizeof(struct skb_shared_info));
	skb_shinfo(skb)->dataref.counter = 1;
	return skb;
}

struct sk_buff *skb_clone(struct sk_buff *skb, gfp_t flags)
{
	struct sk_buff *clone = kmalloc(sizeof(*clone), flags);

	if (!clone)
		return NULL;
	skb->cloned = 1;
	memcpy(clone, skb, sizeof(*clone));
	clone->next = clone->prev = NULL;
	clone->sk = NULL;
	clone->destructor = NULL;
	clone->users.refs.counter = 1;
	skb_dst_copy(clone, skb);
	atomic_inc(&skb_shinfo(skb)->dataref);
	return clone;
}

void __kfree_skb(struct sk_buff *skb)
{
	skb_dst_drop(skb);
	if (skb->destructor)
		skb->destructor(skb);
	if (!skb->cloned || atomic_dec_and_test(&skb_shinfo(skb)->dataref))
		kfree(skb->head);
	kfree(skb);
}

/* kfree_skb() comes down to one of these two, by the version. */
STAND_IN(void, kfree_skb_reason, struct sk_buff *skb)
{
	if (skb_unref(skb))
		__kfree_skb(skb);
}

STAND_IN(void, sk_skb_reason_drop, struct sock *sk, struct sk_buff *skb)
{
	if (skb_unref(skb))
		__kfree_skb(skb);
}

void *skb_put(struct sk_buff *skb, unsigned int length)
{
	if (length > skb->end - skb->tail)
		check_fail("bug", skb, "skb_put() runs past the buffer's end");
	return __skb_put(skb, length);
}

void *skb_push(struct sk_buff *skb, unsigned int length)
{
	if (length > skb_headroom(skb))
		check_fail("bug", skb,
			   "skb_push() runs past the buffer's start");
	return __skb_push(skb, length);
}

void *skb_pull(struct sk_buff *skb, unsigned int length)
{
	return skb_pull_inline(skb, length);
}

void skb_trim(struct sk_buff *skb, unsigned int length)
{
	if (skb->len > length)
		__skb_trim(skb, length);
}

int skb_copy_bits(const struct sk_buff *skb, int offset, void *to, int length)
{
	if (offset < 0 || length < 0 || offset + length > skb->len)
		return -EFAULT;
	memcpy(to, skb->data + offset, length);
	return 0;
}

void skb_scrub_packet(struct sk_buff *skb, bool across_namespaces)
{
	skb_dst_drop(skb);
}

void skb_queue_tail(struct sk_buff_head *queue, struct sk_buff *skb)
{
	unsigned long flags;

	spin_lock_irqsave(&queue->lock, flags);
	heap_check(skb);
	__skb_queue_tail(queue, skb);
	spin_unlock_irqrestore(&queue->lock, flags);
}

struct sk_buff *skb_dequeue(struct sk_buff_head *queue)
{
	struct sk_buff *skb;
	unsigned long flags;

	spin_lock_irqsave(&queue->lock, flags);
	heap_check(queue->next);
	skb = __skb_dequeue(queue);
	spin_unlock_irqrestore(&queue->lock, flags);
	return skb;
}
