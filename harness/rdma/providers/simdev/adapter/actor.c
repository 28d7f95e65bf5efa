// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* ACTOR_ADAPTER: takes the hardware's jobs in turn, one for each step. */
#include "rdma/providers/simdev/adapter/hardware.h"

struct job_list {
	struct hw_job *first, *last;
};

static struct job_list ready, held;
static bool stopped;

static void append(struct job_list *list, struct hw_job *job)
{
	job->next = NULL;
	if (list->first)
		list->last->next = job;
	else
		list->first = job;
	list->last = job;
}

static struct hw_job *take(struct job_list *list)
{
	struct hw_job *job = list->first;

	list->first = job->next;
	return job;
}

static void run_ready_jobs(void)
{
	while (ready.first) {
		struct hw_job *job;

		sim_point(POINT_DMA, ready.first->cq);
		job = take(&ready);
		job->queued = false;
		if (!stopped)
			job->run(job);
	}
	sim_wake(&ready);
}

static void adapter_main(void)
{
	sim_begin();
	run_ready_jobs();
	while (held.first) {
		if (!sim_wait_timeout(&held, "the time to send a late event",
				      SIM_MSEC))
			hw_release_jobs();
		run_ready_jobs();
	}
}

static void wake_adapter(void)
{
	if (sim_is_idle(ACTOR_ADAPTER))
		sim_start(ACTOR_ADAPTER, 0, adapter_main);
	else
		sim_wake(&held);
}

static void add_job(struct job_list *list, struct hw_job *job)
{
	if (job->queued)
		return;
	job->queued = true;
	append(list, job);
	wake_adapter();
}

void hw_queue_job(struct hw_job *job)
{
	add_job(&ready, job);
}

void hw_hold_job(struct hw_job *job)
{
	add_job(&held, job);
}

void hw_release_jobs(void)
{
	if (!held.first)
		return;
	while (held.first)
		append(&ready, take(&held));
	wake_adapter();
}

void hw_stop_jobs(void)
{
	stopped = true;
	hw_release_jobs();
}

void adapter_wait_idle(void)
{
	while (ready.first)
		sim_wait(&ready, "the adapter to finish its work",
			 ACTOR_ADAPTER);
}
