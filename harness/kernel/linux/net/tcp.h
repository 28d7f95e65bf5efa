/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * TCP between two sockets of this host, for kernel users that replace a socket's
 * callbacks. The stream is reliable and in order, so there are no sequence numbers
 * and no retransmissions. What is kept of Linux's TCP is its states, which callback
 * runs when, and under which lock.
 *
 * A segment arrives in the wire's softirq with the socket's spinlock held. If a
 * task owns the socket then, that task takes the segment in release_sock().
 *
 * tcp_socket.c has the calls that set connections up and end them, tcp_data.c those
 * that send and receive, and tcp_input.c the segments.
 */
#ifndef CQFUZZ_KERNEL_LINUX_NET_TCP_H
#define CQFUZZ_KERNEL_LINUX_NET_TCP_H

#include <linux/tcp.h>

#include "kernel/linux/net/socket.h"
#include "sim/sim.h"

#define TCP_SEGMENT_BYTES 1448
/* A sender may be this far ahead of the reader. It is small, so that it fills. */
#define TCP_BUFFER_BYTES 8192

enum segment_kind {
	SEGMENT_SYN,
	SEGMENT_SYN_ACK,
	/* This one ends the handshake. */
	SEGMENT_ACK,
	SEGMENT_DATA,
	/* This one tells a sender that it has room again. */
	SEGMENT_WINDOW,
	SEGMENT_FIN,
	SEGMENT_RST,
};

/* Segments, sides and connections are in scratch memory. */
struct segment {
	struct segment *next;
	enum segment_kind kind;
	unsigned int size, consumed;
	/* This is NULL until tcp_read_sock() first hands the segment out. */
	struct sk_buff *skb;
	u8 data[];
};

struct segment_queue {
	struct segment *first, *last;
};

/* An IPv4 address is in its IPv4-mapped form. */
struct tcp_address {
	struct in6_addr host;
	u16 port;
};

/* One of a connection's two sides. It is there before its socket, and after it. */
struct tcp_side {
	struct tcp_side *peer;
	struct tcp_address address;
	/* It holds no reference: the socket clears it when it is closed. */
	struct stream *stream;
	struct segment_queue arriving;
	/* This many bytes that it has sent are unread, and it waits for fewer. */
	unsigned int unread;
	bool wants_room;
	/* The server's side is in its handshake. */
	bool expects_ack;
};

struct stream {
	struct tcp_sock tcp;
	struct tcp_address address;
	/* It is NULL unless the socket has been connected. */
	struct tcp_side *side;
	struct segment_queue received;
	/* It links the listeners, or the sockets that one has yet to hand out. */
	struct stream *next;
	struct stream *unaccepted;
	/* This many segments came while the socket was locked. */
	unsigned int backlog;
	/* This counts the calls of the socket's own callbacks. */
	unsigned int nr_wakeups;
};

static inline struct stream *stream_of(struct sock *sk)
{
	return (struct stream *)sk;
}

static inline struct sock *sock_of(struct stream *stream)
{
	return (struct sock *)stream;
}

static inline void segment_append(struct segment_queue *queue,
				  struct segment *segment)
{
	segment->next = NULL;
	*(queue->first ? &queue->last->next : &queue->first) = segment;
	queue->last = segment;
}

/* tcp_socket.c. Neither of the first two is a scheduling point. */
struct stream *tcp_find_listener(const struct tcp_address *address);
/* Gives @child the callbacks of @listener, and queues it there for accept(). */
void tcp_adopt(struct stream *listener, struct stream *child);
struct stream *tcp_new_stream(void);
/* Sleeps until a callback of the locked socket has run, and unlocks it meanwhile. */
void tcp_wait(struct sock *sk);

/* tcp_input.c. Sending is no scheduling point, and returns the bytes to fill in. */
u8 *tcp_send_segment(struct tcp_side *from, enum segment_kind kind,
		     unsigned int size);
/* Takes the next segment that has come for the locked @stream. */
void tcp_take_segment(struct stream *stream);

#endif
