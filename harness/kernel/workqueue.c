// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Workqueues. Each queueing of a work item is a job, kept outside the item,
 * which may be freed while it runs. A job that is free to start gets a worker
 * at once, but stays pending until the scheduler lets that worker run.
 */
#include <linux/slab.h>
#include <linux/workqueue.h>

#include "check/finding.h"
#include "check/heap.h"
#include "kernel/context.h"
#include "kernel/watch.h"
#include "sim/sim.h"

struct workqueue_struct {
	bool unbound;
	/* For the whole queue if unbound, or else for each CPU. 0: no limit. */
	int max_active;
	unsigned int nr_drainers;
};

struct job {
	struct job *next;
	struct work_struct *work;
	work_func_t func;
	struct workqueue_struct *wq;
	unsigned int number;
	unsigned int cpu;
	/* ACTOR_NONE while it has to wait for other jobs. */
	enum actor worker;
	bool running;
};

/* On the stack of cancel_work_sync(), which keeps @work from being queued. */
struct canceller {
	struct canceller *next;
	const struct work_struct *work;
};

static struct workqueue_struct bound_queue, unbound_queue = { .unbound = true };
struct workqueue_struct *system_wq = &bound_queue;
struct workqueue_struct *system_percpu_wq = &bound_queue;
struct workqueue_struct *system_highpri_wq = &bound_queue;
struct workqueue_struct *system_long_wq = &bound_queue;
struct workqueue_struct *system_unbound_wq = &unbound_queue;
struct workqueue_struct *system_dfl_wq = &unbound_queue;

/* Oldest first. Waiters sleep on this. */
static struct job *jobs;
static struct job *spare_jobs;
static struct canceller *cancellers;
static unsigned int nr_jobs_made;
static unsigned int next_worker;

#define for_each_job(pos) for (struct job *pos = jobs; pos; pos = pos->next)

static bool is_pending(const struct work_struct *work)
{
	return work->data.counter & WORK_STRUCT_PENDING;
}

/* Counts in the top byte of the item's data, which INIT_WORK() leaves clear. */
#define DISABLED_ONCE (1L << 56)

static bool is_disabled(const struct work_struct *work)
{
	return work->data.counter >= DISABLED_ONCE;
}

static struct job *pending_job(const struct work_struct *work)
{
	for_each_job(job)
		if (job->work == work && !job->running)
			return job;
	return NULL;
}

static struct job *job_of(enum actor worker)
{
	for_each_job(job)
		if (job->worker == worker)
			return job;
	return NULL;
}

static bool may_start(const struct job *job)
{
	const struct workqueue_struct *wq = job->wq;
	int active = 0;

	for_each_job(other) {
		if (other->wq != wq || other->worker == ACTOR_NONE)
			continue;
		if (other->work == job->work && other->func == job->func)
			return false;
		if (wq->unbound || other->cpu == job->cpu)
			active++;
	}
	return !wq->max_active || active < wq->max_active;
}

static struct job *next_to_start(void)
{
	for_each_job(job)
		if (job->worker == ACTOR_NONE && may_start(job))
			return job;
	return NULL;
}

/* In turn: one worker's jobs are all ordered, which would hide their races. */
static enum actor idle_worker(void)
{
	for (unsigned int tries = 0; tries < SIM_MAX_WORKERS; tries++) {
		enum actor worker = ACTOR_WORKER +
				    next_worker++ % SIM_MAX_WORKERS;

		if (sim_is_idle(worker))
			return worker;
	}
	return ACTOR_NONE;
}

static void worker_main(void);

static void start_workers(void)
{
	struct job *job;

	while ((job = next_to_start())) {
		job->worker = idle_worker();
		if (job->worker == ACTOR_NONE)
			return;
		sim_start(job->worker, job->cpu, worker_main);
	}
}

static void add_job(struct work_struct *work, struct workqueue_struct *wq,
		    unsigned int cpu)
{
	struct job *job = spare_jobs, **tail = &jobs;

	if (job)
		spare_jobs = job->next;
	else
		job = sim_scratch(sizeof(*job));
	job->next = NULL;
	job->work = work;
	job->func = work->func;
	job->wq = wq;
	job->number = ++nr_jobs_made;
	job->cpu = cpu;
	job->worker = ACTOR_NONE;
	job->running = false;
	while (*tail)
		tail = &(*tail)->next;
	*tail = job;

	work->data.counter |= WORK_STRUCT_PENDING;
	/* Linux links the item here, so whatever overwrites this breaks it. */
	work->entry.next = (struct list_head *)job;
	kernel_watch(work, "free-while-queued", "a queued work item",
		     "queued by");
	trace_cause(work);
	start_workers();
}

static void remove_job(struct job *job)
{
	struct job **link = &jobs;

	while (*link != job)
		link = &(*link)->next;
	*link = job->next;
	job->next = spare_jobs;
	spare_jobs = job;
	sim_wake(&jobs);
	start_workers();
}

static void check_intact(const struct job *job)
{
	const struct work_struct *work = job->work;

	if (!is_pending(work) || work->entry.next != (const void *)job)
		check_fail("work-corrupt", work,
			   "a work item was overwritten while it was queued");
}

static void check_initialised(const struct work_struct *work)
{
	const struct job *job = pending_job(work);

	if (job)
		check_intact(job);
	else if (!work->func || work->entry.next != &work->entry)
		check_fail(
			"work-corrupt", work,
			"a work item is used that INIT_WORK() has not set up");
}

static void clear_pending(const struct job *job)
{
	struct work_struct *work = job->work;

	check_intact(job);
	work->data.counter &= ~(long)WORK_STRUCT_PENDING;
	work->entry.next = &work->entry;
	kernel_unwatch(work);
}

