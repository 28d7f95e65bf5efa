// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Runs many programs of one task each, and prints the result of every step. */
#include "base.h"

#include <sched.h>
#include <sys/wait.h>

static int print_result(int step, int result)
{
	printf("repro: step %d gives %d\n", step, result);
	fflush(stdout);
	return result;
}

#define RESULT(n, call) print_result(n, call)

/* Later steps need what this one makes. */
#define VITAL_RESULT(n, call) (RESULT(n, call) < 0 ? exit(2) : (void)0)

/* As in the simulator, queued work waits until the task sleeps. */
static void share_one_cpu(void)
{
	const int file = open("/sys/devices/virtual/workqueue/cpumask",
			      O_WRONLY | O_CLOEXEC);
	cpu_set_t cpus;

	dprintf(file, "2");
	close(file);
	CPU_ZERO(&cpus);
	CPU_SET(1, &cpus);
	sched_setaffinity(0, sizeof(cpus), &cpus);
	sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 });
}

static void run_apart(void (*program)(void))
{
	if (!fork()) {
		share_one_cpu();
		alarm(20);
		program();
		exit(0);
	}
	wait(NULL);
}
