// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Workqueues. Each queueing of a work item is a job, kept outside the item,
 * which may be freed while it runs. A job that is free to start gets a worker
 * at once, but stays pending until the scheduler lets that worker run.
 */
#include <linux/preempt.h>
#include <linux/rcupdate.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

#include "check/finding.h"
#include "check/heap.h"
#include "kernel/context.h"
#include "kernel/timer.h"
#include "kernel/watch.h"
#include "sim/sim.h"

/* More would leave too few actors for kernel threads. */
#define MAX_WORKERS 24
/* This is WQ_BH, which older trees lack. */
#define RUNS_IN_SOFTIRQ 1U

struct workqueue_struct {
	unsigned int flags;
	/*
	 * This limit is for the whole queue if it is ordered, and otherwise for
	 * each CPU, which stands for a NUMA node too. 0 means no limit.
	 */
	int max_active;
	unsigned int nr_drainers;
	/* These keys order the items of a queue that runs one at a time. */
	int turns[SIM_MAX_CPUS];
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

#define SYSTEM_QUEUE(name, kind)                                           \
	static struct workqueue_struct name##_queue = { .flags = (kind) }; \
	struct workqueue_struct *name = &name##_queue

SYSTEM_QUEUE(system_wq, 0);
SYSTEM_QUEUE(system_highpri_wq, 0);
SYSTEM_QUEUE(system_long_wq, 0);
SYSTEM_QUEUE(system_freezable_wq, 0);
SYSTEM_QUEUE(system_unbound_wq, WQ_UNBOUND);
SYSTEM_QUEUE(system_dfl_wq, WQ_UNBOUND);
SYSTEM_QUEUE(system_dfl_long_wq, WQ_UNBOUND);
SYSTEM_QUEUE(system_power_efficient_wq, WQ_UNBOUND);
SYSTEM_QUEUE(system_freezable_power_efficient_wq, WQ_UNBOUND);
SYSTEM_QUEUE(system_bh_wq, RUNS_IN_SOFTIRQ);
SYSTEM_QUEUE(system_bh_highpri_wq, RUNS_IN_SOFTIRQ);
#ifdef CQFUZZ_LINUX
SYSTEM_QUEUE(system_percpu_wq, 0);
#else
/* Versions of Linux differ in which of the two schedule_work() uses. */
struct workqueue_struct *system_percpu_wq = &system_wq_queue;
#endif

/* Oldest first. Waiters sleep on this. */
static struct job *jobs;
static struct job *spare_jobs;
static struct canceller *cancellers;
static unsigned int nr_jobs_made;
static unsigned int next_worker;
/* These were spawned because all the fixed workers were busy. */
static actor_set extra_workers;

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
		if (wq->flags & __WQ_ORDERED || other->cpu == job->cpu)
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

static enum actor spawn_worker(void)
{
	enum actor worker;

