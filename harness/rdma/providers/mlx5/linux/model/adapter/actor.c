// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The adapter's own thread of control, and the edges between it and the driver. */
#include "rdma/providers/mlx5/linux/model/adapter/inside.h"

bool hca_is_cut_off;

/* These keys order the driver before the adapter, and the adapter before the driver. */
static char to_adapter, to_driver;
/* Something is held back until this time, or it is 0. */
static uint64_t wake_time;
/* On real threads the adapter can run between a write barrier and the doorbell record after it. */
static bool record_may_follow;

void hca_wake_at(uint64_t time)
{
	wake_time = min_not_zero(wake_time, time);
}

static bool step(void)
{
	sim_acquire(&to_adapter);
	wake_time = 0;
	return !hca_is_cut_off && (hca_step_interrupts() ||
				   hca_step_commands() || hca_step_queues());
}

/* The time runs out only when nobody can run, and so after the record is written. */
static void wait_for_record(void)
{
	record_may_follow = false;
	if (sim_wait_timeout(&to_adapter, "a doorbell record", SIM_USEC))
		record_may_follow = true;
}

static void adapter_main(void)
{
	for (sim_begin();; sim_begin()) {
		if (step())
			continue;
		sim_wake(&to_driver);
		if (record_may_follow)
			wait_for_record();
		else if (wake_time)
			sim_wait_timeout(&to_adapter, "a doorbell",
					 wake_time - sim_now());
		else
			return;
	}
}

void hca_kick(void)
{
	sim_release(&to_adapter);
	if (sim_is_idle(ACTOR_ADAPTER))
		sim_start(ACTOR_ADAPTER, 0, adapter_main);
	else
		sim_wake(&to_adapter);
}

void hca_publish(void)
{
	sim_release(&to_driver);
}

void hca_note_read_barrier(void)
{
	sim_acquire(&to_driver);
}

void hca_note_write_barrier(void)
{
	sim_release(&to_adapter);
	for_each_object(qp, HCA_QP)
	{
		if (!qp->is_kernels || qp->qp.state != MLX5_QP_STATE_ERR)
			continue;
		record_may_follow = sim_has_real_threads;
		hca_kick();
	}
}

void hca_wait_idle(void)
{
	while (!hca_is_cut_off && hca_queues_are_busy()) {
		hca_kick();
		sim_wait(&to_driver, "the adapter", ACTOR_ADAPTER);
	}
	sim_acquire(&to_driver);
}

void hca_cut_off(void)
{
	hca_is_cut_off = true;
	hca_reset();
	hca_kick();
}
