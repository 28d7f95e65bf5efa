// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * There are often more workers than jobs. They take short turns, and are paused
 * in between: one that was started afresh would have to replay its corpus.
 */
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

#include "command/ending.h"
#include "command/front/campaign.h"

#define TICK_MICROSECONDS 10000
#define TURN_SECONDS 0.25
/* A run takes under a second even at the simulator's step limit. */
#define HANG_SECONDS 20
/* A run that mostly waits, be it asleep or for a busy machine, gets this long. */
#define WAIT_SECONDS (6 * HANG_SECONDS)
#define STOP_SECONDS 2
#define MAX_FAILURES 5
#define LOW_DISK_BYTES (1 << 20)

/* libFuzzer takes 0 for "choose one", and reads no more than 31 bits. */
static uint32_t next_seed(struct campaign *campaign)
{
	uint64_t mixed = campaign->seed +
			 campaign->nr_started++ * 0x9e3779b9ULL;

	return mixed % INT32_MAX + 1;
}

static bool has_turn(const struct campaign *campaign,
		     const struct worker *worker)
{
	unsigned int ahead = 0;

	for (unsigned int i = 0; i < campaign->nr_workers; i++) {
		const struct worker *other = &campaign->workers[i];

		ahead += !other->retired &&
			 (other->served < worker->served ||
			  (other->served == worker->served && other < worker));
	}
	return !worker->retired && ahead < campaign->jobs;
}

static void deal_turns(struct campaign *campaign)
{
	for (unsigned int i = 0; i < campaign->nr_workers; i++) {
		struct worker *worker = &campaign->workers[i];
		bool its_turn = has_turn(campaign, worker);

		if (its_turn && !worker->pid)
			worker_start(worker, next_seed(campaign));
		worker_set_paused(worker, !its_turn);
	}
}

/* Short enough for each worker to get two, however brief the search. */
static double turn_seconds(const struct campaign *campaign)
{
	double half_share = campaign->time_limit * campaign->jobs /
			    campaign->nr_workers / 2;

	return half_share < TURN_SECONDS ? half_share : TURN_SECONDS;
}

static void count_failure(struct worker *worker)
{
	worker->retired = ++worker->failures == MAX_FAILURES;
	if (worker->retired)
		say("giving up on %s under the %s sanitizer, which has died %d times",
		    worker->target, sanitizer_name(worker->sanitizer),
		    MAX_FAILURES);
}

static void handle_death(struct campaign *campaign, struct worker *worker,
			 int code)
{
	status_clear();
	if (!worker->worker_log->executions) {
		if (!campaign->broken)
			fprintf(stderr,
				"%scqfuzz: the target %s could not start\n",
				worker->log, worker->target);
		campaign->broken = true;
		return;
	}
	if (code == 128 + SIGKILL) {
		say("%s was killed from outside; if memory is short, use fewer --jobs",
		    worker->target);
		campaign->broken = worker->failures + 1 == MAX_FAILURES;
	} else if (code == EXIT_USAGE || code == 128 + SIGXCPU) {
		fputs(worker->log, stderr);
		say("%s was stopped by a limit or a failure of this machine",
		    worker->target);
		campaign->broken = true;
	} else if (code == WORKER_OUT_OF_MEMORY) {
		campaign_collect_fatal(campaign, worker, "out-of-memory",
				       format("the process grew past %d MB",
					      WORKER_MEMORY_MB));
	} else {
		fputs(worker->log, stderr);
		campaign_collect_fatal(
			campaign, worker, "crash",
			format("the process ended with code %d before any check could name the cause",
			       code));
	}
	count_failure(worker);
}

