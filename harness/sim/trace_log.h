/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The scheduler starts the trace and adds scheduling points to it through these
 * calls. This header is private to the simulator.
 */
#ifndef CQFUZZ_SIM_TRACE_LOG_H
#define CQFUZZ_SIM_TRACE_LOG_H

#include "sim/trace.h"

void trace_start(bool enabled);
void trace_point(enum trace_kind kind, enum sim_point point,
		 const volatile void *object, const char *text);

#endif
