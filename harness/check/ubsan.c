// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The linker sends UBSan's handlers here (see wrapped-address.txt), so that
 * undefined behaviour ends the run and not the process.
 */
#ifdef CQFUZZ_ASAN

#include <err.h>

#include "check/access.h"
#include "check/finding.h"
#include "sim/control.h"

static NORETURN void undefined(const char *what)
{
	if (!sim_in_run())
		errx(1, "undefined behaviour outside a run: %s", what);
	check_fail("undefined-behaviour", NULL, "%s", what);
}

#define WRAP_HANDLER(name, what)                         \
	NORETURN void __wrap___ubsan_handle_##name(void) \
	{                                                \
		undefined(what);                         \
	}

WRAP_HANDLER(out_of_bounds_abort, "an index is outside its array")
WRAP_HANDLER(load_invalid_value_abort, "a bool or enum holds no valid value")
WRAP_HANDLER(shift_out_of_bounds_abort, "a shift is wider than its type")
WRAP_HANDLER(divrem_overflow_abort, "a division by zero")
WRAP_HANDLER(builtin_unreachable, "code marked unreachable is reached")
WRAP_HANDLER(vla_bound_not_positive_abort, "an array has no positive size")
WRAP_HANDLER(invalid_builtin_abort, "a bit search is given zero")

/* Of this handler's checks, only the one for null pointers is built in. */
NORETURN void __wrap___ubsan_handle_type_mismatch_v1_abort(void)
{
	if (!sim_in_run())
		undefined("a null pointer");
	access_fail(0, 0, ACCESS_UNKNOWN);
}

#endif
