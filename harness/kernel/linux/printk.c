// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Nobody reads the log: what is wrong enough to matter comes with a WARN(). */
#include "kernel/linux/stand_in.h"

DOES_NOTHING(_printk);
DOES_NOTHING(vprintk);
DOES_NOTHING(___ratelimit);
DOES_NOTHING(__printk_ratelimit);
DOES_NOTHING(_dev_printk);
DOES_NOTHING(_dev_err);
DOES_NOTHING(_dev_warn);
DOES_NOTHING(_dev_notice);
DOES_NOTHING(_dev_info);
DOES_NOTHING(dev_printk_emit);
DOES_NOTHING(dev_driver_string);
DOES_NOTHING(do_trace_netlink_extack);

/* A report of a corrupt list calls this first, to describe the memory. */
DOES_NOTHING(mem_dump_obj);