	if (SIM_MAX_WORKERS + __builtin_popcountll(extra_workers) ==
	    MAX_WORKERS)
		return ACTOR_NONE;
	worker = sim_spawn();
	extra_workers |= actor_bit(worker);
	return worker;
}

/*
 * Workers are used in turn, since one worker's jobs are all ordered, which
 * would hide their races.
 */
static enum actor idle_worker(void)
{
	for (unsigned int tries = 0; tries < SIM_MAX_WORKERS; tries++) {
		enum actor worker = ACTOR_WORKER +
				    next_worker++ % SIM_MAX_WORKERS;

		if (sim_is_idle(worker))
			return worker;
	}
	for_each_actor(worker, extra_workers)
		if (sim_is_idle(worker))
			return worker;
	return spawn_worker();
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

/* Returns the key that orders @job after the one before it, or NULL. */
static const void *turn_key(const struct job *job)
{
	const struct workqueue_struct *wq = job->wq;

	if (wq->flags & __WQ_ORDERED)
		return wq->turns;
	if (wq->max_active == 1 && !(wq->flags & WQ_UNBOUND))
		return &wq->turns[job->cpu];
	return NULL;
}

static void run_job(struct job *job)
{
	struct work_struct *work = job->work;
	struct workqueue_struct *wq = job->wq;
	const int softirq = wq->flags & RUNS_IN_SOFTIRQ ? SOFTIRQ_OFFSET : 0;
	const void *turn = turn_key(job);

	clear_pending(job);
	trace_effect(work);
	job->running = true;
	job->func = work->func;
	sim_acquire(work);
	if (turn)
		sim_acquire(turn);
	sim_set_migratable(sim_self(), wq->flags & WQ_UNBOUND);

	kernel_preempt_add(softirq);
	job->func(work);
	kernel_preempt_sub(softirq);

	kernel_check_balanced("the work item");
	/* The item may be gone, so its address serves only as a key. */
	sim_release(work);
	sim_release(wq);
	if (turn)
		sim_release(turn);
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
	if (wq->flags & WQ_UNBOUND)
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

static void submit(int cpu, struct workqueue_struct *wq,
		   struct work_struct *work)
{
	check_queue(wq);
	if (wq->nr_drainers && !runs_on(wq))
		check_fail(
			"queue-while-draining", work,
			"work is queued from outside on a workqueue that is being drained");
	add_job(work, wq, cpu_for(cpu, wq));
}

/* Even a call that is refused happens before the run that is pending. */
static bool may_queue(struct work_struct *work)
{
	check_initialised(work);
	sim_release(work);
	return !is_pending(work) && !is_being_cancelled(work) &&
	       !is_disabled(work);
}

bool queue_work_on(int cpu, struct workqueue_struct *wq,
		   struct work_struct *work)
{
	sim_point(POINT_QUEUE_WORK, work);
	if (!may_queue(work))
		return false;
	submit(cpu, wq, work);
	return true;
}

void delayed_work_timer_fn(struct timer_list *timer)
{
	struct delayed_work *dwork = container_of(timer, struct delayed_work,
						  timer);

	submit(dwork->cpu, dwork->wq, &dwork->work);
}

/* While its timer runs, the item is pending but has no job for a flush to see. */
static bool queue_delayed(int cpu, struct workqueue_struct *wq,
			  struct delayed_work *dwork, unsigned long delay)
{
	if (!may_queue(&dwork->work))
		return false;
	timer_check(&dwork->timer);
	if (!delay) {
		submit(cpu, wq, &dwork->work);
		return true;
	}
	check_queue(wq);
	dwork->wq = wq;
	dwork->cpu = cpu;
	dwork->work.data.counter |= WORK_STRUCT_PENDING;
	timer_arm(&dwork->timer, jiffies + delay,
		  cpu == WORK_CPU_UNBOUND ? -1 : cpu);
	return true;
}

bool queue_delayed_work_on(int cpu, struct workqueue_struct *wq,
			   struct delayed_work *dwork, unsigned long delay)
{
	sim_point(POINT_QUEUE_WORK, dwork);
	return queue_delayed(cpu, wq, dwork, delay);
}

static void queue_after_grace_period(struct rcu_head *head)
{
	struct rcu_work *rwork = container_of(head, struct rcu_work, rcu);

	sim_release(&rwork->work);
	submit(WORK_CPU_UNBOUND, rwork->wq, &rwork->work);
}

bool queue_rcu_work(struct workqueue_struct *wq, struct rcu_work *rwork)
{
	sim_point(POINT_QUEUE_WORK, rwork);
	if (!may_queue(&rwork->work))
		return false;
	rwork->wq = wq;
	rwork->work.data.counter |= WORK_STRUCT_PENDING;
	call_rcu(&rwork->rcu, queue_after_grace_period);
	return true;
}

struct work_struct *current_work(void)
{
	const struct job *job = job_of(sim_self());

	return job ? job->work : NULL;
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

static bool wait_for_work(struct work_struct *work)
{
	const bool waited = wait_for_jobs(work, NULL, "a work item to end");

	sim_acquire(work);
	return waited;
}

bool flush_work(struct work_struct *work)
{
	kernel_might_sleep("flush_work()");
	sim_point(POINT_FLUSH_WORK, work);
	check_initialised(work);
	return wait_for_work(work);
}

bool flush_delayed_work(struct delayed_work *dwork)
{
	kernel_might_sleep("flush_delayed_work()");
	sim_point(POINT_CANCEL_WORK, dwork);
	check_initialised(&dwork->work);
	timer_check(&dwork->timer);
	if (timer_disarm(&dwork->timer))
		submit(dwork->cpu, dwork->wq, &dwork->work);
	return wait_for_work(&dwork->work);
}

/*
 * Makes @work not pending, and returns whether it was. @timer is that of a
 * delayed item, or NULL.
 */
static bool grab_pending(struct work_struct *work, struct timer_list *timer)
{
	struct job *job;

	sim_point(POINT_CANCEL_WORK, work);
	check_initialised(work);
	if (timer) {
		timer_check(timer);
		if (timer_disarm(timer)) {
			work->data.counter &= ~(long)WORK_STRUCT_PENDING;
			return true;
		}
	}
	/* Like Linux, this spins while the item is on its way to a queue. */
	while (!(job = pending_job(work)) && is_pending(work)) {
		sim_sleep(0);
		heap_check(work);
	}
	if (!job)
		return false;
	clear_pending(job);
	remove_job(job);
	return true;
}

bool mod_delayed_work_on(int cpu, struct workqueue_struct *wq,
			 struct delayed_work *dwork, unsigned long delay)
{
	const bool was_pending = grab_pending(&dwork->work, &dwork->timer);

	queue_delayed(cpu, wq, dwork, delay);
	return was_pending;
}

bool cancel_work(struct work_struct *work)
{
	return grab_pending(work, NULL);
}

bool cancel_delayed_work(struct delayed_work *dwork)
{
	return grab_pending(&dwork->work, &dwork->timer);
}

static bool cancel_and_wait(struct work_struct *work, struct timer_list *timer)
{
	struct canceller self = { .work = work }, **link = &cancellers;
	const bool was_pending = grab_pending(work, timer);

	self.next = cancellers;
	cancellers = &self;
	wait_for_work(work);
	while (*link != &self)
		link = &(*link)->next;
	*link = self.next;

	/* Linux writes to the item here. */
	heap_check(work);
	return was_pending;
}

bool cancel_work_sync(struct work_struct *work)
{
	kernel_might_sleep("cancel_work_sync()");
	return cancel_and_wait(work, NULL);
}

bool cancel_delayed_work_sync(struct delayed_work *dwork)
{
	kernel_might_sleep("cancel_delayed_work_sync()");
	return cancel_and_wait(&dwork->work, &dwork->timer);
}

bool disable_work(struct work_struct *work)
{
	const bool was_pending = cancel_work(work);

	work->data.counter += DISABLED_ONCE;
	return was_pending;
}

bool disable_delayed_work(struct delayed_work *dwork)
{
	const bool was_pending = cancel_delayed_work(dwork);

	dwork->work.data.counter += DISABLED_ONCE;
	return was_pending;
}

bool disable_work_sync(struct work_struct *work)
{
	const bool was_pending = disable_work(work);

	flush_work(work);
	return was_pending;
}

bool disable_delayed_work_sync(struct delayed_work *dwork)
{
	const bool was_pending = disable_delayed_work(dwork);

	flush_work(&dwork->work);
	return was_pending;
}

bool enable_work(struct work_struct *work)
{
	sim_point(POINT_CANCEL_WORK, work);
	if (!WARN(!is_disabled(work), "enabling work that is not disabled"))
		work->data.counter -= DISABLED_ONCE;
	return !is_disabled(work);
}

bool enable_delayed_work(struct delayed_work *dwork)
{
	return enable_work(&dwork->work);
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

/*
 * Older trees order every unbound queue whose max_active is 1. Their
 * alloc_ordered_workqueue() then needs one more flag, to say that the order was
 * asked for, and that tells them from the others.
 */
#define alloc_workqueue(fmt, flags, ...) (flags)
static const bool implies_order = alloc_ordered_workqueue("", 0) !=
				  (WQ_UNBOUND | __WQ_ORDERED);
#undef alloc_workqueue

struct workqueue_struct *alloc_workqueue(const char *fmt, unsigned int flags,
					 int max_active, ...)
{
	struct workqueue_struct *wq = kzalloc(sizeof(*wq), GFP_KERNEL);

	if (implies_order && flags & WQ_UNBOUND && max_active == 1)
		flags |= __WQ_ORDERED;
	if (wq) {
		wq->flags = flags;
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
