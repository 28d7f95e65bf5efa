// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/vocabulary.h"

static const struct target_weight weights[] = {
	{ "uverbs", 50 },	{ "events", 200 },
	{ "user_poll", 200 },	{ "user_create_cq_ex", 100 },
	{ "user_xrc", 25 },	{ "unplug", 100 },
	{ "fatal_error", 100 }, { NULL, 0 },
};

DEFINE_TARGET(
	events,
	.help = "completion channels, asynchronous events and their readers",
	.weights = weights);
