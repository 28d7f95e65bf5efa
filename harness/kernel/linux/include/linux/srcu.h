/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Makes init_srcu_struct() one function, whatever the tree wraps it in. */
#ifndef CQFUZZ_LINUX_OVER_SRCU_H
#define CQFUZZ_LINUX_OVER_SRCU_H

#include_next <linux/srcu.h>

#undef init_srcu_struct
int init_srcu_struct(struct srcu_struct *ssp);

#endif
