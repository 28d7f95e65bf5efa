// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The fault sites of linux/, which programs may name in any build. */
#include "check/fault.h"

DEFINE_SHARED_FAULT_SITE(query_port, "the driver cannot read a port's state");
DEFINE_SHARED_FAULT_SITE(add_gid, "the driver cannot program a GID");
DEFINE_SHARED_FAULT_SITE(enable_driver,
			 "the driver fails as the device is enabled");
DEFINE_SHARED_FAULT_SITE(counter_bind_qp,
			 "the driver cannot bind a QP to a counter");
DEFINE_SHARED_FAULT_SITE(rereg_user_mr, "the driver cannot change an MR");
DEFINE_SHARED_FAULT_SITE(
	query_object,
	"the driver cannot read or change an object's attributes");
DEFINE_SHARED_FAULT_SITE(
	create_object,
	"the driver cannot make an object that has no fault site of its own");
DEFINE_SHARED_FAULT_SITE(
	destroy_object,
	"the driver cannot destroy an object that has no fault site of its own");
DEFINE_SHARED_FAULT_SITE(attach_mcast, "the driver cannot add a QP to a group");