static double processor_seconds(pid_t pid)
{
	struct timespec used = { 0 };
	clockid_t clock;

	if (!clock_getcpuclockid(pid, &clock))
		clock_gettime(clock, &used);
	return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static void watch_for_hang(struct campaign *campaign, struct worker *worker,
			   double elapsed)
{
	uint64_t executions = worker->worker_log->executions;

	worker->stalled = executions == worker->last_executions ?
				  worker->stalled + elapsed :
				  0;
	worker->last_executions = executions;
	if (worker->stalled == 0)
		worker->cpu_before_stall = processor_seconds(worker->pid);
	if (worker->stalled < HANG_SECONDS || !executions)
		return;
	if (worker->stalled < WAIT_SECONDS &&
	    processor_seconds(worker->pid) - worker->cpu_before_stall <
		    HANG_SECONDS)
		return;
	worker_kill(worker);
	campaign_collect_fatal(
		campaign, worker, "timeout",
		format("one run took over %d s: does it loop inside the harness?",
		       HANG_SECONDS));
	count_failure(worker);
}

static void tend(struct campaign *campaign, struct worker *worker,
		 double elapsed)
{
	int code;

	if (!worker->pid)
		return;
	if (worker->paused)
		elapsed = 0;
	worker->served += elapsed;
	if (!worker->worker_log->searching)
		worker->loading += elapsed;
	code = worker_reap(worker);
	campaign_collect(campaign, worker);
	if (code < 0)
		watch_for_hang(campaign, worker, elapsed);
	else if (code != EXIT_CLEAN)
		handle_death(campaign, worker, code);
}

/* libFuzzer does not say when it cannot write a corpus file. */
static void watch_disk(const struct campaign *campaign)
{
	static bool warned;
	struct statvfs disk;

	if (warned || statvfs(campaign->out, &disk) || !disk.f_blocks ||
	    disk.f_bavail * disk.f_frsize >= LOW_DISK_BYTES)
		return;
	warned = true;
	status_clear();
	say("the disk that holds %s is full: the search goes on, but new corpus files are lost, and findings will be printed here",
	    campaign->out);
}

static bool is_over(const struct campaign *campaign)
{
	bool any_left = false;

	for (unsigned int i = 0; i < campaign->nr_workers; i++)
		any_left |= !campaign->workers[i].retired;
	return stop_signal || campaign->broken || !any_left ||
	       campaign->seconds >= campaign->time_limit ||
	       (!campaign->options->keep_going &&
		campaign_count(campaign, FOUND_NEW));
}

/*
 * A worker stops between two runs. One that does not is in a run that may never
 * end, which must not pass for a clean search, so it gets its full time.
 */
static void await_worker(struct campaign *campaign, struct worker *worker,
			 double deadline)
{
	double last = monotonic_seconds();

	while (worker->pid && worker_reap(worker) < 0) {
		const double now = monotonic_seconds();
		const bool needs_verdict = worker->worker_log->executions &&
					   !stop_signal &&
					   !campaign_count(campaign, FOUND_NEW);

		if (now > deadline && !needs_verdict)
			worker_kill(worker);
		else
			watch_for_hang(campaign, worker, now - last);
		last = now;
		usleep(TICK_MICROSECONDS / 10);
	}
}

static void stop_workers(struct campaign *campaign)
{
	double deadline = monotonic_seconds() + STOP_SECONDS;

	for (unsigned int i = 0; i < campaign->nr_workers; i++) {
		struct worker *worker = &campaign->workers[i];

		if (worker->pid)
			worker->worker_log->stop = true;
		worker_set_paused(worker, false);
	}
	for (unsigned int i = 0; i < campaign->nr_workers; i++) {
		struct worker *worker = &campaign->workers[i];

		await_worker(campaign, worker, deadline);
		if (worker->worker_log)
			campaign_collect(campaign, worker);
	}
}

static void tick(struct campaign *campaign)
{
	double elapsed;

	usleep(TICK_MICROSECONDS);
	elapsed = monotonic_seconds() - campaign->began - campaign->seconds;
	/* After Ctrl-Z or a suspend, the workers have not been running either. */
	if (elapsed > HANG_SECONDS / 4.0) {
		campaign->began += elapsed;
		elapsed = 0;
	}
	campaign->seconds += elapsed;
	for (unsigned int i = 0; i < campaign->nr_workers; i++)
		tend(campaign, &campaign->workers[i], elapsed);
	status_update(campaign);
}

void campaign_search(struct campaign *campaign)
{
	double next_turn = 0;

	campaign->began = monotonic_seconds();
	while (!is_over(campaign)) {
		if (campaign->seconds >= next_turn) {
			next_turn = campaign->seconds + turn_seconds(campaign);
			deal_turns(campaign);
			watch_disk(campaign);
		}
		tick(campaign);
	}
	stop_workers(campaign);
	status_clear();
	campaign->interrupted = stop_signal;
	/* That signal was for the search. Only another one stops the shrinking. */
	stop_signal = 0;
}
