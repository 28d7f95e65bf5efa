/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The wire between the netdevs. What is sent arrives in the order of sending, in
 * the receive softirq of the last CPU. That softirq is an actor, so the schedule
 * decides when. The sender decides what to lose: see kernel/packet_fault.h.
 */
#ifndef CQFUZZ_KERNEL_LINUX_NET_WIRE_H
#define CQFUZZ_KERNEL_LINUX_NET_WIRE_H

#include <linux/types.h>

/* The sender embeds this in what it sends, and keeps that until it arrives. */
struct wire_frame {
	struct wire_frame *next;
	/* This is called once, under rcu_read_lock(), and may free the frame. */
	void (*arrive)(struct wire_frame *frame);
};

/*
 * Sends @frame, from any context. It is not a scheduling point.
 *
 * Edge: the caller -> arrive().
 */
void wire_send(struct wire_frame *frame);
/* Sends @frame once a timer has run out, so later frames may pass it. */
void wire_send_late(struct wire_frame *frame);

#endif
