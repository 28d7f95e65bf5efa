// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The fault sites of linux/, which programs may name in any build. */
#include "check/fault.h"

DEFINE_SHARED_FAULT_SITE(query_port, "the driver cannot read a port's state");
DEFINE_SHARED_FAULT_SITE(add_gid, "the driver cannot program a GID");
DEFINE_SHARED_FAULT_SITE(enable_driver,
			 "the driver fails as the device is enabled");
DEFINE_SHARED_FAULT_SITE(counter_bind_qp,
			 "the driver cannot bind a QP to a counter");
