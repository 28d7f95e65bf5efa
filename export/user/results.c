// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Runs many programs of one task each, and prints the result of every step. */
#include "base.h"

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

static void run_apart(void (*program)(void))
{
	if (!fork()) {
		alarm(20);
		program();
		exit(0);
	}
	wait(NULL);
}
