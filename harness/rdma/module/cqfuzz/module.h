/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The one header of a module: a driver or a consumer that --module adds to the
 * code under test. Otherwise a module is ordinary kernel code. docs/modules.md
 * is the reference; what it names stays working in later releases.
 */
#ifndef CQFUZZ_MODULE_CQFUZZ_MODULE_H
#define CQFUZZ_MODULE_CQFUZZ_MODULE_H

#include <linux/completion.h>
#include <linux/delay.h>
#include <linux/interrupt.h>
#include <linux/kref.h>
#include <linux/mutex.h>
#include <linux/slab.h>
#include <linux/spinlock.h>
#include <linux/workqueue.h>
#include <rdma/ib_verbs.h>

/* A consumer: DEFINE_OP(), op_*(), client_device() and client_pd(). */
#include "rdma/verbs/client.h"
#include "run/op.h"

/* A driver: struct cqfuzz_driver, simdev's structures, and the adapter. */
#include "rdma/providers/simdev/adapter/adapter.h"
#include "rdma/compat.h"
#include "rdma/providers/simdev/override.h"
#include "rdma/providers/simdev/simdev.h"

/* Either: adapter_peer_sends(), DEFINE_FAULT_SITE() and fault_strikes(). */
#include "rdma/providers/simdev/adapter/outside.h"
#include "check/fault.h"

#endif
