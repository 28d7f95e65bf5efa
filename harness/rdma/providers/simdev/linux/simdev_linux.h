/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The parts of simdev that only the real ib_core has a use for. */
#ifndef CQFUZZ_SIMDEV_LINUX_SIMDEV_LINUX_H
#define CQFUZZ_SIMDEV_LINUX_SIMDEV_LINUX_H

#include "rdma/providers/simdev/simdev.h"

/* Makes @ibdev's port an InfiniBand one, or with @roce an Ethernet one. */
void simdev_set_port_ops(struct ib_device *ibdev, bool roce);
void simdev_set_counter_ops(struct ib_device *ibdev);

/* Binds a RoCE port to eth0, which it makes if need be. Returns 0 or an errno. */
int simdev_attach_netdev(struct ib_device *ibdev);

#endif
