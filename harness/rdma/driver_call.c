// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Calls into a driver: their trace, and the faults that fail them. */
#include "run/call.h"
#include "rdma/driver_call.h"
#include "sim/sim.h"
#include "sim/trace.h"

static unsigned int failures[NR_ACTORS];

void driver_call(const char *name, const void *object)
{
	trace_add(TRACE_DRIVER_CALL, object, 0, "%s", name);
}

bool driver_fault_strikes(const struct fault_site *site)
{
	if (objects_being_destroyed() || !fault_strikes(site))
		return false;
	failures[sim_self()]++;
	return true;
}

bool driver_call_fails(const struct fault_site *site, const void *object)
{
	driver_call(site->name, object);
	return driver_fault_strikes(site);
}

unsigned int driver_call_failures(void)
{
	return failures[sim_self()];
}

static bool last_chances[NR_ACTORS];

void driver_set_last_chance(bool last_chance)
{
	last_chances[sim_self()] = last_chance;
}

bool driver_is_last_chance(void)
{
	return last_chances[sim_self()];
}
