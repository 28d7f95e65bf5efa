/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What a driver says at the top of each of its ib_device_ops. */
#ifndef CQFUZZ_RDMA_DRIVER_CALL_H
#define CQFUZZ_RDMA_DRIVER_CALL_H

#include "check/fault.h"

/* Records a call that cannot fail. Not a point. */
void driver_call(const char *name, const void *object);

/*
 * Records the call that @site is named after, and says if it is to fail. None
 * does inside world_destroy_objects(), which has no later chance to retry.
 */
bool driver_call_fails(const struct fault_site *site, const void *object);
/* This is the same for a further way to fail, and records nothing. */
bool driver_fault_strikes(const struct fault_site *site);

/*
 * Some calls of the RDMA core destroy an object and ignore the result, so that
 * their caller cannot try again. A consumer sets this around such a call, and
 * a driver then injects no fault into the running actor's destroys.
 */
void driver_set_last_chance(bool last_chance);
bool driver_is_last_chance(void);

/* How many of the running actor's calls have failed so. */
unsigned int driver_call_failures(void);

#endif
