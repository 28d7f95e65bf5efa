// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* main() uses these to take the tasks and the kernel's delays through their order. */
#include "base.h"

#include <glob.h>
#include <pthread.h>
#include <semaphore.h>

#define MAX_STEPS 520

#define MAX_DELAYS 16

static sem_t turns[MAX_STEPS];
static _Atomic bool has_ended[MAX_STEPS];

/* Later attempts vary the delays, as a real kernel may pass a line more often. */
static int attempt;

static int end_step(int step, int result)
{
	printf("repro: step %d gives %d\n", step, result);
	has_ended[step] = true;
	return result;
}

/* A task waits here until main() starts the step. */
#define STEP(n, call) (sem_wait(&turns[n]), end_step(n, call))

/* Later steps need what this one makes. */
#define VITAL_STEP(n, call) (STEP(n, call) < 0 ? exit(2) : (void)0)

static void keep_to_cpus(int first, int last)
{
	cpu_set_t cpus;

	CPU_ZERO(&cpus);
	while (first <= last)
		CPU_SET(first++, &cpus);
	sched_setaffinity(0, sizeof(cpus), &cpus);
}

static void set_up(const char *argument)
{
	attempt = argument ? (int)strtol(argument, NULL, 10) : 0;
	setlinebuf(stdout);
	for (int step = 0; step < MAX_STEPS; step++)
		sem_init(&turns[step], 0, 0);
}

static bool has_one_cpu;

/* Work then waits until the task that has queued it sleeps. */
static void share_one_cpu(void)
{
	has_one_cpu = true;
	shell("echo 2 >/sys/devices/virtual/workqueue/cpumask");
}

/* main() has the first CPU to itself, so that no delay can hold it up. */
static void spawn(void *(*task)(void *))
{
	pthread_t thread;

	keep_to_cpus(1, has_one_cpu ? 1 : 3);
	pthread_create(&thread, NULL, task, NULL);
	if (has_one_cpu)
		pthread_setschedparam(thread, SCHED_FIFO,
				      &(struct sched_param){ 1 });
	keep_to_cpus(0, 0);
}

#define READ (-1)

/* Writes a count to a parameter of delays.patch, or reads it. */
static int parameter(int number, int count)
{
	static glob_t paths[MAX_DELAYS];
	char text[64] = "0";
	int file;

	snprintf(text, sizeof(text), "/sys/module/*/parameters/repro_%d",
		 number);
	if (!paths[number].gl_pathc && glob(text, 0, NULL, &paths[number])) {
		printf("repro: the kernel lacks delays.patch\n");
		exit(2);
	}
	file = open(paths[number].gl_pathv[0], O_RDWR | O_CLOEXEC);
	if (count != READ)
		dprintf(file, "%d", count);
	else if (read(file, text, sizeof(text) - 1) > 0)
		count = (int)strtol(text, NULL, 10);
	close(file);
	return count;
}

static bool is_armed[MAX_DELAYS];

static void arm(int number, int pass)
{
	is_armed[number] = true;
	parameter(number, pass);
}

/* Work in the background may pass its line more or less often than planned. */
static int roughly(int pass)
{
	const int passes[] = { pass, pass, pass > 1 ? 1 : 2, pass + 1 };

	return passes[attempt % 4];
}

/* Some attempts do without the delays, and pause at each pass of one line. */
static bool uses_pause;
static int armed_pause;

#define NR_PAUSES 6

static void pause_in_attempts(unsigned int mask)
{
	uses_pause = mask >> attempt % 4 & 1;
}

static void end_pause(void)
{
	parameter(armed_pause, 0);
}

static void arm_pause(int number, int in_attempt)
{
	if (attempt % 4 != in_attempt)
		return;
	parameter(armed_pause = number, NR_PAUSES);
	atexit(end_pause);
}

static void arm_delay(int number, int pass)
{
	if (!uses_pause)
		arm(number, pass);
}

static void arm_fault(int number, int pass)
{
	arm(number, pass);
}

