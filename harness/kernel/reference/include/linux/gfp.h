/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef _LINUX_GFP_H
#define _LINUX_GFP_H

#include <linux/types.h>

#define __GFP_HIGH ((__force gfp_t)0x01)
#define __GFP_DIRECT_RECLAIM ((__force gfp_t)0x02)
#define __GFP_ZERO ((__force gfp_t)0x04)
#define __GFP_NOWARN ((__force gfp_t)0x08)
#define __GFP_NOFAIL ((__force gfp_t)0x10)

#define GFP_KERNEL __GFP_DIRECT_RECLAIM
#define GFP_ATOMIC __GFP_HIGH
#define GFP_NOWAIT __GFP_NOWARN

#endif
