// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <meter.h>

void meter_sample(struct work_struct *work)
{
	struct meter *meter = container_of(work, struct meter, sample_work);

	atomic_add(METER_STEP, &meter->samples);
}

void meter_report(struct work_struct *work)
{
	struct meter *meter = container_of(work, struct meter, report_work);

	atomic_add(METER_STEP, &meter->reports);
}
