// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The warnings with which Linux and core/ answer a driver call that was made to
 * fail. check_excuse_warnings() lets these pass, and no others.
 */
#include "check/finding.h"

#define DESTROYS "@(destroy_*|*_destroy|dealloc_*|dereg_*)"
#define DRAIN_CALLS "@(modify_qp|post_send|post_recv)"

DEFINE_FAULT_WARNING(destroy, DESTROYS, "Destroy of kernel * shouldn't fail*");
DEFINE_FAULT_WARNING(core_kept, DESTROYS, "the driver kept a kernel *");
DEFINE_FAULT_WARNING(core_destroy, DESTROYS,
		     "a kernel * could not be destroyed*");

/* A context is closed, or a command is undone, and an object will not go. */
DEFINE_FAULT_WARNING(cleanup, DESTROYS, "!list_empty(&ufile->uobjects)");
DEFINE_FAULT_WARNING(abort, DESTROYS, "ret");

/* Resource tracking finds that object when the device goes. */
DEFINE_FAULT_WARNING(restrack, DESTROYS, "!xa_empty(xa)");
DEFINE_FAULT_WARNING(core_restrack, DESTROYS, "*objects outlive their device*");

/* So does the GID table, if the object has a global route. */
DEFINE_FAULT_WARNING(gid_table, DESTROYS, "GID entry ref leak*");

/* Linux still has the error after post_destroy_cq, and warns of it again. */
DEFINE_FAULT_WARNING(disable, "pre_destroy_cq",
		     "@(Disable|Destroy) of kernel CQ shouldn't fail*");
DEFINE_FAULT_WARNING(core_disable, "pre_destroy_cq",
		     "a kernel CQ could not be disabled*");

DEFINE_FAULT_WARNING(drain, DRAIN_CALLS, "failed to drain * queue*");
DEFINE_FAULT_WARNING(core_drain, DRAIN_CALLS,
		     "a * queue could not be drained*");
DEFINE_FAULT_WARNING(core_srq, DRAIN_CALLS, "a QP could not leave its SRQ*");
