// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file carries TCP's segments, and has a socket act on each. */
#include <net/tcp_states.h>

#include "kernel/linux/net/tcp.h"
#include "kernel/linux/net/wire.h"
#include "kernel/packet_fault.h"
#include "kernel/stream_fault.h"
#include "sim/trace.h"

/* A frame delivers the oldest segment, so none passes one that is delayed. */
struct tcp_frame {
	struct wire_frame frame;
	struct tcp_side *to;
};

static enum segment_kind take_kind(struct tcp_side *side,
				   struct segment **taken)
{
	static const char *const names[] = { "SYN",  "SYN-ACK",		"ACK",
					     "data", "a window update", "FIN",
					     "RST" };
	struct segment *segment = side->arriving.first;

	side->arriving.first = segment->next;
	sim_acquire(segment);
	if (segment->kind != SEGMENT_RST && stream_is_reset()) {
		segment->kind = SEGMENT_RST;
		tcp_send_segment(side, SEGMENT_RST, 0);
	}
	trace_note(side->stream, "TCP receives %s", names[segment->kind]);
	*taken = segment;
	return segment->kind;
}

static void take_reset(struct sock *sk)
{
	if (sk->sk_state == TCP_SYN_SENT)
		sk->sk_err = ECONNREFUSED;
	else
		sk->sk_err = sk->sk_state == TCP_CLOSE_WAIT ? EPIPE :
							      ECONNRESET;
	sk->sk_state = TCP_CLOSE;
	sk->sk_shutdown = SHUTDOWN_MASK;
	sk->sk_state_change(sk);
	sk->sk_error_report(sk);
}

static void take_fin(struct sock *sk)
{
	sk->sk_state = sk->sk_shutdown & SEND_SHUTDOWN ? TCP_CLOSE :
							 TCP_CLOSE_WAIT;
	sk->sk_shutdown |= RCV_SHUTDOWN;
	sk->sk_state_change(sk);
	sk->sk_data_ready(sk);
}

void tcp_take_segment(struct stream *stream)
{
	struct sock *sk = sock_of(stream);
	struct segment *segment;
	const enum segment_kind kind = take_kind(stream->side, &segment);

	if (sk->sk_state == TCP_CLOSE) {
		if (kind == SEGMENT_DATA)
			tcp_send_segment(stream->side, SEGMENT_RST, 0);
		return;
	}
	switch (kind) {
	case SEGMENT_SYN_ACK:
		sk->sk_state = TCP_ESTABLISHED;
		tcp_send_segment(stream->side, SEGMENT_ACK, 0);
		sk->sk_state_change(sk);
		break;
	case SEGMENT_DATA:
		segment_append(&stream->received, segment);
		sk->sk_rmem_alloc.counter += segment->size;
		sk->sk_data_ready(sk);
		break;
	case SEGMENT_WINDOW:
		if (sk->sk_socket &&
		    test_bit(SOCK_NOSPACE, &sk->sk_socket->flags))
			sk->sk_write_space(sk);
		break;
	case SEGMENT_FIN:
		take_fin(sk);
		break;
	default:
		take_reset(sk);
	}
}

/* Linux finds a socket and takes its reference under RCU, as if in one step. */
static struct sock *hold(struct stream *stream)
{
	sock_of(stream)->sk_refcnt.refs.counter++;
	return sock_of(stream);
}

/*
 * As in Linux, the listener is not locked, and the new socket is. So the listener
 * can be closed while the callbacks run.
 */
static bool end_handshake(struct tcp_side *side)
{
	struct stream *child = tcp_new_stream(), *listener;
	struct sock *sk = sock_of(child), *parent;

	if (!child)
		return false;
	bh_lock_sock(sk);
	listener = tcp_find_listener(&side->address);
	if (!listener) {
		bh_unlock_sock(sk);
		sock_put(sk);
		return false;
	}
	parent = hold(listener);
	child->address = side->address;
	child->side = side;
	side->stream = child;
	sk->sk_state = TCP_ESTABLISHED;
	tcp_adopt(listener, child);

	hold(child);
	sk->sk_state_change(sk);
	parent->sk_data_ready(parent);
	bh_unlock_sock(sk);
	sock_put(sk);
	sock_put(parent);
	return true;
}

static void take_without_socket(struct tcp_side *side)
{
	struct segment *segment;
	const enum segment_kind kind = take_kind(side, &segment);
	const bool expected_ack = side->expects_ack;

	side->expects_ack = kind == SEGMENT_SYN &&
			    tcp_find_listener(&side->address);
	if (side->expects_ack)
		tcp_send_segment(side, SEGMENT_SYN_ACK, 0);
	else if (kind == SEGMENT_ACK && expected_ack && end_handshake(side))
		return;
	else if (kind != SEGMENT_RST && kind != SEGMENT_FIN &&
		 kind != SEGMENT_WINDOW)
		tcp_send_segment(side, SEGMENT_RST, 0);
}

static void arrive(struct wire_frame *frame)
{
	struct tcp_side *side =
		container_of(frame, struct tcp_frame, frame)->to;
	struct stream *stream = side->stream;
	struct sock *sk;

	if (!stream) {
		take_without_socket(side);
		return;
	}
	sk = hold(stream);
	bh_lock_sock(sk);
	if (sk->sk_lock.owned)
		stream->backlog++;
	else
		tcp_take_segment(stream);
	bh_unlock_sock(sk);
	sock_put(sk);
}

u8 *tcp_send_segment(struct tcp_side *from, enum segment_kind kind,
		     unsigned int size)
{
	struct segment *segment = sim_scratch(sizeof(*segment) + size);
	struct tcp_frame *frame = sim_scratch(sizeof(*frame));

	segment->kind = kind;
	segment->size = size;
	segment_append(&from->peer->arriving, segment);
	sim_release(segment);
	frame->to = from->peer;
	frame->frame.arrive = arrive;
	/* TCP sends again what is lost, so that is only late. */
	if (packet_is_lost() || packet_is_delayed())
		wire_send_late(&frame->frame);
	else
		wire_send(&frame->frame);
	return segment->data;
}