/* This holds work back that would begin too soon. A flush may then wait for it. */
static void arm_late_start(int number, int pass)
{
	if (attempt % 4 == 0)
		arm(number, pass);
}

/* This thread counts as running, and so does each that is in a delay. */
static bool others_are_running(void)
{
	FILE *load = fopen("/proc/loadavg", "re");
	char text[64] = "";
	long running;

	fscanf(load, "%*s %*s %*s %63s", text);
	fclose(load);
	running = strtol(text, NULL, 10);
	for (int number = 0; number < MAX_DELAYS; number++)
		running -= is_armed[number] && parameter(number, READ) < 0;
	return running > 1;
}

static int last_started;

/* A step has been started since the pause began. */
static bool pause_has_rival;

static bool pause_has_begun(void)
{
	return armed_pause && parameter(armed_pause, READ) < NR_PAUSES;
}

/*
 * Lets work in the background get done, and a task get to where it blocks. A new step
 * may have to start a shell, and to sleep through some grace periods.
 */
static void settle(void)
{
	const bool is_slow = last_started && !uses_pause;
	const long deadline = now_ms() + (is_slow ? 3000 : 230);
	long busy_at = now_ms();

	/* A pause will not wait, so the step that is to come inside it is due at once. */
	if (pause_has_begun() && !pause_has_rival)
		return;
	while (now_ms() < deadline &&
	       now_ms() - busy_at <
		       (is_slow && !has_ended[last_started] ? 250 : 30)) {
		usleep(2000);
		if (others_are_running())
			busy_at = now_ms();
	}
	last_started = 0;
	(void)WAIT_UNTIL(!armed_pause || pause_has_begun(), 220);
}

static void await_delay(int number)
{
	if (is_armed[number])
		(void)WAIT_UNTIL(parameter(number, READ) < 0,
				 last_started ? 3000 : 1000);
	else
		settle();
	last_started = 0;
}

static void release(int number)
{
	if (!is_armed[number])
		return;
	printf("repro: place %d was %s\n", number,
	       parameter(number, READ) < 0 ? "reached" : "not reached");
	parameter(number, 0);
	is_armed[number] = false;
}

static void release_all(void)
{
	for (int number = 0; number < MAX_DELAYS; number++)
		release(number);
}

/* run.sh tells KCSAN to watch for this long. */
#define KCSAN_WATCH_MS 40
#define KCSAN_START_MS 400

/* A shell could not start while a delay keeps a CPU's interrupts off. */
static void switch_kcsan(const char *state)
{
	const int file = open("/sys/kernel/debug/kcsan", O_WRONLY | O_CLOEXEC);

	dprintf(file, "%s", state);
	close(file);
}

/*
 * KCSAN then watches each access in turn, and sees the race if the two watches overlap.
 * One side may have more accesses to go, so each attempt has another head start. Any
 * system call is slow by then, so the delays are told beforehand when to end.
 */
static void release_under_kcsan(void)
{
	const int lead = KCSAN_WATCH_MS * (attempt % 4 < 2 ? 1 : 5) / 2;
	int ms = KCSAN_START_MS;

	for (int i = 0; i < MAX_DELAYS; i++) {
		const int number = attempt % 2 ? MAX_DELAYS - 1 - i : i;

		if (is_armed[number] && parameter(number, READ) < 0)
			parameter(number, -(ms += lead));
	}
	switch_kcsan("on");
	usleep((ms + 20 * KCSAN_WATCH_MS) * 1000);
	switch_kcsan("off");
}

static void start(int step)
{
	last_started = step;
	pause_has_rival = pause_has_begun();
	sem_post(&turns[step]);
}

/* No step may begin early, so if a delay keeps this one, the delays give way. */
static void await_step(int step)
{
	if (!WAIT_UNTIL(has_ended[step], 3000))
		release_all();
	while (!WAIT_UNTIL(has_ended[step], 10000))
		printf("repro: step %d is still running\n", step);
	last_started = 0;
}

static void run(int step)
{
	start(step);
	await_step(step);
}
