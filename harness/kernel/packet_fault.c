// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/packet_fault.h"

#include "check/fault.h"

DEFINE_OPTIONAL_FAULT_SITE(packet_loss, "the network drops a packet");
DEFINE_OPTIONAL_FAULT_SITE(
	packet_delay, "the network holds a packet back, and others pass it");
DEFINE_OPTIONAL_FAULT_SITE(packet_duplicate,
			   "the network delivers a packet twice");

bool packet_is_lost(void)
{
	return fault_strikes(&packet_loss_fault);
}

bool packet_is_delayed(void)
{
	return fault_strikes(&packet_delay_fault);
}

bool packet_is_duplicated(void)
{
	return fault_strikes(&packet_duplicate_fault);
}
