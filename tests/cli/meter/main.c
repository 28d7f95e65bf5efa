// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <cqfuzz/module.h>

#include "include/meter.h"

static const struct object_type meter_type = { .prefix = "meter" };

static int meter_destroy(void *meter)
{
	meter_free(meter);
	return 0;
}

static int meter_open(struct op_call *call)
{
	struct meter *meter = kzalloc(sizeof(*meter), GFP_KERNEL);

	if (!meter)
		return -ENOMEM;
	INIT_WORK(&meter->sample_work, meter_sample);
	INIT_WORK(&meter->report_work, meter_report);
	op_make(call, meter, meter_destroy);
	return 0;
}

static int start_sample(struct op_call *call)
{
	struct meter *meter = op_share(call, 0);

	return meter ? schedule_work(&meter->sample_work) : OP_SKIPPED;
}

static int start_report(struct op_call *call)
{
	struct meter *meter = op_share(call, 0);

	return meter ? schedule_work(&meter->report_work) : OP_SKIPPED;
}

DEFINE_OP(meter_open, .help = "make a meter", .group = "module",
	  .makes = &meter_type, .run = meter_open);
DEFINE_OP(start_sample, .help = "queue a sample", .group = "module",
	  .args = { OBJECT_ARG(meter, meter_type) }, .run = start_sample);
DEFINE_OP(start_report, .help = "queue a report", .group = "module",
	  .args = { OBJECT_ARG(meter, meter_type) }, .run = start_report);
DEFINE_OP(meter_close, .help = "destroy a meter", .group = "module",
	  .destroys = true, .args = { OBJECT_ARG(meter, meter_type) },
	  .run = op_destroy);
