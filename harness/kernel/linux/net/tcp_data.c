// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file writes to a TCP connection, and reads from it. */
#include <linux/bvec.h>
#include <net/tcp.h>

#include "kernel/linux/gap.h"
#include "kernel/linux/net/tcp.h"
#include "kernel/linux/stand_in.h"
#include "kernel/stream_fault.h"

/* The caller's buffers, and how far they have been used. */
struct cursor {
	const struct kvec *vector;
	size_t offset;
};

static void *advance(struct cursor *cursor, size_t *size)
{
	while (cursor->offset == cursor->vector->iov_len) {
		cursor->vector++;
		cursor->offset = 0;
	}
	*size = min(*size, cursor->vector->iov_len - cursor->offset);
	cursor->offset += *size;
	return cursor->vector->iov_base + cursor->offset - *size;
}

/* The copy is checked, so a buffer that has been freed is a finding. */
static void send_data(struct tcp_side *side, struct cursor *from, size_t size)
{
	u8 *data = tcp_send_segment(side, SEGMENT_DATA, size);

	side->unread += size;
	for (size_t part; size; size -= part, data += part) {
		const void *source;

		part = size;
		source = advance(from, &part);
		memcpy(data, source, part);
	}
}

static int take_error(struct sock *sk)
{
	const int error = sk->sk_err;

	sk->sk_err = 0;
	return -error;
}

static int send_error(struct sock *sk)
{
	if (sk->sk_err)
		return take_error(sk);
	if (sk->sk_shutdown & SEND_SHUTDOWN ||
	    (sk->sk_state != TCP_ESTABLISHED && sk->sk_state != TCP_CLOSE_WAIT))
		return -EPIPE;
	return 0;
}

static int send_locked(struct sock *sk, struct cursor from, size_t size,
		       unsigned int flags)
{
	struct tcp_side *side = stream_of(sk)->side;
	/* After this many bytes, the buffer is full for a moment. */
	size_t allowed = stream_write_is_short() ? (size + 1) / 2 : size;
	size_t sent = 0;

	while (sent < size) {
		const int error = send_error(sk);
		size_t part;

		if (error)
			return sent ?: error;
		part = min3(allowed - sent, (size_t)TCP_SEGMENT_BYTES,
			    (size_t)TCP_BUFFER_BYTES - side->unread);
		if (part) {
			send_data(side, &from, part);
			sent += part;
			continue;
		}
		/* A caller that may sleep only sees its bytes leave in two parts. */
		if (sent == allowed && !(flags & MSG_DONTWAIT)) {
			allowed = size;
			continue;
		}
		sk->sk_socket->flags |= BIT(SOCK_NOSPACE);
		if (sent == allowed)
			tcp_send_segment(side->peer, SEGMENT_WINDOW, 0);
		else
			side->wants_room = true;
		if (flags & MSG_DONTWAIT)
			return sent ?: -EAGAIN;
		tcp_wait(sk);
	}
	return sent;
}

int kernel_sendmsg(struct socket *socket, struct msghdr *message,
		   struct kvec *vector, size_t count, size_t size)
{
	struct sock *sk = socket->sk;
	int ret;

	if (socket->type != SOCK_STREAM)
		gap_reached("kernel_sendmsg() on a datagram socket");
	lock_sock(sk);
	ret = send_locked(sk, (struct cursor){ vector }, size,
			  message->msg_flags);
	release_sock(sk);
	return ret;
}

void iov_iter_bvec(struct iov_iter *iterator, unsigned int direction,
		   const struct bio_vec *pages, unsigned long count,
		   size_t size)
{
	if (count != 1)
		gap_reached("an iov_iter over several pages");
	*iterator = (struct iov_iter){ .iter_type = ITER_BVEC,
				       .data_source = direction,
				       .bvec = pages,
				       .nr_segs = count,
				       .count = size };
}

/* The page is copied at once, where Linux may keep a reference to it. */
int tcp_sendmsg_locked(struct sock *sk, struct msghdr *message, size_t size)
{
	struct iov_iter *iterator = &message->msg_iter;
	const struct bio_vec *page = iterator->bvec;
	const struct kvec vector = {
		page_address(page->bv_page) + page->bv_offset, page->bv_len
	};
	const int ret = send_locked(
		sk, (struct cursor){ &vector, iterator->iov_offset },
		min(size, iterator->count), message->msg_flags);

	if (ret > 0) {
		iterator->iov_offset += ret;
		iterator->count -= ret;
	}
	return ret;
}

DOES_NOTHING(tcp_rate_check_app_limited);

static void consume(struct stream *stream, struct segment *segment, size_t size)
{
	struct tcp_side *sender = stream->side->peer;

	segment->consumed += size;
	if (segment->consumed >= segment->size)
		stream->received.first = segment->next;
	sock_of(stream)->sk_rmem_alloc.counter -= size;
	sender->unread -= size;
	if (sender->wants_room && sender->unread <= TCP_BUFFER_BYTES / 2) {
		sender->wants_room = false;
		tcp_send_segment(stream->side, SEGMENT_WINDOW, 0);
	}
}

static int receive_locked(struct sock *sk, struct cursor to, size_t size,
			  int flags)
{
	struct stream *stream = stream_of(sk);
	struct segment *segment;
	size_t copied = 0;

	while (!stream->received.first) {
		if (sk->sk_err)
			return take_error(sk);
		if (sk->sk_shutdown & RCV_SHUTDOWN)
			return 0;
		if (!stream->side)
			return -ENOTCONN;
		if (flags & MSG_DONTWAIT)
			return -EAGAIN;
		tcp_wait(sk);
	}
	while (copied < size && (segment = stream->received.first)) {
		size_t part = min_t(size_t, size - copied,
				    segment->size - segment->consumed);
		void *destination = advance(&to, &part);

		memcpy(destination, segment->data + segment->consumed, part);
		consume(stream, segment, part);
		copied += part;
	}
	return copied;
}

int kernel_recvmsg(struct socket *socket, struct msghdr *message,
		   struct kvec *vector, size_t count, size_t size, int flags)
{
	struct sock *sk = socket->sk;
	int ret;

	if (socket->type != SOCK_STREAM || flags & (MSG_PEEK | MSG_WAITALL))
		gap_reached("this kind of kernel_recvmsg()");
	lock_sock(sk);
	ret = receive_locked(sk, (struct cursor){ vector }, size, flags);
	release_sock(sk);
	return ret;
}

/*
 * A reader that races with another may use the buffer after its call has returned.
 * On the stack, it would then hold something else in each run.
 */
static struct sk_buff *skb_of(struct segment *segment)
{
	if (!segment->skb) {
		segment->skb = sim_scratch(sizeof(*segment->skb));
		*segment->skb = (struct sk_buff){ .head = segment->data,
						  .data = segment->data,
						  .len = segment->size,
						  .tail = segment->size };
	}
	return segment->skb;
}

int tcp_read_sock(struct sock *sk, read_descriptor_t *descriptor,
		  sk_read_actor_t read)
{
	struct stream *stream = stream_of(sk);
	struct segment *segment;
	int copied = 0;

	while (descriptor->count && (segment = stream->received.first)) {
		const int used = read(descriptor, skb_of(segment),
				      segment->consumed,
				      segment->size - segment->consumed);

		if (used <= 0)
			return copied ?: used;
		consume(stream, segment, used);
		copied += used;
	}
	return copied;
}
