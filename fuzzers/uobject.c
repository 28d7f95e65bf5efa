// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/vocabulary.h"

static const struct target_weight weights[] = {
	{ "uverbs", 100 },	  { "spoil", 100 },
	{ "user_queries", 70 },	  { "user_memory", 70 },
	{ "user_queues", 70 },	  { "user_xrc", 70 },
	{ "user_datagrams", 70 }, { "user_wq", 70 },
	{ "user_mmap", 50 },	  { NULL, 0 },
};

DEFINE_TARGET(uobject, .help = "user space's handles, and closing a context",
	      .weights = weights);
