/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A module for the tests, in several files. It has two bugs: meter_free() waits
 * for neither of the two work items.
 */
#include <linux/atomic.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

struct meter {
	struct work_struct sample_work, report_work;
	atomic_t samples, reports;
};

void meter_sample(struct work_struct *work);
void meter_report(struct work_struct *work);

static inline void meter_free(struct meter *meter)
{
	kfree(meter);
}

static inline int meter_unused(struct meter *meter)
{
	return atomic_read(&meter->samples);
}
