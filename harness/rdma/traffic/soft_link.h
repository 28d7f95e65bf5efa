/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What the providers of software drivers have in common: a device over eth0, which
 * is added and deleted as "rdma link" does it. The link's type is the provider's
 * name. Each function is the member of struct provider that it is named after.
 */
#ifndef CQFUZZ_RDMA_TRAFFIC_SOFT_LINK_H
#define CQFUZZ_RDMA_TRAFFIC_SOFT_LINK_H

#include "rdma/provider.h"

/* Sending a packet, receiving it and the acknowledgement take fewer steps than this. */
#define STEPS_PER_PACKET 1000

void soft_link_probe(void);
int soft_link_remove(void);
bool soft_link_raise_event(enum user_event type, unsigned int nth);
void soft_link_fatal_error(void);
void soft_link_call_returned(void);
int soft_link_devx_command(struct file *filp,
			   const struct devx_request *request);

/* This initialises all of them but the probe. */
#define SOFT_LINK_MEMBERS                                                 \
	.remove = soft_link_remove, .raise_event = soft_link_raise_event, \
	.fatal_error = soft_link_fatal_error,                             \
	.call_returned = soft_link_call_returned,                         \
	.devx_command = soft_link_devx_command

#endif
