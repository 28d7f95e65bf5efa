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

/* Sets the operations of the verbs that the reference core lacks. */
void simdev_set_verbs_ops(struct ib_device *ibdev);
/* These set the shares of simdev_region.c and simdev_objects.c. */
void simdev_set_region_ops(struct ib_device *ibdev);
void simdev_set_object_ops(struct ib_device *ibdev);
void simdev_set_page_limits(struct ib_device_attr *attr);

int simdev_devx_method(struct user_call *user,
		       const struct devx_request *request);

/* Sends a command about @hw to the firmware. Returns 0, or -EIO for a fault. */
int simdev_ask_firmware(const void *object, const struct hw_object *hw);

/* A small object of the core's, and the hardware object behind it. */
#define DEFINE_SIMDEV_OBJECT(name)                                            \
	struct simdev_##name {                                                \
		struct ib_##name core;                                        \
		struct hw_object *hw;                                         \
	};                                                                    \
	static inline struct hw_object **name##_hw(struct ib_##name *object)  \
	{                                                                     \
		return &container_of(object, struct simdev_##name, core)->hw; \
	}                                                                     \
	_Static_assert(1, "")

DEFINE_SIMDEV_OBJECT(ah);
DEFINE_SIMDEV_OBJECT(xrcd);
DEFINE_SIMDEV_OBJECT(rwq_ind_table);
DEFINE_SIMDEV_OBJECT(dm);

#endif
