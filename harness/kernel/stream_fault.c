// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/stream_fault.h"

#include "check/fault.h"

DEFINE_OPTIONAL_FAULT_SITE(
	tcp_reset, "the network resets a connection as a segment arrives");
DEFINE_OPTIONAL_FAULT_SITE(tcp_short_write,
			   "TCP has room for only half of what is written");

bool stream_is_reset(void)
{
	return fault_strikes(&tcp_reset_fault);
}

bool stream_write_is_short(void)
{
	return fault_strikes(&tcp_short_write_fault);
}