static void run_job(struct job *job)
{
	struct work_struct *work = job->work;

	clear_pending(job);
	trace_effect(work);
	job->running = true;
	job->func = work->func;
	sim_acquire(work);
	if (job->wq->unbound && job->wq->max_active == 1)
		sim_acquire(job->wq);

	job->func(work);

	kernel_check_balanced("the work item");
	/* Only as a key: the item may be gone. */
	sim_release(work);
	sim_release(job->wq);
	remove_job(job);
}

static void worker_main(void)
{
	struct job *job;

	do {
		sim_begin();
		/* There is none if it has been cancelled. */
		job = job_of(sim_self());
		if (job)
			run_job(job);
		/* One is left only if all other workers are busy. */
		start_workers();
		job = next_to_start();
		if (job)
			job->worker = sim_self();
	} while (job);
}

static bool is_being_cancelled(const struct work_struct *work)
{
	for (const struct canceller *c = cancellers; c; c = c->next)
		if (c->work == work)
			return true;
	return false;
}

static bool runs_on(const struct workqueue_struct *wq)
{
	const struct job *own = job_of(sim_self());

	return own && own->wq == wq;
}

static unsigned int cpu_for(int cpu, const struct workqueue_struct *wq)
{
	if (wq->unbound)
		return nr_jobs_made % sim_nr_cpus();
	return (unsigned int)cpu < sim_nr_cpus() ? (unsigned int)cpu :
						   sim_cpu();
}

static void check_queue(const struct workqueue_struct *wq)
{
	if (!wq)
		check_fail("null-dereference", NULL, "the workqueue is NULL");
	heap_check(wq);
}

bool queue_work_on(int cpu, struct workqueue_struct *wq,
		   struct work_struct *work)
{
	sim_point(POINT_QUEUE_WORK, work);
	check_initialised(work);
	sim_release(work);
	if (is_pending(work) || is_being_cancelled(work) || is_disabled(work))
		return false;
	check_queue(wq);
	if (wq->nr_drainers && !runs_on(wq))
		check_fail(
			"queue-while-draining", work,
			"work is queued from outside on a workqueue that is being drained");
	add_job(work, wq, cpu_for(cpu, wq));
	return true;
}

/* @work or @wq picks the jobs. Returns whether there were any. */
static bool wait_for_jobs(const struct work_struct *work,
			  const struct workqueue_struct *wq, const char *what)
{
	const unsigned int last = nr_jobs_made;

	for (bool waited = false;; waited = true) {
		const struct job *job = jobs;

		while (job && job->work != work && job->wq != wq)
			job = job->next;
		if (!job || job->number > last)
			return waited;
		sim_wait(&jobs, what, job->worker);
	}
}

bool flush_work(struct work_struct *work)
{
	bool waited;

	kernel_might_sleep("flush_work()");
	sim_point(POINT_FLUSH_WORK, work);
	check_initialised(work);
	waited = wait_for_jobs(work, NULL, "a work item to end");
	sim_acquire(work);
	return waited;
}

static bool grab_pending(struct work_struct *work)
{
	struct job *job;

	sim_point(POINT_CANCEL_WORK, work);
	check_initialised(work);
	job = pending_job(work);
	if (!job)
		return false;
	clear_pending(job);
	remove_job(job);
	return true;
}

bool cancel_work(struct work_struct *work)
{
	return grab_pending(work);
}

bool cancel_work_sync(struct work_struct *work)
{
	struct canceller self = { .work = work }, **link = &cancellers;
	bool was_pending;

	kernel_might_sleep("cancel_work_sync()");
	was_pending = grab_pending(work);
	self.next = cancellers;
	cancellers = &self;
	wait_for_jobs(work, NULL, "a work item to end");
	while (*link != &self)
		link = &(*link)->next;
	*link = self.next;

	/* Linux writes to the item here. */
	heap_check(work);
	sim_acquire(work);
	return was_pending;
}

bool disable_work(struct work_struct *work)
{
	bool was_pending = grab_pending(work);

	work->data.counter += DISABLED_ONCE;
	return was_pending;
}

bool disable_work_sync(struct work_struct *work)
{
	bool was_pending = disable_work(work);

	flush_work(work);
	return was_pending;
}

bool enable_work(struct work_struct *work)
{
	sim_point(POINT_CANCEL_WORK, work);
	if (!WARN(!is_disabled(work), "enabling work that is not disabled"))
		work->data.counter -= DISABLED_ONCE;
	return !is_disabled(work);
}

static bool flush_queue(struct workqueue_struct *wq)
{
	bool waited = wait_for_jobs(NULL, wq, "a workqueue to be flushed");

	sim_acquire(wq);
	return waited;
}

void __flush_workqueue(struct workqueue_struct *wq)
{
	kernel_might_sleep("flush_workqueue()");
	sim_point(POINT_FLUSH_WORKQUEUE, wq);
	check_queue(wq);
	flush_queue(wq);
}

void drain_workqueue(struct workqueue_struct *wq)
{
	kernel_might_sleep("drain_workqueue()");
	sim_point(POINT_FLUSH_WORKQUEUE, wq);
	check_queue(wq);
	wq->nr_drainers++;
	while (flush_queue(wq))
		;
	wq->nr_drainers--;
}

struct workqueue_struct *alloc_workqueue(const char *fmt, unsigned int flags,
					 int max_active, ...)
{
	struct workqueue_struct *wq = kzalloc(sizeof(*wq), GFP_KERNEL);

	if (wq) {
		wq->unbound = flags & WQ_UNBOUND;
		wq->max_active = max_active;
	}
	return wq;
}

void destroy_workqueue(struct workqueue_struct *wq)
{
	drain_workqueue(wq);
	/* kfree() is a point, and nothing may be queued there either. */
	wq->nr_drainers++;
	kfree(wq);
}
