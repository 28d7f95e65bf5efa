/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * source_role.h brings this into all kernel code, so that every turn of a loop
 * is counted: see endless_loop.h. It wraps keywords, as Linux does with "if" to
 * profile branches. The compiler's own coverage hooks would not do: they skip a
 * loop of one basic block, count differently under each sanitizer, and slow
 * every run down.
 */
#ifndef CQFUZZ_CHECK_LOOP_HOOKS_H
#define CQFUZZ_CHECK_LOOP_HOOKS_H

void endless_loop_check(void);

/* In assembly, the count is hidden from the sanitizers and costs no call. */
#define endless_loop_count_turn()                                         \
	({                                                                \
		_Bool check_is_due;                                       \
		__asm__ volatile("decl %%fs:endless_loop_countdown@tpoff" \
				 : "=@ccz"(check_is_due));                \
		if (__builtin_expect(check_is_due, 0))                    \
			endless_loop_check();                             \
	})

#pragma clang diagnostic ignored "-Wdangling-else"

/* clang-format off */
#define for(...) for (__VA_ARGS__) if (endless_loop_count_turn(), 0) {} else
#define while(...) while ((__VA_ARGS__) && (endless_loop_count_turn(), 1))
/* This would break the "asm goto" in Linux's headers, so it has to follow them. */
#if !defined(CQFUZZ_LINUX) || defined(_LINUX_SCHED_H)
#define goto if (endless_loop_count_turn(), 0) {} else goto
#endif
/* clang-format on */

#endif
