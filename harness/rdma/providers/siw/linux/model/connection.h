/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * An iWARP connection between two QPs of one device, made through iw_cm. An iWARP
 * QP cannot be moved to RTS by hand, since it needs a TCP connection.
 */
#ifndef CQFUZZ_RDMA_PROVIDERS_SIW_LINUX_MODEL_CONNECTION_H
#define CQFUZZ_RDMA_PROVIDERS_SIW_LINUX_MODEL_CONNECTION_H

#include <rdma/ib_verbs.h>

struct iwarp_connection;

/*
 * Connects the QP with number @client to that with number @server, and waits until
 * both can send. Returns an error pointer if that fails. Either QP may be destroyed
 * while the connection is open.
 */
struct iwarp_connection *iwarp_connect(struct ib_device *device, u32 client,
				       u32 server, bool ipv6);
/* Says whether either side has heard of the connection's end. */
bool iwarp_has_ended(const struct iwarp_connection *connection);
/*
 * Destroys the IDs, which moves a QP that is still connected to the error state.
 * The device's removal does so too, and a second call does nothing.
 */
void iwarp_close(struct iwarp_connection *connection);

#endif
