// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Which reports on a kernel's console count as a finding's. The logs are made up. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* The front end is in no library, so the test takes in the file that it tests. */
#include "command/front/kernel_report.c" /* NOLINT(bugprone-suspicious-include) */

static struct kernel_reports read_log(const char *title, const char *frame,
				      const char *kind)
{
	struct strings functions = { 0 };

	strings_add(&functions, "poller");
	return kernel_reports_read(
		format("vm: booted\r\n[  T12] %s\r\n[  T12] Call Trace:\r\n[  T12]  %s\r\nvm: done\r\n",
		       title, frame),
		kind, &functions);
}

static void each_detector_confirms_only_its_kinds(void **state)
{
	static const char *const cases[][3] = {
		{ "BUG: KASAN: slab-use-after-free", "use-after-free",
		  "data-race" },
		{ "BUG: KCSAN: data-race", "data-race", "use-after-free" },
		{ "BUG: kernel NULL pointer dereference", "null-dereference",
		  "deadlock" },
		{ "BUG: kernel NULL pointer dereference", "data-race",
		  "memory-leak" },
		{ "ODEBUG: free active", "free-while-queued", "memory-leak" },
		{ "INFO: trying to register non-static key.", "lock-misuse",
		  "warning" },
		{ "WARNING: possible circular locking", "lock-order",
		  "warning" },
		{ "WARNING: a.c:1 at other+0x1/0x2", "warning",
		  "use-after-free" },
		{ "WARNING: a.c:1 at vfree+0x1/0x2", "double-free",
		  "use-after-free" },
		{ "Oops: divide error: 0000 [#1]", "divide-error", "bug" },
		{ "kernel BUG at a.c:1!", "bug", "warning" },
		{ "BUG: sleeping function called", "sleep-in-atomic", "bug" },
		{ "INFO: task a:1 blocked for more than 10 seconds.",
		  "deadlock", "warning" },
		{ "unreferenced object 0x1 (size 8):", "memory-leak",
		  "warning" },
	};

	for (unsigned int i = 0; i < COUNT_OF(cases); i++) {
		const struct kernel_reports other =
			read_log(cases[i][0], "poller+0x1/0x2", cases[i][2]);

		assert_non_null(
			read_log(cases[i][0], "poller+0x1/0x2", cases[i][1])
				.same);
		assert_null(other.same);
		assert_int_equal(other.others.count, 1);
		assert_string_equal(other.others.items[0], cases[i][0]);
	}
}

static void the_function_must_really_be_on_the_stack(void **state)
{
	const char *title = "BUG: KASAN: slab-use-after-free";

	assert_non_null(
		read_log(title, "poller.part.0+0x1/0x2", "use-after-free")
			.same);
	assert_null(read_log(title, "? poller+0x1/0x2", "use-after-free").same);
	assert_null(
		read_log(title, "my_poller+0x1/0x2", "use-after-free").same);
	assert_null(read_log(title, "poller2+0x1/0x2", "use-after-free").same);
}

static void other_messages_are_no_report(void **state)
{
	const struct kernel_reports reports =
		read_log("rdma_rxe: loaded", "poller+0x1/0x2", "warning");

	assert_null(reports.same);
	assert_int_equal(reports.others.count, 0);
	assert_false(kernel_can_see("lost-completion"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_detector_confirms_only_its_kinds),
		cmocka_unit_test(the_function_must_really_be_on_the_stack),
		cmocka_unit_test(other_messages_are_no_report),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
