/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The peers of the QPs that kernel consumers connect. A peer is a second QP on
 * the same device, which is reached over the wire. These are the members of
 * struct provider with the same names.
 *
 * A peer that meets an error disconnects, as it would through a connection
 * manager: the consumer's QP goes to the error state. So all that the consumer
 * has posted completes in the end, whatever the network loses.
 */
#ifndef CQFUZZ_RDMA_PROVIDERS_RXE_LINUX_PEER_H
#define CQFUZZ_RDMA_PROVIDERS_RXE_LINUX_PEER_H

#include <rdma/ib_verbs.h>

int peer_connect(struct ib_qp *qp);
void peer_receives(unsigned int qp_number, unsigned int count);
bool peer_sends(unsigned int qp_number, unsigned int count);
void peer_wait_idle(void);
int peer_destroy_connected(struct ib_qp *qp);

#endif
