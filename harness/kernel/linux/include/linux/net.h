/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A kernel buffer has no struct page here, so none may be read to see whether a
 * socket can keep the page. The answer is the one that Linux gives for slab
 * memory, and the model of TCP copies what it is sent in any case.
 */
#ifndef CQFUZZ_LINUX_OVER_NET_H
#define CQFUZZ_LINUX_OVER_NET_H

#include_next <linux/net.h>

#define sendpage_ok(page) false

#endif
