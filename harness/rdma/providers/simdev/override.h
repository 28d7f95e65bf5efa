/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* How a module makes a driver of its own out of simdev. */
#ifndef CQFUZZ_SIMDEV_OVERRIDE_H
#define CQFUZZ_SIMDEV_OVERRIDE_H

#include <rdma/ib_verbs.h>

struct cqfuzz_driver {
	/* Each takes the place of simdev's. With destroy_cq go both its hooks. */
	const struct ib_device_ops *ops;
	/*
	 * May be NULL. Called in the hard interrupt, in place of the CQ's
	 * comp_handler. No call comes once simdev's destroy_cq has returned 0.
	 */
	void (*completion_event)(struct ib_cq *cq);
};

/* At most one module defines this. */
extern const struct cqfuzz_driver cqfuzz_driver;

/* simdev's own operations, for a module's to call. */
extern struct ib_device_ops simdev_base_ops;

#endif
