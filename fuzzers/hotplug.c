// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/vocabulary.h"

static const struct target_weight weights[] = {
	{ "*", 50 },	      { "uverbs", 100 },  { "events", 100 },
	{ "restrack", 150 },  { "hotplug", 500 }, { "user_poll", 100 },
	{ "user_mmap", 150 }, { "exit", 300 },	  { "spoil", 10 },
	{ NULL, 0 },
};

DEFINE_TARGET(hotplug,
	      .help = "unplugging and fatal errors under every kind of user",
	      .weights = weights);
