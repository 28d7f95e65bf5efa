// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A run that starts from a kept snapshot is the run that a new process makes.
 * $PROGRAMS says how many programs to try, and $TARGET of which target.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "program/generate.h"
#include "run/run.h"

#include <cmocka.h>

static uint64_t hash_of_program(unsigned int seed)
{
	static struct program program;
	struct run_result result;

	program_generate(&program, vocabulary_target(getenv("TARGET") ?: "all"),
			 seed);
	run_program(&program, NULL, &result);
	return result.trace_hash;
}

static void a_restored_run_equals_a_fresh_one(void **state)
{
	const unsigned int count = strtoul(getenv("PROGRAMS") ?: "300", NULL,
					   10);
	uint64_t *fresh = mmap(NULL, count * sizeof(*fresh),
			       PROT_READ | PROT_WRITE,
			       MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	/* This process has run nothing yet, so each child has to boot. */
	for (unsigned int seed = 0; seed < count; seed++) {
		int status;

		if (!fork()) {
			fresh[seed] = hash_of_program(seed);
			_exit(0);
		}
		wait(&status);
		assert_int_equal(status, 0);
	}
	for (unsigned int seed = 0; seed < count; seed++)
		if (hash_of_program(seed) != fresh[seed])
			fail_msg("program %u runs differently after others",
				 seed);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_restored_run_equals_a_fresh_one),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
