/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What a program's faults can do to a packet on the simulated network. The sites
 * are in every build, so that every program parses, but only a Linux tree has a
 * network that visits them.
 */
#ifndef CQFUZZ_KERNEL_PACKET_FAULT_H
#define CQFUZZ_KERNEL_PACKET_FAULT_H

#include "base/types.h"

/* Each counts one visit to its site. None is a scheduling point. */
bool packet_is_lost(void);
bool packet_is_delayed(void);
bool packet_is_duplicated(void);

#endif
